#include "ui/record/RecordRequest.h"

#include "ui/look/PathField.h"
#include "ui/record/ShellWords.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

#include <algorithm>

namespace rafter {
namespace {

bool isAssignment(const QString& word) {
    static const QRegularExpression assignment("^[A-Za-z_][A-Za-z0-9_]*=");
    return assignment.match(word).hasMatch();
}

Result<QStringList> wordsOf(const QString& line, const char* field) {
    return splitShellWords(line).map_error([field](Error error) {
        error.cause = std::string("in the ") + field + ", " + error.cause;
        return error;
    });
}

} // namespace

QString RecordTarget::label() const {
    if (!workload.isEmpty()) {
        const auto variant = workloadOptions.indexOf("--variant");
        return variant < 0 ? workload : workload + '-' + workloadOptions[variant + 1];
    }
    const auto words = remoteLine.isEmpty() ? command : QProcess::splitCommand(remoteLine);
    const auto script = std::ranges::find_if(
        words, [](const QString& word) { return word.endsWith(".py") || word.endsWith(".sh"); });
    const auto name = QFileInfo(script != words.end() ? *script : words.value(0)).baseName();
    return name.isEmpty() ? "run" : name;
}

Result<RecordTarget> commandTarget(const QString& command, const QString& folder,
                                   const QString& environment) {
    const auto words = wordsOf(command, "command");
    const auto variables = wordsOf(environment, "environment");
    if (!words || !variables) {
        return tl::unexpected(words ? variables.error() : words.error());
    }
    if (const auto odd = std::ranges::find_if_not(*variables, isAssignment);
        odd != variables->end()) {
        return fail("in the environment, " + odd->toStdString() + " is not NAME=value");
    }
    RecordTarget target{.command = *words, .environment = *variables};
    while (!target.command.isEmpty() && isAssignment(target.command.front())) {
        target.environment << target.command.takeFirst();
    }
    if (target.command.isEmpty()) {
        return fail("enter the command to record");
    }
    if (!folder.trimmed().isEmpty()) {
        target.folder = typedPath(folder);
        if (!QFileInfo(target.folder).isDir()) {
            return fail("there is no folder " + target.folder.toStdString());
        }
    }
    return target;
}

Result<RecordTarget> remoteCommandTarget(const QString& command, const QString& folder,
                                         const QString& environment) {
    if (command.trimmed().isEmpty()) {
        return fail("enter the command to record");
    }
    auto line = "exec env " + (environment.trimmed() + ' ' + command).trimmed();
    // The command starts in the home folder.
    if (const auto place = folder.trimmed(); !place.isEmpty()) {
        const auto path = place == "~" || place.startsWith("~/") ? '.' + place.mid(1) : place;
        line = "cd -- " + quoteShellWord(path) + " && " + line;
    }
    return RecordTarget{.command = {"sh", "-c", line}, .remoteLine = command.trimmed()};
}

QStringList RecordRequest::arguments() const {
    const auto options = QStringList{"-o", outputPath} + captureOptions;
    if (target.workload.isEmpty()) {
        return options + QStringList{"--"} + target.command;
    }
    return options + QStringList{"--workload", target.workload} + target.workloadOptions;
}

QString RecordRequest::commandLine() const {
    QStringList words;
    if (!target.folder.isEmpty()) {
        words << "cd" << quoteShellWord(target.folder) << "&&";
    }
    for (const auto& variable : target.environment) {
        words << variable.section('=', 0, 0) + '=' + quoteShellWord(variable.section('=', 1));
    }
    words << "rafter record" << joinShellWords(arguments());
    return words.join(' ');
}

QString unusedPath(const QString& path) {
    const QFileInfo file(path);
    const auto suffix = file.suffix().isEmpty() ? QString() : '.' + file.suffix();
    // Longer numbers are likelier a date or a size than a count of recordings.
    static const QRegularExpression counted(R"(^(.+)-(\d{1,2})$)");
    const auto match = counted.match(file.completeBaseName());
    const auto stem = match.hasMatch() ? match.captured(1) : file.completeBaseName();
    int number = match.hasMatch() ? match.captured(2).toInt() : 1;
    auto candidate = path;
    while (QFileInfo::exists(candidate)) {
        candidate = file.dir().filePath(stem + '-' + QString::number(++number) + suffix);
    }
    return candidate;
}

} // namespace rafter
