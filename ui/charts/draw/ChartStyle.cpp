#include "ui/charts/draw/ChartStyle.h"

#include "ui/look/ChartColours.h"

#include <QFontInfo>
#include <QFontMetricsF>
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
                     .titleFont = font};
    style.titleFont.setBold(true);
    return style;
}

} // namespace

ChartStyle exportStyle(ChartTheme theme) {
    // Arial and Liberation Sans have Helvetica's widths, so an SVG keeps its layout elsewhere.
    QFont font(QStringList{"Helvetica", "Arial", "Liberation Sans"});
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
    return textWidth(font, text) <= width ? text
                                          : QFontMetricsF(font).elidedText(text, mode, width);
}

} // namespace rafter
