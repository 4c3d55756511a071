#include "ui/details/source/Disassembler.h"

#include "model/base/Utf8.h"

#include <QDeadlineTimer>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryFile>

namespace rafter {

Result<Disassembly> disassemble(const CodeProfile& build, const std::stop_token& stop) {
    if (build.code.empty() || !build.architecture) {
        return fail("the profile was exported without its code",
                    "Export it again with --with-source.");
    }
    const auto program = QStandardPaths::findExecutable("nvdisasm");
    if (program.isEmpty()) {
        return fail("operands need nvdisasm", "Put the CUDA toolkit's bin folder on the PATH.");
    }
    QTemporaryFile file;
    if (!file.open() ||
        file.write(build.code.data(), std::ssize(build.code)) != std::ssize(build.code) ||
        !file.flush()) {
        return fail("the code cannot be handed to nvdisasm: " + file.errorString().toStdString());
    }
    constexpr int patienceMs = 60'000;
    QProcess process;
    process.start(program,
                  {"-b",
                   QString("SM%1%2").arg(build.architecture->major).arg(build.architecture->minor),
                   file.fileName()});
    constexpr int glanceMs = 50;
    for (const QDeadlineTimer deadline(patienceMs); process.state() != QProcess::NotRunning;
         process.waitForFinished(glanceMs)) {
        if (stop.stop_requested() || deadline.hasExpired()) {
            process.kill();
        }
    }
    if (process.error() == QProcess::FailedToStart ||
        process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        const auto complaint =
            QString::fromUtf8(process.readAllStandardError()).section('\n', 0, 0).simplified();
        return fail(
            "nvdisasm failed: " +
                printableUtf8(
                    (complaint.isEmpty() ? process.errorString() : complaint).toStdString()),
            "Use the one of the toolkit that compiled the code.");
    }
    static const QRegularExpression row(R"(/\*([0-9a-f]{4,})\*/\s+([^;\n]*);)");
    Disassembly texts(build.instructions.size());
    for (const auto& match : row.globalMatch(QString::fromUtf8(process.readAllStandardOutput()))) {
        if (const auto index = match.captured(1).toULongLong(nullptr, 16) / instructionBytes;
            index < texts.size()) {
            texts[index] = printableUtf8(match.captured(2).simplified().toStdString());
        }
    }
    return texts;
}

} // namespace rafter
