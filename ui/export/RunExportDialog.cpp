#include "ui/export/RunExportDialog.h"

#include "ui/look/Labels.h"
#include "ui/look/PathField.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace rafter {
namespace {

struct Format {
    const char* suffix;
    const char* name;
    const char* about;
};

constexpr std::array formats{
    Format{"rafter", "Rafter profile", "Every launch and counter, small enough to send."},
    Format{"csv", "Summary CSV",
           "A line for each kernel, for a spreadsheet. Rafter opens it again."},
    Format{"json", "JSON", "Kernels, metrics and findings, for scripts."},
    Format{"sqlite", "SQLite", "Launches and counters as tables, for SQL."},
};

const Format* formatOf(const QString& path) {
    const auto suffix = QFileInfo(path).suffix().toLower();
    const auto* found = std::ranges::find(formats, suffix, &Format::suffix);
    return found == formats.end() ? nullptr : found;
}

QString pathIn(const QLineEdit* edit) {
    return edit == nullptr ? QString() : typedPath(edit->text());
}

} // namespace

RunExportDialog::RunExportDialog(Kind kind, const QString& stem, bool filtered, QWidget* parent)
    : QDialog(parent), m_kind(kind), m_form(new QFormLayout(this)),
      m_about(plainLabel({}, "muted")),
      m_onlyFiltered(new QCheckBox("&Only the launches that pass the filter")),
      m_anonymize(new QCheckBox("&Anonymize: replace the names of kernels and ranges")),
      m_withSource(new QCheckBox(kind == Kind::Report
                                     ? "Quote the costliest lines of &source"
                                     : "Keep &source text and machine code in a .rafter file")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(kind == Kind::Report ? "Export Report" : "Export Profile");
    setMinimumWidth(620);
    if (kind == Kind::Report) {
        m_path = addPathRow("&Folder:", {}, true);
        m_path->setText(stem + "-report");
        m_about->setText("Gets report.html, REPORT.md, summary.csv, METADATA.json and plots/.");
        m_form->addRow("", m_about);
        m_metadata = addPathRow("&Metadata:", "Optional: JSON to merge into METADATA.json", false);
        m_licence = addPathRow("&Licence:", "Optional: a text file to include", false);
    } else {
        m_format = new QComboBox;
        for (const auto& format : formats) {
            m_format->addItem(QString("%1 (.%2)").arg(format.name, format.suffix));
        }
        m_form->addRow("Forma&t:", m_format);
        m_form->addRow("", m_about);
        m_path = addPathRow("&File:", {}, true);
        m_path->setText(stem);
        followFormat();
        connect(m_format, &QComboBox::activated, this, &RunExportDialog::followFormat);
        connect(m_path, &QLineEdit::textChanged, this, [this](const QString& text) {
            if (const auto* format = formatOf(text)) {
                m_format->setCurrentIndex(static_cast<int>(format - formats.data()));
                m_about->setText(format->about);
            }
        });
    }
    m_path->setObjectName("path");
    m_anonymize->setObjectName("anonymize");
    m_onlyFiltered->setChecked(filtered);
    m_onlyFiltered->setEnabled(filtered);
    m_form->addRow("", m_onlyFiltered);
    m_form->addRow("", m_withSource);
    m_form->addRow("", m_anonymize);
    connect(m_anonymize, &QCheckBox::toggled, m_withSource, &QWidget::setDisabled);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Export", QDialogButtonBox::AcceptRole)->setDefault(true);
    m_form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &RunExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, [this] {
        emit chosen({outputPath(), m_onlyFiltered->isChecked(), m_anonymize->isChecked(),
                     pathIn(m_metadata), pathIn(m_licence),
                     m_withSource->isChecked() && !m_anonymize->isChecked()});
    });
}

void RunExportDialog::accept() {
    if (pathIn(m_path).isEmpty()) {
        m_path->setFocus();
        return;
    }
    const auto path = outputPath();
    const bool taken = m_kind == Kind::Report ? QDir(path).exists() && !QDir(path).isEmpty()
                                              : QFileInfo::exists(path);
    confirmReplacing(this, path, taken, [this] { QDialog::accept(); });
}

QLineEdit* RunExportDialog::addPathRow(const QString& label, const QString& placeholder,
                                       bool isOutput) {
    auto* edit = new QLineEdit;
    edit->setPlaceholderText(placeholder);
    const auto mode = !isOutput                ? QFileDialog::ExistingFile
                      : m_kind == Kind::Report ? QFileDialog::Directory
                                               : QFileDialog::AnyFile;
    m_form->addRow(label, withBrowseButton(edit, {.title = windowTitle(), .mode = mode}));
    return edit;
}

QString RunExportDialog::outputPath() const {
    const auto path = pathIn(m_path);
    return m_kind == Kind::Report || formatOf(path) != nullptr
               ? path
               : path + '.' + formats[m_format->currentIndex()].suffix;
}

void RunExportDialog::followFormat() {
    const auto& format = formats[m_format->currentIndex()];
    const auto path = m_path->text();
    m_about->setText(format.about);
    m_path->setText((formatOf(path) ? path.section('.', 0, -2) : path) + '.' + format.suffix);
}

} // namespace rafter
