#include "ui/timeline/TimelineView.h"

#include "tests/support/MadeTrace.h"
#include "tests/ui/window/DrivenWindow.h"

#include <QPushButton>
#include <QUndoStack>
#include <QWheelEvent>

#include <fmt/core.h>

using namespace rafter;
using namespace rafter::test;

namespace {

/// Two steps of 10 ms. In each, `work` runs for 1 ms from `lateUs` on, and then an all-reduce
/// until the step's eighth millisecond. `copy` overlaps `work`'s first half on another stream.
std::string rankTrace(int rank, int lateUs) {
    MadeTrace trace(fmt::format("'distributedInfo':{{'rank':{},'world_size':2}},", rank));
    const auto kernel = [&](const char* name, int stream, int startUs, int lengthUs) {
        // Stream 7's call comes 13 µs before its kernel, and no two calls overlap.
        const int calledUs = startUs - 13 + 3 * (stream - 7);
        trace.kernel(name, calledUs, startUs, lengthUs, {}, 1, stream);
    };
    for (const int step : {1, 2}) {
        const int startUs = step * 10'000;
        trace.range(fmt::format("ProfilerStep#{}", step), startUs, 9000);
        kernel("first", 7, startUs + 50, 40);
        trace.event("cpu_op", "aten::prepare", startUs + 100, lateUs - 150);
        kernel("work", 7, startUs + lateUs, 1000);
        kernel("copy", 8, startUs + lateUs, 500);
        kernel("ncclKernel_AllReduce_RING_LL_Sum_float", 9, startUs + lateUs + 1000, 7000 - lateUs);
    }
    return trace.text();
}

QString oneRank() {
    return fromPath(writeScratch("alone.json", rankTrace(0, 3000)));
}

QStringList bandsOf(const TimelineView& view) {
    QStringList names;
    for (const auto& band : view.scene()->bands()) {
        names << band.name;
    }
    return names;
}

/// The middle of the first box with this name.
QPoint middleOf(const TimelineView& view, const std::string& name) {
    const auto& lanes = view.scene()->lanes();
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        for (const auto& box : lanes[lane].boxes.boxes()) {
            if (view.scene()->nameOf(box) == name) {
                return view.pointAt(box.time.middleNs(), lane);
            }
        }
    }
    qFatal("Nothing is named %s", name.c_str());
}

void clickSideRow(DrivenWindow& driven, const QString& table, int row = 0) {
    auto& view = driven.find<CellView>(table);
    driven.tables().setCurrentWidget(&view);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                      view.visualRect(view.model()->index(row, 0)).center());
    driven.settle();
}

} // namespace

class TimelineViewTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { setUpTestApplication(); }
    void init() { QSettings().clear(); }

    void givesOverlappingBoxesLanesOfTheirOwn() {
        const auto lanes =
            stackIntoLanes({{{5, 20}, 1}, {{0, 10}, 0}, {{10, 15}, 2}, {{12, 13}, 3}});
        QCOMPARE(lanes.size(), 3U);
        QCOMPARE(lanes[0].boxes().size(), 2U);
        QCOMPARE(lanes[1].nearest(22, 2)->item + 0, 1);
        QCOMPARE(lanes[1].nearest(23, 2), nullptr);
    }

    void keepsTheCoveredShareWhenItJoinsBoxes() {
        std::vector<TimelineBox> boxes;
        for (std::int64_t startNs = 0; startNs < 400'000'000; startNs += 4000) {
            boxes.emplace_back(Interval{startNs, startNs + 1000}, 0, TimelineBox::Kind::Launch,
                               0xff000000);
        }
        const Lane lane(boxes);
        const auto coarse = lane.within({0, 400'000'000}, 400'000);
        QVERIFY(coarse.size() < 8000);
        double coveredNs = 0;
        for (const auto& box : coarse) {
            coveredNs += box.time.durationNs() * qAlpha(box.colour) / 255;
        }
        QVERIFY(std::abs(coveredNs / 1e8 - 1) < 0.03);
        QCOMPARE(lane.within({0, 39'999}, 40).size(), 10U);
    }

    void showsOnlyForARunWithATimeline() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        const auto& view = driven.find<TimelineView>();
        QVERIFY(!view.isVisible());
        driven.open({oneRank()});
        QVERIFY(view.isVisible());
        QCOMPARE(bandsOf(view),
                 QStringList({"Steps", "Stream 7", "Stream 8", "Stream 9", "GPU idle", "API calls",
                              "Ranges, thread 0", "Thread 0"}));
        QVERIFY(driven.figures().contains("10.0 ms a step"));
        driven.press(Qt::Key_F7);
        QVERIFY(!view.isVisible());
    }

    void zoomsAboutThePointerAndUndoesIt() {
        DrivenWindow driven({oneRank()});
        auto& view = driven.find<TimelineView>();
        const auto whole = view.frame().zoom;
        const auto point = middleOf(view, "work");
        QWheelEvent wheel(point, point, {}, {0, 480}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(view.viewport(), &wheel);
        QVERIFY(view.frame().zoom.durationNs() < whole.durationNs() / 3);
        QVERIFY((middleOf(view, "work") - point).manhattanLength() <= 3);
        QTest::keyClick(&view, Qt::Key_D);
        QVERIFY(middleOf(view, "work").x() < point.x() - 100);
        while (view.frame().zoom != whole) {
            QVERIFY(driven.state().history()->canUndo());
            driven.press(Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(!driven.state().history()->canUndo());
    }

    void sharesItsSelectionWithTheTable() {
        DrivenWindow driven({oneRank()});
        auto& view = driven.find<TimelineView>();
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, middleOf(view, "work"));
        driven.settle();
        QCOMPARE(driven.selectedNames(), QStringList{"work"});
        const auto focus = view.frame().focus.value();
        QCOMPARE(focus.time.startNs - view.scene()->callOf(focus)->time.startNs, 13'000);
        driven.click("copy");
        QVERIFY(!view.frame().focus);
        QCOMPARE(view.frame().highlight->at(1).boxes().size(), 0U);
        QCOMPARE(view.frame().highlight->at(2).boxes().size(), 2U);
    }

    void filtersToADraggedStretch() {
        DrivenWindow driven({oneRank()});
        auto& view = driven.find<TimelineView>();
        const QPoint from(middleOf(view, "copy").x(), 5);
        const auto to = from + QPoint(20, 0);
        QTest::mousePress(view.viewport(), Qt::LeftButton, {}, from);
        QTest::mouseMove(view.viewport(), to);
        QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, to);
        driven.settle();
        QCOMPARE(driven.names(), QStringList({"work", "copy"}));
        QVERIFY(driven.figures().startsWith("1.50 ms of "));
        QVERIFY(driven.figures().contains("10.0 ms a step\n100.0 % GPU busy"));
        driven.find<QPushButton>("stretchChip").click();
        driven.settle();
        QCOMPARE(driven.names().size(), 4);
    }

    void saysWhatDoesNotFollowTheFilter() {
        DrivenWindow driven({oneRank()});
        driven.state().setFilter({.kernelRegex = "work"});
        driven.settle();
        QVERIFY(driven.figures().contains("idle (unfiltered)"));
        clickSideRow(driven, "API calls");
        const auto& tabs = driven.tables();
        QCOMPARE(tabs.tabText(tabs.currentIndex()), "API calls (unfiltered)");
    }

    void showsWhereAFindingHappens() {
        DrivenWindow driven({sample("slow-input.json.zst")});
        const auto& view = driven.find<TimelineView>();
        driven.find<QAbstractButton>("finding1").click();
        driven.settle();
        const auto& finding = driven.state().notes()->findings.front();
        QCOMPARE(finding.id, "slow_input");
        QVERIFY(std::abs(view.frame().zoom.middleNs() - finding.where->middleNs()) <= 1);
        QVERIFY(driven.findings().startsWith(toQString(finding.title)));
    }

    void leadsFromAJobToWhatItsStragglerDid() {
        writeScratch("job/rank0.json", rankTrace(0, 200));
        writeScratch("job/rank1.json", rankTrace(1, 6000));
        DrivenWindow driven({scratch("job")});
        const auto& view = driven.find<TimelineView>();
        QCOMPARE(bandsOf(view), QStringList({"Steps", "Rank 0", "Rank 1"}));
        QCOMPARE(DrivenWindow::cell(driven.find<CellView>("Ranks"), "1", "Note"), "straggler");
        clickSideRow(driven, "Ranks", 1);
        QCOMPARE(driven.cell("work", "Calls"), "2");
        QVERIFY(bandsOf(view).contains("GPU idle"));
        QCOMPARE(DrivenWindow::texts(driven.find<CellView>("Idle")).front(), "aten::prepare");
        driven.find<QPushButton>("rankChip").click();
        driven.settle();
        QCOMPARE(driven.cell("work", "Calls"), "4");
    }
};

QTEST_MAIN(TimelineViewTest)
#include "TimelineViewTest.moc"
