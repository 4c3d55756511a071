#pragma once

#include <QColor>
#include <QFont>

class QPalette;

namespace rafter {

enum class ChartTheme { Light, Dark };

/// Fonts are sized in pixels, so one layout serves a screen, an image and a page alike.
struct ChartStyle {
    QColor ground;
    QColor ink;
    QColor muted;
    QColor frame;
    QColor grid;
    QColor accent;
    QFont font;
    QFont smallFont;
    QFont titleFont;
    /// For a panel: no title, tight margins, and a caption of two lines at most.
    bool compact = false;

    QColor orInk(const QColor& colour) const { return colour.isValid() ? colour : ink; }
};

ChartStyle exportStyle(ChartTheme theme);
ChartStyle panelStyle(const QPalette& palette, const QFont& font);

double textWidth(const QFont& font, const QString& text);
double lineHeight(const QFont& font);

/// `text`, with an ellipsis if it is wider than `width`.
QString fitText(const QFont& font, const QString& text, double width,
                Qt::TextElideMode mode = Qt::ElideMiddle);

} // namespace rafter
