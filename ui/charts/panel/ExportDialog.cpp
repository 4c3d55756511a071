#include "ui/charts/panel/ExportDialog.h"

#include "ui/look/Labels.h"
#include "ui/look/PathField.h"
#include "ui/look/Text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include <algorithm>

namespace rafter {

ExportDialog::ExportDialog(std::vector<ChartData> charts, Into into, const QString& path,
                           ChartFileOptions options, QWidget* parent)
    : QDialog(parent), m_charts(std::move(charts)), m_into(into), m_options(std::move(options)),
      m_path(new QLineEdit(path)), m_format(new QComboBox), m_width(new QSpinBox),
      m_height(new QSpinBox), m_dpi(new QSpinBox), m_theme(new QComboBox), m_notice(plainLabel()) {
    setObjectName("chartExportDialog");
    setWindowTitle(into == Into::File ? tr("Export Chart") : tr("Export All Charts"));
    m_path->setObjectName("path");
    m_format->setObjectName("format");
    m_format->addItems(
        {tr("PNG image"), tr("SVG drawing"), tr("PDF page"), tr("CSV of the numbers")});
    m_format->setCurrentIndex(static_cast<int>(m_options.format));
    m_notice->setObjectName("notice");
    m_notice->setWordWrap(true);

    auto* form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    const auto question = into == Into::Folder
                              ? FileQuestion{.title = windowTitle(), .mode = QFileDialog::Directory}
                              : FileQuestion{.title = windowTitle(),
                                             .mode = QFileDialog::AnyFile,
                                             .nameFilters = tr("Charts (*.png *.svg *.pdf *.csv)")};
    m_path->setMinimumWidth(300);
    form->addRow(into == Into::File ? tr("File") : tr("Folder"),
                 withBrowseButton(m_path, question));
    form->addRow(tr("F&ormat"), m_format);
    addImageFields(*form);
    form->addRow(m_notice);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    m_write = buttons->button(QDialogButtonBox::Ok);
    m_write->setText(tr("Export"));
    form->addRow(buttons);

    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::followFormat);
    connect(m_path, &QLineEdit::textChanged, this, &ExportDialog::followPath);
    followFormat();
}

void ExportDialog::addImageFields(QFormLayout& form) {
    const auto& image = m_options.image;
    m_width->setObjectName("width");
    m_width->setAccessibleName(tr("Width"));
    m_width->setRange(smallestImage.width(), longestImageSide);
    m_width->setValue(image.size.width());
    m_height->setObjectName("height");
    m_height->setAccessibleName(tr("Height"));
    m_height->setRange(smallestImage.height(), longestImageSide);
    m_height->setValue(image.size.height());
    m_dpi->setRange(lowestDpi - 1, highestDpi);
    m_dpi->setSpecialValueText(tr("To suit the size"));
    m_dpi->setValue(image.dpi.value_or(m_dpi->minimum()));
    m_theme->addItems({tr("Light"), tr("Dark")});
    m_theme->setCurrentIndex(static_cast<int>(image.theme));
    auto* size = new QHBoxLayout;
    size->addWidget(m_width, 1);
    size->addWidget(new QLabel("×"));
    size->addWidget(m_height, 1);
    form.addRow(tr("Pixels"), size);
    form.addRow(tr("&Dots per inch"), m_dpi);
    form.addRow(tr("&Theme"), m_theme);
}

QString ExportDialog::path() const {
    return m_path->text();
}

ChartFileOptions ExportDialog::options() const {
    auto options = m_options;
    options.format = static_cast<ChartFormat>(m_format->currentIndex());
    options.image.size = {m_width->value(), m_height->value()};
    options.image.dpi = m_dpi->value() < lowestDpi ? std::nullopt : std::optional(m_dpi->value());
    options.image.theme = static_cast<ChartTheme>(m_theme->currentIndex());
    return options;
}

void ExportDialog::followFormat() {
    const auto format = options().format;
    for (QWidget* field : std::array<QWidget*, 4>{m_width, m_height, m_dpi, m_theme}) {
        field->setEnabled(format != ChartFormat::Csv);
    }
    if (const auto typed = chartFormatOfFile(toPath(path()));
        m_into == Into::File && typed != format) {
        const auto stem = typed ? path().left(path().lastIndexOf('.')) : path();
        m_path->setText(stem + '.' + toQString(chartFormatId(format)));
    }
    say({});
}

void ExportDialog::followPath() {
    if (const auto typed = chartFormatOfFile(toPath(path())); typed && m_into == Into::File) {
        m_format->setCurrentIndex(static_cast<int>(*typed));
    }
    m_write->setEnabled(!path().isEmpty());
    say({});
}

void ExportDialog::say(const QString& text) {
    m_notice->setText(text);
    m_notice->setVisible(!text.isEmpty());
}

std::filesystem::path ExportDialog::fileOf(const ChartData& chart) const {
    const auto target = toPath(typedPath(path()));
    return m_into == Into::File ? target : chartFileIn(target, chart.id, options().format);
}

void ExportDialog::accept() {
    followFormat();
    const bool taken = std::ranges::any_of(m_charts, [this](const ChartData& chart) {
        return QFileInfo::exists(fromPath(fileOf(chart)));
    });
    confirmReplacing(this, typedPath(path()), taken, [this] { startWriting(); });
}

void ExportDialog::startWriting() {
    const auto ready = m_into == Into::File
                           ? Result<void>()
                           : prepareFolder(m_charts, toPath(typedPath(path())), options());
    if (!ready) {
        say(errorText(ready.error()));
        return;
    }
    say(tr("Writing…"));
    setEnabled(false);
    write(0);
}

void ExportDialog::write(std::size_t index) {
    const auto& chart = m_charts[index];
    m_writing.start([save = drawForSaving(chart, fileOf(chart), options())](
                        const std::stop_token&) { return save(); },
                    [this, index](const Result<void>& saved) {
                        if (saved && index + 1 < m_charts.size()) {
                            write(index + 1);
                            return;
                        }
                        setEnabled(true);
                        if (saved) {
                            QDialog::accept();
                        } else {
                            say(errorText(saved.error()));
                        }
                    });
}

} // namespace rafter
