// Times what a person does in the window, on the profile given as the argument.

#include "ui/table/TablePane.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Opener.h"
#include "ui/window/Workspace.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QSettings>
#include <QTemporaryDir>
#include <QThread>

#include <cstdio>
#include <ctime>

using namespace rafter;

namespace {

/// CPU time of the calling thread, which other programs do not disturb.
double threadMs() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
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
        if (tableMs < 0 && !window.loader()->isLoading() && window.workspace()->state()->rows() &&
            window.workspace()->state()->rows()->listing->query ==
                window.workspace()->state()->query() &&
            !window.workspace()->tables()->table()->isBusy()) {
            tableMs = wall.elapsed();
        }
    }
    std::printf("| %s | %.0f | %lld | %lld |\n", name, longestMs, tableMs, wall.elapsed());
    std::fflush(stdout);
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const auto paths = QApplication::arguments().mid(1);
    if (paths.size() != 1) {
        std::fputs("Usage: WindowBench PROFILE\n", stderr);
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
