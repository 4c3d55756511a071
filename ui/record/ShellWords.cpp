#include "ui/record/ShellWords.h"

#include "model/analysis/ShellCommands.h"

#include <wordexp.h>

namespace rafter {

Result<QStringList> splitShellWords(const QString& line) {
    wordexp_t found{};
    const int status = ::wordexp(line.toUtf8().constData(), &found, WRDE_NOCMD | WRDE_UNDEF);
    if (status == WRDE_BADCHAR || status == WRDE_CMDSUB) {
        return fail("a pipe, a redirection, a bracket or a command within it needs a shell",
                    "Put that in single quotes, or run the line as sh -c '…'.");
    }
    if (status != 0) {
        return fail(status == WRDE_BADVAL ? "it names a variable that is not set"
                                          : "a quote is not closed");
    }
    QStringList words(found.we_wordv, found.we_wordv + found.we_wordc);
    ::wordfree(&found);
    return words;
}

QString quoteShellWord(const QString& word) {
    return QString::fromStdString(shellQuote(word.toStdString()));
}

QString joinShellWords(QStringList words) {
    for (auto& word : words) {
        word = quoteShellWord(word);
    }
    return words.join(' ');
}

} // namespace rafter
