#pragma once

#include "model/base/Result.h"

#include <QStringList>

namespace rafter {

/// Splits a line as a POSIX shell does, with quotes, backslashes and a leading ~. No shell runs the
/// words, so pipes, variables and wildcards are refused rather than passed on as text.
Result<QStringList> splitShellWords(const QString& line);

/// shellQuote() for a QString.
QString quoteShellWord(const QString& word);

/// The inverse of splitShellWords().
QString joinShellWords(QStringList words);

} // namespace rafter
