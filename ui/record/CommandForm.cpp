#include "ui/record/CommandForm.h"

#include "ui/look/PathField.h"

#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSettings>

namespace rafter {
namespace {

constexpr auto commandKey = "record/command";
constexpr auto folderKey = "record/folder";

} // namespace

CommandForm::CommandForm(QWidget* parent)
    : QWidget(parent), m_command(new QLineEdit), m_folder(new QLineEdit),
      m_environment(new QLineEdit) {
    const QSettings settings;
    m_command->setObjectName("command");
    m_command->setPlaceholderText("python train.py --steps 50");
    m_command->setText(settings.value(commandKey).toString());
    m_folder->setObjectName("folder");
    m_folder->setPlaceholderText(QDir::currentPath());
    m_folder->setText(settings.value(folderKey).toString());
    m_environment->setObjectName("environment");
    m_environment->setPlaceholderText("CUDA_VISIBLE_DEVICES=0 NAME='a value'");

    auto* note =
        new QLabel(tr("Any CUDA program runs unmodified: C++, PyTorch, JAX or Triton. Quote "
                      "arguments as in a shell."));
    note->setWordWrap(true);
    auto* layout = new QFormLayout(this);
    layout->addRow(tr("Comman&d"), m_command);
    layout->addRow(tr("&Folder"), withBrowseButton(m_folder, {.title = tr("Run in Folder"),
                                                              .mode = QFileDialog::Directory}));
    layout->addRow(tr("&Environment"), m_environment);
    layout->addRow(note);
    for (auto* field : {m_command, m_folder, m_environment}) {
        connect(field, &QLineEdit::textChanged, this, &CommandForm::changed);
    }
}

Result<RecordTarget> CommandForm::target() const {
    const auto read = m_isRemote ? remoteCommandTarget : commandTarget;
    return read(m_command->text(), m_folder->text(), m_environment->text());
}

void CommandForm::setRemote(bool isRemote) {
    m_isRemote = isRemote;
    m_folder->setPlaceholderText(isRemote ? tr("The home folder on the host")
                                          : QDir::currentPath());
}

void CommandForm::remember() const {
    if (const auto chosen = target()) {
        QSettings settings;
        // Variables may hold secrets, so the line is kept unexpanded, and without assignments.
        static const QRegularExpression variables(
            R"(^(\w+=('[^']*'|"(\\.|[^"\\])*"|\\.|\S)*\s+)+)");
        settings.setValue(commandKey, m_command->text().trimmed().remove(variables));
        settings.setValue(folderKey, m_isRemote ? m_folder->text() : chosen->folder);
    }
}

} // namespace rafter
