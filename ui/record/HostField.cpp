#include "ui/record/HostField.h"

#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QVBoxLayout>

namespace rafter {

namespace {

constexpr auto hostKey = "record/host";

} // namespace

HostField::HostField(const QString& recorder, QWidget* parent)
    : QWidget(parent), m_host(new QLineEdit), m_state(new QLabel) {
    m_host->setObjectName("host");
    m_host->setPlaceholderText(tr("This machine, or a name for ssh such as me@gpu-server"));
    m_host->setText(QSettings().value(hostKey).toString());
    m_state->setObjectName("hostState");
    m_state->setTextFormat(Qt::PlainText);
    m_state->setWordWrap(true);
    setFocusProxy(m_host);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_host);
    layout->addWidget(m_state);

    m_check.setProgram(recorder);
    m_check.setStandardInputFile(QProcess::nullDevice());
    connect(&m_check, &QProcess::finished, this, &HostField::showAnswer);
    connect(m_host, &QLineEdit::editingFinished, this, &HostField::check);
    connect(m_host, &QLineEdit::textChanged, this, [this] {
        cancel();
        showState({}, false);
        emit changed();
    });
}

HostField::~HostField() {
    m_host->disconnect(this);
    cancel();
}

QString HostField::host() const {
    return m_host->text().trimmed();
}

void HostField::remember() const {
    QSettings().setValue(hostKey, host());
}

void HostField::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    check();
}

void HostField::check() {
    if (!m_state->text().isEmpty()) {
        return;
    }
    showState(tr("Looking for a GPU…"), false);
    m_check.setArguments(host().isEmpty() ? QStringList{"--check"}
                                          : QStringList{"--check", "--host", host()});
    m_check.start();
    if (!m_check.waitForStarted()) {
        showState({}, false);
    }
}

void HostField::showAnswer(int exitCode) {
    const auto place = host().isEmpty() ? tr("This machine") : host();
    if (exitCode == 0) {
        showState(tr("%1 has a GPU.").arg(place), false);
        return;
    }
    // ssh gives its own reason on the line before the recorder's.
    auto lines = QString::fromUtf8(m_check.readAllStandardError()).split('\n', Qt::SkipEmptyParts);
    lines.removeIf([](const QString& line) { return line.startsWith("rafter-record: copying"); });
    const auto reason = lines.mid(std::max<qsizetype>(lines.size() - 2, 0)).join(' ').simplified();
    showState(tr("%1 cannot record: %2").arg(place, QString(reason).remove("rafter-record: ")),
              true);
}

void HostField::showState(const QString& text, bool isProblem) {
    auto font = m_state->font();
    font.setBold(isProblem);
    m_state->setFont(font);
    m_state->setText(text);
}

void HostField::cancel() {
    const QSignalBlocker blocker(m_check);
    m_check.kill();
    m_check.waitForFinished();
}

} // namespace rafter
