#include "ui/charts/export/OffscreenApplication.h"

#include <QApplication>

#include <array>
#include <cstdio>

namespace rafter {
namespace {

/// Starting up, Qt warns of whatever a server lacks of a desktop, such as XDG_RUNTIME_DIR.
void printOnlyErrors(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
    if (type == QtCriticalMsg || type == QtFatalMsg) {
        std::fprintf(stderr, "%s\n", qPrintable(text));
    }
}

} // namespace

OffscreenApplication::OffscreenApplication() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop's theme would open the display, and its scaling must not change a file.
    for (const auto* name : {"QT_QPA_PLATFORMTHEME", "QT_STYLE_OVERRIDE", "QT_SCALE_FACTOR",
                             "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI", "QT_IM_MODULE"}) {
        qunsetenv(name);
    }
    QApplication::setDesktopSettingsAware(false);
    static auto program = std::to_array("rafter");
    static std::array<char*, 2> arguments{program.data(), nullptr};
    const auto usual = qInstallMessageHandler(printOnlyErrors);
    m_application = std::make_unique<QApplication>(m_argumentCount, arguments.data());
    qInstallMessageHandler(usual);
}

OffscreenApplication::~OffscreenApplication() = default;

} // namespace rafter
