#include "ui/record/RecorderProcess.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

namespace rafter {
namespace {

constexpr QStringView progressMark = u"rafter-progress: ";
constexpr int graceMs = 3000;
constexpr qsizetype keptMessageLength = 16'384;

/// Where a progress line starts in `text`, or may turn out to when more has come.
qsizetype progressStart(const QString& text) {
    if (const auto start = text.indexOf(progressMark); start >= 0) {
        return start;
    }
    auto length = progressMark.size() - 1;
    while (!text.endsWith(progressMark.first(length))) {
        --length;
    }
    return text.size() - length;
}

/// The first reason that the recorder gave for failing, as a sentence.
QString describeFailure(const QString& messages, int exitCode) {
    static const QRegularExpression reason(
        "rafter-record: (?!warning: |waiting |wrote |copying )(.+)");
    auto text = reason.match(messages).captured(1).trimmed();
    if (text.isEmpty()) {
        return QObject::tr("Recording failed with exit code %1.").arg(exitCode);
    }
    return QObject::tr("Recording failed: %1").arg(text.endsWith('.') ? text : text + '.');
}

/// A process group of its own lets Stop reach the recorded program too, as a terminal's Ctrl+C
/// does.
void prepareChild() {
    setpgid(0, 0);
    std::signal(SIGINT, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGINT);
}

} // namespace

RecorderProcess::RecorderProcess(QString program, QObject* parent)
    : QObject(parent), m_program(std::move(program)) {
    m_process.setChildProcessModifier(prepareChild);
    m_process.setStandardInputFile(QProcess::nullDevice());
    connect(&m_process, &QProcess::readyReadStandardOutput, this,
            [this] { emit output(m_outputDecoder(m_process.readAllStandardOutput())); });
    connect(&m_process, &QProcess::readyReadStandardError, this, &RecorderProcess::readMessages);
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            finish(tr("Cannot start %1: %2.").arg(m_program, m_process.errorString()));
        }
    });
    connect(&m_process, &QProcess::finished, this, [this](int code, QProcess::ExitStatus status) {
        if (status == QProcess::CrashExit) {
            finish(tr("The recorder was killed."));
        } else {
            finish(code == 0 ? QString() : describeFailure(m_latestMessages, code));
        }
    });
}

RecorderProcess::~RecorderProcess() {
    m_process.disconnect(this);
    for (int attempt = 0; attempt < 2 && isRunning(); ++attempt) {
        stop();
        m_process.waitForFinished(graceMs);
    }
}

void RecorderProcess::start(const RecordRequest& request) {
    auto environment = QProcessEnvironment::systemEnvironment();
    // Python holds its output back when it writes to a pipe.
    environment.insert("PYTHONUNBUFFERED", "1");
    for (const auto& variable : request.target.environment) {
        environment.insert(variable.section('=', 0, 0), variable.section('=', 1));
    }
    m_stopped = false;
    m_latestMessages.clear();
    m_outputPath = request.outputPath;
    m_earlierFileTime = QFileInfo(m_outputPath).lastModified();
    m_process.setProcessEnvironment(environment);
    m_process.setWorkingDirectory(request.target.folder);
    m_process.start(m_program, QStringList{"--progress", "lines"} + request.arguments());
}

void RecorderProcess::stop() {
    m_process.waitForStarted();
    if (const auto leader = static_cast<pid_t>(m_process.processId()); leader > 0) {
        kill(-leader, m_stopped ? SIGKILL : SIGINT);
        m_stopped = true;
    }
}

void RecorderProcess::readMessages() {
    static const QRegularExpression fields(R"(^(\d+) (\d+) ?(.*)$)");
    const QString arrived = m_messageDecoder(m_process.readAllStandardError());
    m_latestMessages = (m_latestMessages + arrived).right(keptMessageLength);
    m_unreadMessages += arrived;
    while (true) {
        const auto start = progressStart(m_unreadMessages);
        emit output(m_unreadMessages.left(start));
        m_unreadMessages.remove(0, start);
        const auto end = m_unreadMessages.indexOf('\n');
        if (end < 0) {
            return;
        }
        const auto line = m_unreadMessages.left(end);
        m_unreadMessages.remove(0, end + 1);
        if (const auto match = fields.match(line.mid(progressMark.size())); match.hasMatch()) {
            emit progress(match.captured(1).toLongLong(), match.captured(2).toLongLong(),
                          match.captured(3));
        } else {
            emit output(line + '\n');
        }
    }
}

void RecorderProcess::finish(const QString& problem) {
    emit output(std::exchange(m_unreadMessages, {}));
    const QFileInfo file(m_outputPath);
    const bool wroteFile = file.size() > 0 && file.lastModified() != m_earlierFileTime;
    emit finished({wroteFile, m_stopped, problem});
}

} // namespace rafter
