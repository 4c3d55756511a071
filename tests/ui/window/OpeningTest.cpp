#include "tests/ui/window/DrivenWindow.h"
#include "ui/record/RecordDialog.h"
#include "ui/window/RunsDialog.h"
#include "ui/work/Samples.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPushButton>
#include <QSignalSpy>
#include <QTreeWidget>

using namespace rafter;
using namespace rafter::test;

class OpeningTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { setUpTestApplication(); }
    void init() { QSettings().clear(); }

    void eachSampleShowsWhatItsTitleTells() {
        const auto samples = samplesIn(sample(""));
        QCOMPARE(samples.size(), 10U);
        QVERIFY(samplesIn(scratch("")).empty());
        DrivenWindow driven;
        for (const auto& listed : samples) {
            driven.loader.open(listed.runs);
            driven.settle();
            const auto& notes = *driven.state().notes();
            QVERIFY2(listed.finding.empty()
                         ? !notes.comparison.empty()
                         : std::ranges::count(notes.findings, listed.finding, &Finding::id) == 1,
                     qPrintable(listed.title));
        }
    }

    void aFailedOrCancelledLoadLeavesTheProfile() {
        DrivenWindow driven({writeRun("open.rafter", {{"k", 1000}})});
        driven.click("k");
        driven.open({fromPath(writeScratch("<b>empty.csv", ""))});
        QVERIFY(driven.banner().contains("<b>empty.csv: "));
        QCOMPARE(driven.selectedNames(), QStringList{"k"});

        const QSignalSpy opened(&driven.loader, &RunLoader::opened);
        driven.window.opener()->open({sample("unet3d.ncu-repz")});
        QVERIFY(driven.loader.isLoading());
        QTest::keyClick(&driven.table(), Qt::Key_Escape);
        QVERIFY(!driven.loader.isLoading());
        // The next load runs after the cancelled one has ended.
        driven.press(Qt::Key_F5);
        QCOMPARE(opened.size(), 1);
        QCOMPARE(driven.selectedNames(), QStringList{"k"});
    }

    void readsTheOpenFileAnotherWayAfterAFailedLoad() {
        DrivenWindow driven({writeRun("open.rafter", {{"k", 1000}})});
        driven.open({scratch("absent.csv")});
        driven.trigger("Decimal Comma");
        QCOMPARE(driven.banner(), "");
        QCOMPARE(driven.loader.runs()->current().source.reading.decimalMark, DecimalMark::Comma);
    }

    void keepsTheBaselineWhileRunsComeAndGo() {
        for (const auto& [day, durationNs] : {std::pair("1", 4e5), {"2", 3e5}, {"10", 2e5}}) {
            writeRun(std::string("nightly/day") + day + ".rafter", {{"k", durationNs}});
        }
        DrivenWindow driven({scratch("nightly")});
        QCOMPARE(driven.window.windowTitle(), "day1 → day10");
        driven.compareWith(writeRun("today.rafter", {{"k", 1e5}}));
        QCOMPARE(driven.window.windowTitle(), "day1 → today");
        QVERIFY(!driven.loader.runs()->all()[2].run);

        driven.trigger("Runs…");
        auto& list = *driven.find<RunsDialog>().findChild<QTreeWidget*>();
        const auto press = [&](int row, const QString& button) {
            list.setCurrentItem(list.topLevelItem(row));
            driven.find<QPushButton>(button).click();
            driven.settle();
            return driven.window.windowTitle();
        };
        QCOMPARE(press(1, "Make Baseline"), "day2 → today");
        QCOMPARE(press(1, "Move Up"), "day2 → today");
        QCOMPARE(press(1, "Show"), "day2 → day1");
        QCOMPARE(press(1, "Remove"), "day2 → today");
        list.topLevelItem(0)->setText(0, "release");
        driven.settle();
        QCOMPARE(driven.window.windowTitle(), "release → today");
        QCOMPARE(list.topLevelItem(1)->text(0), "day10");
        QCOMPARE(driven.cell("k", "Change"), "−66.7 %");
    }

    void labelsNamesakesByTheirFolders() {
        DrivenWindow driven({writeRun("old/run.rafter", {{"k", 2000}})});
        driven.compareWith(writeRun("new/run.rafter", {{"k", 1000}}));
        QCOMPARE(driven.window.windowTitle(), "old/run → new/run");
        driven.trigger("Swap Runs");
        QCOMPARE(driven.window.windowTitle(), "new/run → old/run");
    }

    void closingWithAHalfTypedFilterEmptiesTheViews() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.press(Qt::Key_F, Qt::ControlModifier);
        driven.type("(");
        QVERIFY(driven.charts().exportChartAction()->isEnabled());
        driven.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(!driven.charts().exportChartAction()->isEnabled());
    }

    void keepsCustomPeaksUntilAnUnrelatedFileOpens() {
        DrivenWindow driven;
        auto& charts = driven.charts();
        charts.setOptions({.peaks = {2e12}});
        driven.open({writeRun("one.rafter", {{"k", 1000}})});
        driven.press(Qt::Key_F5);
        QCOMPARE(charts.options().peaks.dramBytesPerS, 2e12);
        driven.open({writeRun("another.rafter", {{"k", 1000}})});
        QVERIFY(!charts.options().peaks.dramBytesPerS);
    }

    void reloadsAChangedFileKeepingTheSelection() {
        DrivenWindow driven({writeRun("live.rafter", {{"a", 3000}, {"b", 2000}})});
        driven.click("b");
        writeRun("live.rafter", {{"new", 9000}, {"b", 8000}, {"a", 1000}});
        QTRY_COMPARE_WITH_TIMEOUT(driven.names(), QStringList({"new", "b", "a"}), 60'000);
        QCOMPARE(driven.selectedNames(), QStringList{"b"});
    }

    void opensDroppedFiles() {
        DrivenWindow driven;
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(writeRun("dropped.rafter", {{"k", 1000}}))});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(&driven.window, &enter);
        QDropEvent drop({9, 9}, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(&driven.window, &drop);
        driven.settle();
        QCOMPARE(driven.names(), QStringList{"k"});
        QCOMPARE(drop.dropAction(), Qt::CopyAction);
    }

    void addsCountersToATrace() {
        DrivenWindow driven({sample("unet3d.pt.trace.json.gz")});
        QCOMPARE(DrivenWindow::columnOf(driven.table(), "Bound"), -1);
        driven.trigger("Add Counters…");
        driven.answerFileDialog(sample("unet3d.ncu-repz"));
        QVERIFY(driven.figures().contains(
            QRegularExpression("^4.63 ms kernel time\n(.*\n)*625 launches")));
        QVERIFY(driven.figures().contains("% has counters"));
        QVERIFY(DrivenWindow::texts(driven.table(), "Bound").value(0, "–") != "–");
    }

    void opensWhatWasRecorded() {
        DrivenWindow driven;
        driven.trigger("Record…");
        auto& dialog = driven.find<RecordDialog>();
        QVERIFY(dialog.isVisible());
        const auto first = writeRun("take-1.rafter", {{"k", 4e5}});
        emit dialog.recorded(first);
        driven.settle();
        QCOMPARE(driven.cell("k", "Time"), "400 µs");
        emit dialog.recordedAgain(first, writeRun("take-2.rafter", {{"k", 1e5}}));
        driven.settle();
        QCOMPARE(driven.cell("k", "Change"), "−75.0 %");
    }
};

QTEST_MAIN(OpeningTest)
#include "OpeningTest.moc"
