#include "ui/charts/draw/ChartStyle.h"

#include "ui/look/ChartColours.h"

#include <QFontInfo>
#include <QPainter>
#include <QPalette>

namespace rafter {
namespace {

ChartStyle styleOf(const QColor& ground, const QColor& ink, const QFont& font, int pixels) {
    const auto sized = [&font](int size) {
        auto result = font;
        result.setPixelSize(size);
        return result;
    };
    ChartStyle style{.ground = ground,
                     .ink = ink,
                     .muted = blend(ink, ground, 0.72),
                     .frame = blend(ink, ground, 0.45),
                     .grid = blend(ink, ground, 0.11),
                     .font = sized(pixels),
                     .smallFont = sized(pixels - 1),
                     .titleFont = sized(pixels + 5)};
    style.titleFont.setBold(true);
    return style;
}

} // namespace

ChartStyle exportStyle(ChartTheme theme) {
    // Arial and Liberation Sans have Helvetica's widths, so an SVG keeps its layout elsewhere.
    QFont font("Helvetica");
    font.setStyleHint(QFont::SansSerif);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return theme == ChartTheme::Light ? styleOf(Qt::white, QColor(0x1B1F24), font, 13)
                                      : styleOf(QColor(0x1E2126), QColor(0xE6E8EB), font, 13);
}

ChartStyle panelStyle(const QPalette& palette, const QFont& font) {
    auto style = styleOf(palette.color(QPalette::Active, QPalette::Base),
                         palette.color(QPalette::Active, QPalette::Text), font,
                         std::max(QFontInfo(font).pixelSize() - 1, 11));
    style.accent = palette.color(QPalette::Active, QPalette::Link);
    style.compact = true;
    return style;
}

double textWidth(const QFont& font, const QString& text) {
    return std::ceil(QFontMetricsF(font).horizontalAdvance(text));
}

double lineHeight(const QFont& font) {
    return std::ceil(font.pixelSize() * 1.2);
}

QString fitText(const QFont& font, const QString& text, double width, Qt::TextElideMode mode) {
    if (textWidth(font, text) <= width) {
        return text;
    }
    const QFontMetricsF metrics(font);
    auto elided = metrics.elidedText(text, mode, width);
    if (elided.count(u'…') < 2 || mode != Qt::ElideMiddle) {
        return elided;
    }
    // A name that was shortened before loses more around the gap that it has.
    auto head = text.left(text.indexOf(u'…'));
    auto tail = text.mid(text.lastIndexOf(u'…') + 1);
    while (textWidth(font, head + u'…' + tail) > width && head.size() + tail.size() > 0) {
        if (head.size() > tail.size()) {
            head.chop(1);
        } else {
            tail.remove(0, 1);
        }
    }
    return head + u'…' + tail;
}

QStringList wrapText(const QFont& font, const QString& text, double width) {
    if (!text.isEmpty() && textWidth(font, text) <= width) {
        return {text};
    }
    QStringList lines;
    for (const auto& word : text.split(' ', Qt::SkipEmptyParts)) {
        if (!lines.empty() && textWidth(font, lines.back() + ' ' + word) <= width) {
            lines.back() += ' ' + word;
        } else {
            lines.push_back(fitText(font, word, width));
        }
    }
    return lines;
}

void drawText(QPainter& painter, const TextBox& text, const QFont& font, const QColor& colour) {
    const double share = text.alignment == Qt::AlignLeft    ? 0
                         : text.alignment == Qt::AlignRight ? 1
                                                            : 0.5;
    const double slack = share == 0 ? 0 : text.box.width() - textWidth(font, text.text);
    painter.setFont(font);
    painter.setPen(colour);
    // Capitals are about 0.7 of the font's size; this centres them in the box.
    painter.drawText(
        QPointF(text.box.left() + slack * share, text.box.center().y() + font.pixelSize() * 0.33),
        text.text);
}

} // namespace rafter
