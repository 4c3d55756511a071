#include "ui/look/Theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QStyle>
#include <QToolTip>

/// The linker drops a static library's resources unless they are named, outside any namespace.
static void loadResources() {
    Q_INIT_RESOURCE(resources);
}

namespace rafter {
namespace {

const Colours lightColours{false,     0xf4f5f7u, 0xffffffu, 0xffffffu, 0xd9dce2u, 0x1c2128u,
                           0x616b78u, 0x1f6fd0u, 0xd9e8fbu, 0x14763au, 0xc4322bu, 0x8f5c00u};
const Colours darkColours{true,      0x22252bu, 0x191b20u, 0x2c3038u, 0x3a3f49u, 0xe3e6ebu,
                          0x9aa3b0u, 0x62a6f5u, 0x263f60u, 0x5fcf85u, 0xff8078u, 0xe6b450u};

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < 128;
}

QPalette paletteOf(const Colours& scheme) {
    QPalette palette(scheme.raised, scheme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                            QPalette::ToolTipText, QPalette::HighlightedText}) {
        palette.setColor(role, scheme.text);
        palette.setColor(QPalette::Disabled, role, withAlpha(scheme.muted, 170));
    }
    palette.setColor(QPalette::Base, scheme.surface);
    palette.setColor(QPalette::AlternateBase, scheme.window);
    palette.setColor(QPalette::ToolTipBase, scheme.raised);
    palette.setColor(QPalette::Highlight, scheme.selection);
    palette.setColor(QPalette::Link, scheme.accent);
    palette.setColor(QPalette::LinkVisited, scheme.accent);
    palette.setColor(QPalette::PlaceholderText, scheme.muted);
    palette.setColor(QPalette::Mid, scheme.border);
    return palette;
}

QString styleSheetOf(const Colours& scheme) {
    loadResources();
    QFile file(":/window.qss");
    auto sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@window", scheme.window},
        {"@surface", scheme.surface},
        {"@raised", scheme.raised},
        {"@border", scheme.border},
        {"@text", scheme.text},
        {"@muted", scheme.muted},
        {"@accent", scheme.accent},
        {"@selection", scheme.selection},
        {"@bad", scheme.bad},
        {"@warningText", scheme.warning},
        {"@handle", withAlpha(scheme.muted, 110)},
        {"@errorTint", withAlpha(scheme.bad, 36)},
        {"@warningTint", withAlpha(scheme.warning, 32)}};
    for (const auto& [name, colour] : names) {
        sheet.replace(name, colour.name(QColor::HexArgb));
    }
    return sheet;
}

} // namespace

const Colours& coloursOf(bool dark) {
    return dark ? darkColours : lightColours;
}

const Colours& colours() {
    return coloursOf(isDark(QApplication::palette()));
}

void applyTheme(Theme theme) {
    // Qt 6.4 cannot be asked for the desktop's scheme, but its first palette follows it.
    static const bool desktopIsDark = [] {
        const bool dark = isDark(QApplication::palette());
        QApplication::setStyle("Fusion");
        return dark;
    }();
    const bool dark = theme == Theme::System ? desktopIsDark : theme == Theme::Dark;
    const auto& scheme = dark ? darkColours : lightColours;
    // A widget under a style sheet keeps its old palette until the sheet is taken off.
    qApp->setStyleSheet({});
    QApplication::setPalette(paletteOf(scheme));
    QToolTip::setPalette(paletteOf(scheme));
    qApp->setStyleSheet(styleSheetOf(scheme));
}

QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

} // namespace rafter
