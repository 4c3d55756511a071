#include "app/Console.h"
#include "app/InputOptions.h"
#include "ui/charts/panel/ChartPanel.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Workspace.h"
#include "ui/work/RunLoader.h"

#include <QApplication>
#include <QWindow>

namespace rafter {
namespace {

struct WindowOptions {
    std::vector<std::string> files;
    InputOptions input;
    FilterOptions filter;
    PeakOptions peaks;
};

const Error noDisplay{.cause = "there is no display to open the window on",
                      .advice = "`rafter summary FILE`, `rafter plot` and `rafter report` need "
                                "none. See `rafter --help`."};

bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

/// Qt aborts if it cannot reach the display.
void exitOnFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (type == QtFatalMsg) {
        std::_Exit(static_cast<int>(printError(noDisplay)));
    }
    printMessage(message.toStdString());
}

/// A mistyped path or command is answered in the terminal, not by an empty window.
Result<void> checkPresent(const std::string& path) {
    std::error_code ignored;
    if (path.empty() || path == "-" || std::filesystem::exists(path, ignored)) {
        return {};
    }
    // It may still be the prefix of a run's reports.
    return loadProfile(path).map([](const Profile&) {});
}

/// Only the last run gets the counters.
OpenRuns runsOf(const WindowOptions& options) {
    auto sources = options.input.sourcesOf(options.files);
    for (auto& source : std::span(sources).first(sources.size() - 1)) {
        source.countersPath.clear();
    }
    return OpenRuns(sources);
}

/// For benchmarks and checks of an installation: quits once the filled window is painted.
void exitWhenReady(MainWindow& window) {
    auto* timer = new QTimer(&window);
    const auto giveUp = [timer](const Error& error) {
        // One more tick would replace the exit code.
        timer->stop();
        QApplication::exit(static_cast<int>(printError(error)));
    };
    QObject::connect(window.loader(), &RunLoader::failed, &window, giveUp);
    QObject::connect(timer, &QTimer::timeout, &window, [&window] {
        if (window.isIdle() && window.windowHandle()->isExposed()) {
            window.repaint();
            QApplication::exit(0);
        }
    });
    timer->start(2);
}

ExitCode showWindow(const WindowOptions& options) {
    auto paths = options.files;
    paths.push_back(options.input.countersFile);
    for (const auto& path : paths) {
        if (const auto present = checkPresent(path); !present) {
            return printError(present.error());
        }
    }
    const auto peaks = options.peaks.value();
    if (!peaks || !hasDisplay()) {
        return printError(peaks ? noDisplay : peaks.error());
    }
    int argumentCount = 1;
    std::string name = "rafter";
    std::array<char*, 2> arguments{name.data(), nullptr};
    const auto usualHandler = qInstallMessageHandler(exitOnFatal);
    const QApplication application(argumentCount, arguments.data());
    qInstallMessageHandler(usualHandler);

    // The file is read while the window is built.
    RunLoader loader;
    if (!options.files.empty()) {
        loader.open(runsOf(options));
    }
    setUpApplication();
    MainWindow window(&loader);
    window.workspace()->charts()->setOptions({.peaks = *peaks});
    window.workspace()->charts()->nameCeilings(options.peaks.ceilingsFile);
    if (const auto filter = options.filter.value(); filter != Filter{}) {
        QObject::connect(
            &loader, &RunLoader::opened, &window,
            [&window, filter] { window.workspace()->state()->setFilter(filter); },
            Qt::SingleShotConnection);
    }
    if (qEnvironmentVariableIntValue("RAFTER_EXIT_WHEN_READY") != 0) {
        exitWhenReady(window);
    }
    window.show();
    return static_cast<ExitCode>(QApplication::exec());
}

} // namespace

Command windowCommand() {
    const auto options = std::make_shared<WindowOptions>();
    Command command{
        .summary = "Find what to fix first in a GPU program. With no command, opens the window.",
        .options = {{"FILES", "FILE",
                     "A profile or a folder to open, or - for standard input. Of several, the "
                     "first is the baseline",
                     &options->files}},
        .examples = {"rafter report.ncu-rep", "rafter before.rafter after.rafter",
                     "rafter trace.json.gz --counters report.ncu-rep"},
        .run = [options] { return showWindow(*options); }};
    options->input.addTo(command);
    options->filter.addTo(command);
    options->peaks.addTo(command);
    return command;
}

} // namespace rafter
