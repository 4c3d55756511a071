// Times what a person does in the window, on the profile given as the argument. With --timeline it
// times the frames of zooming and panning over a made-up trace of ten million slices.

#include "model/profile/ProfileBuilder.h"
#include "model/profile/timeline/TimelineBuilder.h"
#include "ui/table/TablePane.h"
#include "ui/timeline/TimelinePane.h"
#include "ui/timeline/TimelineView.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Opener.h"
#include "ui/window/Workspace.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QKeyEvent>
#include <QSettings>
#include <QTemporaryDir>
#include <QThread>

#include <cstdio>
#include <ctime>
#include <random>

using namespace rafter;

namespace {

/// CPU time of the calling thread, which other programs do not disturb.
double threadMs() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

bool tableHasAnswered(const MainWindow& window) {
    const auto& state = *window.workspace()->state();
    return !window.loader()->isLoading() && state.rows() &&
           state.rows()->listing->query == state.query() &&
           !window.workspace()->tables()->table()->isBusy();
}

/// Prints the longest stretch in which the window could take no input, and the wall time until the
/// table and then all views have answered.
void measure(const MainWindow& window, const char* name, const std::function<void()>& act) {
    QElapsedTimer wall;
    wall.start();
    double longestMs = 0;
    const auto step = [&](const std::function<void()>& work) {
        const double startMs = threadMs();
        work();
        longestMs = std::max(longestMs, threadMs() - startMs);
    };
    step(act);
    long long tableMs = -1;
    for (int idleTurns = 0; idleTurns < 2; idleTurns = window.isIdle() ? idleTurns + 1 : 0) {
        QThread::usleep(200);
        step([] { QApplication::processEvents(); });
        if (tableMs < 0 && tableHasAnswered(window)) {
            tableMs = wall.elapsed();
        }
    }
    std::printf("| %s | %.0f | %lld | %lld |\n", name, longestMs, tableMs, wall.elapsed());
    std::fflush(stdout);
}

/// Each launch has a call inside seven operators.
Profile tenMillionSlices() {
    constexpr int launches = 1'250'000;
    constexpr int depth = 8;
    ProfileBuilder builder;
    TimelineBuilder host;
    const auto thread = host.thread(0, 1);
    std::vector<std::uint32_t> operators;
    std::vector<std::uint32_t> kernels;
    for (int index = 0; index < 200; ++index) {
        operators.push_back(
            host.label(SliceKind::Operator, "aten::operator_" + std::to_string(index)));
        kernels.push_back(builder.kernel((index % 3 == 0 ? "sgemm_" : "elementwise_kernel_") +
                                         std::to_string(index)));
    }
    const auto call = host.label(SliceKind::Call, "cudaLaunchKernel");
    std::minstd_rand random; // NOLINT(bugprone-random-generator-seed): the same work each run.
    std::int64_t nowNs = 0;
    auto& profile = builder.profile();
    for (int launch = 0; launch < launches; ++launch) {
        const auto lengthNs = static_cast<std::int64_t>(8000 + random() % 40'000);
        for (int level = 0; level < depth; ++level) {
            const bool isCall = level == depth - 1;
            host.add({thread,
                      isCall ? call : operators[random() % operators.size()],
                      {nowNs + 300 * level, nowNs + lengthNs - 300 * level},
                      isCall ? launch + 1 : noKey});
        }
        profile.launches.append({.kernel = kernels[random() % kernels.size()],
                                 .startNs = nowNs + lengthNs,
                                 .durationNs = 7000,
                                 .stream = 7U + launch % 2});
        nowNs += lengthNs + 500;
    }
    host.build();
    for (int launch = 0; launch < launches; ++launch) {
        profile.launches.call[launch] =
            host.findCall(0, launch + 1, profile.launches.startNs[launch]);
    }
    profile.timeline = std::move(host.timeline());
    return std::move(builder).finish();
}

/// Zooms in from the whole run to a few launches and out again, and pans at each level.
int measureFrames(MainWindow& window) {
    OpenRuns runs({RunSource{"-"}});
    runs.all()[0].run =
        std::make_shared<const Run>(tenMillionSlices(), distinctLabels(runs.sources())[0]);
    measure(window, "open ten million slices", [&] { window.loader()->open(runs); });
    auto& view = *window.workspace()->timeline()->view();
    std::vector<double> framesMs;
    for (const auto zoom : {Qt::Key_W, Qt::Key_S}) {
        for (int level = 0; level < 60; ++level) {
            for (const auto key : {zoom, Qt::Key_D, Qt::Key_D, Qt::Key_A}) {
                QKeyEvent press(QEvent::KeyPress, key, {});
                const double startMs = threadMs();
                QApplication::sendEvent(&view, &press);
                view.viewport()->repaint();
                QApplication::processEvents();
                framesMs.push_back(threadMs() - startMs);
            }
        }
    }
    std::ranges::sort(framesMs);
    std::printf("\n%zu frames of %d × %d pixels: median %.1f ms, longest %.1f ms\n",
                framesMs.size(), view.width(), view.height(), framesMs[framesMs.size() / 2],
                framesMs.back());
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const auto paths = QApplication::arguments().mid(1);
    if (paths.size() != 1) {
        std::fputs("Usage: WindowBench PROFILE | --timeline\n", stderr);
        return 2;
    }
    const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    setUpApplication();
    RunLoader loader;
    MainWindow window(&loader);
    window.resize(1366, 740);
    window.show();
    QApplication::processEvents();
    auto& table = *window.workspace()->tables()->table();
    auto& state = *window.workspace()->state();

    std::puts("| action | longest pause (ms) | table (ms) | all views (ms) |\n|---|--:|--:|--:|");
    if (paths[0] == "--timeline") {
        return measureFrames(window);
    }
    measure(window, "open", [&] { window.opener()->open(paths); });
    if (!table.rows()) {
        std::fputs("The profile did not open.\n", stderr);
        return 2;
    }
    const auto lastColumn = [&] { return table.model()->columnCount() - 1; };
    measure(window, "select a kernel", [&] { table.selectRow(0); });
    measure(window, "sort kernels by name", [&] { table.sortBy(0); });
    measure(window, "sort kernels by a metric", [&] { table.sortBy(lastColumn()); });
    measure(window, "filter", [&] { state.setFilter({.kernelRegex = "1"}); });
    measure(window, "clear the filter", [&] { state.setFilter({}); });
    measure(window, "group by category", [&] { state.setGroupBy(GroupBy::Category); });
    measure(window, "group by range", [&] { state.setGroupBy(GroupBy::Range); });
    measure(window, "group by launch", [&] { state.setGroupBy(GroupBy::Launch); });
    measure(window, "sort launches by time", [&] { table.sortBy(2); });
    measure(window, "sort launches by name", [&] { table.sortBy(0); });
    measure(window, "scroll to the last launch", [&] { table.scrollToBottom(); });
    measure(window, "select all launches", [&] { table.selectAll(); });
    measure(window, "group by kernel", [&] { state.setGroupBy(GroupBy::Kernel); });
    loader.reload();
    measure(window, "cancel a load", [&] { window.escape(); });
    return 0;
}
