// Draws the manual's pictures of the window into the folder given as the argument.

#include "tests/ui/window/DrivenWindow.h"
#include "ui/timeline/TimelinePane.h"

#include <QAbstractButton>

using namespace rafter;
using namespace rafter::test;

namespace {

void save(QWidget& widget, const QString& name) {
    QApplication::processEvents();
    const auto path = QDir(QApplication::arguments().at(1)).filePath(name + ".png");
    if (!widget.grab().save(path)) {
        qFatal("Cannot write %s", qPrintable(path));
    }
}

void saveTab(DrivenWindow& driven, QTabWidget& tabs, const QString& title, const QString& name) {
    driven.showTab(tabs, title);
    save(tabs, name);
}

void drawKernels(DrivenWindow& driven) {
    driven.open({sample("unet3d.ncu-repz")});
    save(driven.window, "window");
    driven.open({sample("kernels-before.ncu-repz")});
    driven.click("gather_rows");
    for (const QString tab : {"Findings", "Metrics", "Stalls", "Pipes", "Memory", "Occupancy"}) {
        saveTab(driven, driven.details(), tab, "details-" + tab.toLower());
    }
    driven.open({sample("everyday-before.ncu-repz")});
    driven.find<QAbstractButton>("finding1").click();
    driven.settle();
    saveTab(driven, driven.details(), "Source", "source");
}

void drawTrace(DrivenWindow& driven) {
    driven.open({sample("slow-input.json.zst")});
    save(driven.window, "window-trace");
    saveTab(driven, driven.tables(), "Steps", "table-steps");
    saveTab(driven, driven.tables(), "Idle", "table-idle");
    driven.tables().showKernels();
    driven.clickRow(0);
    saveTab(driven, driven.details(), "Launches", "details-launches");
    driven.open({sample("item-sync.json.zst")});
    driven.find<QAbstractButton>("finding1").click();
    driven.settle();
    save(*driven.window.workspace()->timeline(), "timeline");
    driven.open({sample("made-up-job.json")});
    driven.charts().setCurrentChart("ranks");
    driven.tables().setCurrentWidget(&driven.find<CellView>("Ranks"));
    driven.settle();
    save(driven.window, "window-ranks");
    driven.charts().setCurrentChart("roofline");
}

void drawComparisons(DrivenWindow& driven) {
    driven.open({sample("everyday-before.ncu-repz"), sample("everyday-after.ncu-repz")});
    driven.trigger("Pair Renamed Kernels");
    save(driven.window, "window-comparison");
    driven.open({sample("kernels-before.ncu-repz"), sample("kernels-before-again.ncu-repz"),
                 sample("kernels-after.ncu-repz")});
    save(driven.window, "window-runs");
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    if (argc != 2) {
        std::fputs("Usage: ManualPictures FOLDER\n", stderr);
        return 2;
    }
    setUpTestApplication();
    DrivenWindow driven;
    driven.window.setTheme(Theme::Light);
    driven.window.resize(1440, 900);
    save(*driven.find<QWidget>("Samples").parentWidget(), "start-page");
    drawKernels(driven);
    drawTrace(driven);
    drawComparisons(driven);
    return 0;
}
