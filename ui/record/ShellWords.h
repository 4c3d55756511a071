#pragma once

#include "model/base/Result.h"

#include <QStringList>

namespace rafter {

/// Splits and expands a line as a POSIX shell does. No shell runs the words, so pipes and
/// redirections are refused rather than passed on as text.
Result<QStringList> splitShellWords(const QString& line);

/// shellQuote() for a QString.
QString quoteShellWord(const QString& word);

/// The inverse of splitShellWords().
QString joinShellWords(QStringList words);

} // namespace rafter
