#include "ui/details/source/SyntaxColours.h"

#include "ui/look/Theme.h"

#include <QRegularExpression>

namespace rafter {
namespace {

/// Its groups: what opens a comment of many lines, a comment, a string, a number, a keyword.
QRegularExpression tokenPattern(const QString& opening, const QString& comment, QString keywords) {
    return QRegularExpression(
        QString(R"((%1)|(%2.*)|("(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')|(\b\d[\w.']*)|(%3\b))")
            .arg(opening, comment, keywords.replace(' ', '|')));
}

} // namespace

void SyntaxColours::highlightBlock(const QString& text) {
    static const auto cuda = tokenPattern(
        R"(/\*)", "//",
        R"((?:^\s*#\w+|\b(?:__\w+__ asm auto bool break case char class const constexpr continue default do double else enum extern false float for half if inline int long namespace nullptr return short signed sizeof static struct switch template true typedef typename unsigned using void volatile while threadIdx blockIdx blockDim gridDim)))");
    static const auto python = tokenPattern(
        R"(""")", "#",
        R"((?:^\s*@[\w.]+|\b(?:and as assert break class continue def elif else end False for from function if import in is lambda None not or pass return True while with)))");
    enum Group : std::uint8_t { Opening = 1, Comment, String, Number };
    constexpr int insideComment = 1;
    const QString closing = m_python ? R"(""")" : "*/";
    const auto paint = [this](qsizetype from, qsizetype to, const QColor& colour) {
        setFormat(static_cast<int>(from), static_cast<int>(to - from), colour);
        return to;
    };
    const auto paintComment = [&](qsizetype from, qsizetype searchFrom) {
        const auto end = text.indexOf(closing, searchFrom);
        setCurrentBlockState(end < 0 ? insideComment : 0);
        return paint(from, end < 0 ? text.size() : end + closing.size(), colours().muted);
    };
    setCurrentBlockState(0);
    for (auto position = previousBlockState() == insideComment ? paintComment(0, 0) : 0;
         position < text.size();) {
        const auto token = (m_python ? python : cuda).match(text, position);
        if (!token.hasMatch()) {
            break;
        }
        const auto group = token.lastCapturedIndex();
        position = group == Opening ? paintComment(token.capturedStart(), token.capturedEnd())
                                    : paint(token.capturedStart(), token.capturedEnd(),
                                            group == Comment  ? colours().muted
                                            : group == String ? colours().good
                                            : group == Number ? colours().warning
                                                              : colours().accent);
    }
}

} // namespace rafter
