#include "tests/ui/window/DrivenWindow.h"
#include "ui/charts/panel/ChartView.h"

#include <QPushButton>
#include <QWheelEvent>

using namespace rafter;
using namespace rafter::test;

namespace {

QStringList renamedRuns() {
    return {writeRun("naive.rafter", {{"kept", 9e5}, {"slow_way", 4e5}}),
            writeRun("tuned.rafter", {{"kept", 9e5}, {"quick_path", 1e5}})};
}

void pairByHand(DrivenWindow& driven) {
    driven.click("slow_way");
    driven.click("quick_path", Qt::ControlModifier);
    driven.trigger("Pair These Kernels");
}

} // namespace

class ViewStateTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { setUpTestApplication(); }
    void init() { QSettings().clear(); }

    void undoesTypingAndHidingStepByStep() {
        DrivenWindow driven(
            {writeRun("undo.rafter", {{"copy<int>", 3000}, {"copy", 2000}, {"sum", 1000}})});
        driven.press(Qt::Key_F, Qt::ControlModifier);
        driven.type("cop");
        driven.click("copy<int>");
        driven.trigger("Hide This");
        QCOMPARE(driven.names(), QStringList{"copy"});
        QVERIFY(driven.find<QPushButton>("hiddenChip").isVisible());
        driven.trigger("Undo Hiding");
        QCOMPARE(driven.names().size(), 2);
        driven.press(Qt::Key_F, Qt::ControlModifier);
        driven.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(driven.names().size(), 3);
        QCOMPARE(driven.find<QLineEdit>("filter").text(), "");
        driven.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(driven.find<QLineEdit>("filter").text(), "cop");
    }

    void pairsKernelsByHand() {
        DrivenWindow driven(renamedRuns());
        QCOMPARE(driven.cell("slow_way", "Change"), "removed");
        QCOMPARE(driven.cell("quick_path", "Change"), "added");
        driven.click("slow_way");
        QVERIFY(!driven.action("Pair These Kernels").isEnabled());
        driven.click("quick_path", Qt::ControlModifier);
        driven.trigger("Pair These Kernels");
        QCOMPARE(DrivenWindow::texts(driven.table(), "Change").back(), "−75.0 %");
        driven.trigger("Swap Runs");
        QCOMPARE(DrivenWindow::texts(driven.table(), "Change").back(), "+300.0 %");
        driven.clickRow(1);
        driven.trigger("Unpair");
        QCOMPARE(driven.names().size(), 3);
    }

    void undoesPairingAndHidesBothSidesOfAPair() {
        DrivenWindow driven(renamedRuns());
        pairByHand(driven);
        driven.trigger("Hide This");
        QCOMPARE(driven.names(), QStringList{"kept"});
        driven.trigger("Undo Hiding");
        driven.trigger("Undo Pairing");
        QCOMPARE(driven.names().size(), 3);
    }

    void pairsAllRenamedKernelsInOneClick() {
        DrivenWindow driven(
            {sample("everyday-before.ncu-repz"), sample("everyday-after.ncu-repz")});
        QVERIFY(driven.figures().contains("7 added"));
        driven.trigger("Pair Renamed Kernels");
        QCOMPARE(driven.names().size(), 8);
        QVERIFY(!driven.action("Pair Renamed Kernels").isEnabled());
    }

    void showsKernelsAgainstRuns() {
        DrivenWindow driven({writeRun("mon.rafter", {{"k", 4e5}}),
                             writeRun("tue.rafter", {{"k", 8e5}}),
                             writeRun("wed.rafter", {{"k", 8e5}})});
        auto& runs = driven.find<CellView>("Runs");
        QVERIFY(runs.isVisible());
        QCOMPARE(driven.charts().currentChart(), "trend");
        QCOMPARE(DrivenWindow::cell(runs, "k", "tue"), "800 µs (+100.0 %)");
        QCOMPARE(DrivenWindow::cell(runs, "k", "Changed in"), "tue");
        const auto tuesday = runs.visualRect(runs.model()->index(1, 2)).center();
        QTest::mouseClick(runs.viewport(), Qt::LeftButton, {}, tuesday);
        driven.settle();
        QTest::mouseDClick(runs.viewport(), Qt::LeftButton, {}, tuesday);
        driven.settle();
        QCOMPARE(driven.window.windowTitle(), "mon → tue");
        QCOMPARE(driven.selectedNames(), QStringList{"k"});
    }

    void undoesAChartsZoom() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        const auto& charts = driven.charts();
        auto& view = driven.find<ChartView>();
        const auto point = view.rect().center();
        QTest::mouseMove(&view, point);
        QWheelEvent wheel(point, view.mapToGlobal(point), {}, {0, 240}, {}, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(view.childAt(point) ? view.childAt(point) : &view, &wheel);
        const auto zoom = charts.zoom();
        QVERIFY(!zoom.empty());
        driven.trigger("Undo Zoom");
        QVERIFY(charts.zoom().empty());
        driven.trigger("Redo Zoom");
        QCOMPARE(charts.zoom(), zoom);
    }

    void reopensAFileAsItWasLeft() {
        const auto path = writeRun("left.rafter", {{"b1", 3000}, {"a1", 2000}, {"c", 1000}});
        {
            DrivenWindow driven({path});
            driven.state().setFilter({.kernelRegex = "1"});
            driven.settle();
            driven.clickHeading(driven.table(), "Kernel");
            driven.click("b1");
            driven.window.close();
        }
        DrivenWindow driven({path});
        QCOMPARE(driven.names(), QStringList({"a1", "b1"}));
        QCOMPARE(driven.selectedNames(), QStringList{"b1"});
        driven.trigger("Close");
        writeRun("left.rafter", {{"written_anew", 1000}});
        driven.open({path});
        QCOMPARE(driven.names(), QStringList{"written_anew"});
    }

    void remembersPairsForThoseFiles() {
        const auto paths = renamedRuns();
        DrivenWindow driven(paths);
        pairByHand(driven);
        driven.trigger("Close");
        driven.open({paths[0]});
        driven.compareWith(paths[1]);
        QCOMPARE(DrivenWindow::texts(driven.table(), "Change").back(), "−75.0 %");
    }
};

QTEST_MAIN(ViewStateTest)
#include "ViewStateTest.moc"
