#pragma once

#include <QColor>
#include <QString>

namespace rafter {

enum class Theme { System, Light, Dark };

/// The colours of the window, by what they mean.
struct Colours {
    bool dark = false;
    QColor window;
    QColor surface; ///< Behind tables and text.
    QColor raised;  ///< Buttons and cards.
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor selection;
    QColor good;
    QColor bad;
    QColor warning;
};

const Colours& coloursOf(bool dark);
/// Those of the theme in use.
const Colours& colours();

/// Restyles the whole application.
void applyTheme(Theme theme);

QColor withAlpha(QColor colour, int alpha);

} // namespace rafter
