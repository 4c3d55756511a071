#include "ui/record/ShellWords.h"

#include "model/analysis/ShellCommands.h"

#include <QDir>

namespace rafter {
namespace {

tl::unexpected<Error> needsShell(QChar symbol) {
    return fail(QString(symbol).toStdString() + " needs a shell",
                "Put it in single quotes, or run the line as sh -c '…'.");
}

bool startsWithHome(QStringView text) {
    return text.startsWith('~') && (text.size() == 1 || text[1] == '/' || text[1].isSpace());
}

/// Reads one word from the front of `rest`, and removes it there.
Result<QString> takeWord(QStringView& rest) {
    QString word;
    if (startsWithHome(rest)) {
        word = QDir::homePath();
        rest = rest.mid(1);
    }
    QChar quote;
    while (!rest.isEmpty() && !(quote.isNull() && rest.front().isSpace())) {
        const QChar symbol = rest.front();
        rest = rest.mid(1);
        const bool quoted = !quote.isNull();
        const QStringView special = quoted ? u"$`" : u"$`|&;<>()*?";
        if (quoted ? symbol == quote : symbol == '\'' || symbol == '"') {
            quote = quoted ? QChar() : symbol;
        } else if (quote != '\'' && special.contains(symbol)) {
            return needsShell(symbol);
        } else if (quote != '\'' && symbol == '\\' && !rest.isEmpty() &&
                   (!quoted || QStringView(u"$`\"\\").contains(rest.front()))) {
            word += rest.front();
            rest = rest.mid(1);
        } else {
            word += symbol;
        }
    }
    if (!quote.isNull()) {
        return fail("a " + QString(quote).toStdString() + " is not closed");
    }
    return word;
}

} // namespace

Result<QStringList> splitShellWords(const QString& line) {
    QStringList words;
    for (QStringView rest = line; !rest.isEmpty();) {
        if (rest.front().isSpace()) {
            rest = rest.mid(1);
        } else if (const auto word = takeWord(rest)) {
            words << *word;
        } else {
            return tl::unexpected(word.error());
        }
    }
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
