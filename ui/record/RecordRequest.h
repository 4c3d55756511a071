#pragma once

#include "model/base/Result.h"

#include <QStringList>

namespace rafter {

/// What to run: a built-in workload, or else a command.
struct RecordTarget {
    QString workload;
    QStringList workloadOptions;
    QStringList command;
    QString folder;          ///< Absolute, or empty for Rafter's own.
    QStringList environment; ///< NAME=value, on top of Rafter's own.

    /// For a command on another machine: the line as typed. `command` hands it to the shell there.
    QString remoteLine;

    /// A word for the recording's file name: the workload and variant, or the script or program.
    QString label() const;
};

/// Reads the texts of the form. Assignments before the program join the environment.
Result<RecordTarget> commandTarget(const QString& command, const QString& folder,
                                   const QString& environment);

/// The same for another machine, whose own shell expands `~`, variables and wildcards.
Result<RecordTarget> remoteCommandTarget(const QString& command, const QString& folder,
                                         const QString& environment);

/// One run of the recorder.
struct RecordRequest {
    RecordTarget target;
    QStringList captureOptions;
    QString outputPath; ///< Absolute.

    QStringList arguments() const;

    /// The same recording, for a POSIX shell.
    QString commandLine() const;
};

/// `path` if nothing is there, or else the first free one of name-2.rafter, name-3.rafter…
QString unusedPath(const QString& path);

} // namespace rafter
