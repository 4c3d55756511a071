#include "tests/support/TestRuns.h"
#include "tests/ui/window/DrivenWindow.h"
#include "ui/details/DurationsView.h"
#include "ui/details/StallsView.h"

#include <QCheckBox>
#include <QClipboard>
#include <QSpinBox>

using namespace rafter;
using namespace rafter::test;

namespace {

bool offersTab(const DrivenWindow& driven, const QString& title) {
    return driven.details().isTabVisible(DrivenWindow::tabOf(driven.details(), title));
}

QStringList headings(const QTableView& view) {
    QStringList titles;
    for (int column = 0; column < view.model()->columnCount(); ++column) {
        titles << view.model()->headerData(column, Qt::Horizontal).toString();
    }
    return titles;
}

} // namespace

// The samples' figures are those that ncu prints for them.
class DetailsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { setUpTestApplication(); }
    void init() { QSettings().clear(); }

    void fixFirstSelectsItsKernelsWhateverTheGrouping() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.press(Qt::Key_4, Qt::ControlModifier);
        auto& card = driven.find<QAbstractButton>("finding1");
        QTest::mouseClick(&card, Qt::LeftButton);
        driven.settle();
        QCOMPARE(driven.selectedNames(), QStringList{"resample_kernel"});
        QVERIFY(card.isChecked());
        QVERIFY(driven.findings().contains("Try: "));
        driven.click("branchy");
        QVERIFY(!card.isChecked());
    }

    void explainsAndSearchesOneKernelsMetrics() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.click("gather_rows");
        driven.trigger("Copy ncu Command");
        QVERIFY(QApplication::clipboard()->text().startsWith("ncu "));
        QVERIFY(QApplication::clipboard()->text().contains("gather_rows"));

        driven.press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        driven.type("lts__t_sector_hit_rate.pct");
        const auto& metrics = driven.find<CellView>("metrics");
        QCOMPARE(DrivenWindow::cell(metrics, "lts__t_sector_hit_rate.pct", "Value"), "12.1 %");
        QVERIFY(
            DrivenWindow::cell(metrics, "lts__t_sector_hit_rate.pct", "Meaning").contains("L2"));
        QVERIFY(!DrivenWindow::texts(metrics).contains("Time"));

        driven.showDetails("Memory");
        QVERIFY(driven.find<QWidget>("memory").accessibleDescription().contains("134 MB"));
        driven.showDetails("Stalls");
        QVERIFY(driven.find<QTextBrowser>("stalls").toPlainText().contains("long_scoreboard"));
    }

    void keysActOnTheTextInUse() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.click("gather_rows");
        driven.find<QTextBrowser>("findings").setFocus();
        driven.press(Qt::Key_A, Qt::ControlModifier);
        driven.press(Qt::Key_C, Qt::ControlModifier);
        QVERIFY(QApplication::clipboard()->text().contains("Try: "));

        driven.press(Qt::Key_F8);
        driven.press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        driven.type("L2");
        const auto& search = driven.find<QLineEdit>("metricSearch");
        QVERIFY(search.isVisible() && search.text() == "L2");
        driven.press(Qt::Key_Escape);
        QCOMPARE(search.text(), "");
        QCOMPARE(driven.selectedNames(), QStringList{"gather_rows"});
    }

    void claimsNothingWithoutCounters() {
        const DrivenWindow driven({writeRun("bare.rafter", {{"k", 1e6}})});
        QVERIFY(driven.findings().contains("no hardware counters"));
        QVERIFY(!driven.findings().contains("waste"));
    }

    void namesTheCommandForCountersThatATraceLacks() {
        DrivenWindow driven({sample("unet3d.pt.trace.json.gz")});
        QVERIFY(driven.findings().contains("rafter record"));
        driven.clickRow(0);
        QVERIFY(driven.findings().contains("rafter record"));
        QVERIFY(!offersTab(driven, "Stalls"));
    }

    void answersAnOccupancyWhatIf() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.click("scale_staged");
        driven.showDetails("Occupancy");
        const auto& answer = driven.find<QLabel>("whatIf");
        QVERIFY(answer.text().startsWith("25.0 %, 2 blocks per SM, limited by shared memory"));
        // 228 KiB hold 4 blocks of 50,000 + 1,024 bytes: 32 of 64 warps.
        driven.find<QSpinBox>("sharedBytes").setValue(50'000);
        QVERIFY(answer.text().startsWith("50.0 %, 4 blocks per SM"));
        // 65,536 registers hold one block of 256 threads with 255 each.
        driven.find<QSpinBox>("registers").setValue(255);
        QVERIFY(answer.text().startsWith("12.5 %, 1 block per SM, limited by registers"));
    }

    void binsTheDurationsOfLaunches() {
        const auto path =
            writeRun("spread.rafter", {{"k", 100}, {"k", 100}, {"k", 150}, {"k", 200}});
        DrivenWindow driven({path});
        driven.click("k");
        driven.showDetails("Launches");
        QVERIFY(driven.find<QWidget>("durations")
                    .accessibleDescription()
                    .startsWith("Shortest 100 ns · median 125 ns · mean 138 ns · longest 200 ns"));
        const auto counts =
            durationSpread(detailsOf(driven.state().selection()).subjects[0]).counts;
        QCOMPARE(counts.front(), 2U);
        QCOMPARE(counts[counts.size() / 2], 1U);
        QCOMPARE(counts.back(), 1U);
    }

    void offersNoHistogramOfUntimedLaunches() {
        DrivenWindow driven({writeRun("untimed.rafter", {{"k", missing}, {"k", missing}})});
        driven.click("k");
        QVERIFY(!offersTab(driven, "Launches"));
    }

    void showsAMeasuredStallOfZeroAsZero() {
        std::vector<DetailSubject> subjects(2, {.run = madeRun({MadeLaunch()})});
        subjects[0].summary.metrics.set(stallMetric(0), 3);
        subjects[1].summary.metrics.set(stallMetric(0), 0);
        subjects[1].summary.metrics.set(stallMetric(1), 2);
        StallsView view;
        view.setSubjects(subjects);
        view.show();
        const auto text = view.findChild<QTextBrowser*>()->toPlainText();
        QVERIFY2(text.contains("\n100.0 %\n0.0 %\n"), qPrintable(text));
        QVERIFY2(text.contains("\n–\n100.0 %\n"), qPrintable(text));
    }

    void showsKernelsSideBySide() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.click("resample_kernel");
        driven.click("gather_rows", Qt::ControlModifier);
        QCOMPARE(driven.details().tabText(driven.details().currentIndex()), "Side by side");
        const auto& metrics = driven.find<CellView>("metrics");
        QCOMPARE(headings(metrics),
                 QStringList({"Metric", "resample_kernel", "gather_rows", "Change"}));
        QCOMPARE(metrics.columnWidth(1), metrics.columnWidth(2));
        QCOMPARE(DrivenWindow::cell(metrics, "Time", "gather_rows"), "49.9 µs");
        QCOMPARE(DrivenWindow::cell(metrics, "Time", "Change"), "−84.9 %");
        QVERIFY(DrivenWindow::cell(metrics, "Occupancy", "Change").endsWith(" pt"));
        QCOMPARE(DrivenWindow::cell(metrics, "Launches", "Change"), "same");
        driven.find<QCheckBox>("differencesOnly").click();
        QVERIFY(DrivenWindow::texts(metrics).contains("Time"));
        QVERIFY(!DrivenWindow::texts(metrics, "Change").contains("same"));

        driven.press(Qt::Key_A, Qt::ControlModifier);
        QVERIFY(driven.findings().startsWith("10 rows together"));
    }

    void comparesWithALaterRun() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.compareWith(sample("kernels-after.ncu-repz"));
        QVERIFY(driven.figures().startsWith("1.31 ms → 656 µs kernel time\n−49.8 % change"));
        QVERIFY(driven.figures().endsWith("6 faster\n4 same"));
        QCOMPARE(driven.cell("resample_kernel", "Baseline"), "331 µs");
        const auto why = driven.cell("resample_kernel", "Why");
        QVERIFY(why.contains("grid", Qt::CaseInsensitive));
        driven.click("resample_kernel");
        QVERIFY(driven.findings().contains(why));
        QVERIFY(DrivenWindow::cell(driven.find<CellView>("metrics"), "Time", "Change")
                    .endsWith(" % better"));
        QCOMPARE(DrivenWindow::cell(driven.find<CellView>("Range shifts"), "pipeline", "Baseline"),
                 "812 µs");

        driven.trigger("Swap Runs");
        QVERIFY(driven.figures().endsWith("6 slower\n4 same"));
        driven.trigger("End Comparison");
        QVERIFY(driven.figures().startsWith("1.31 ms kernel time"));
    }

    void putsAnyKernelOfOneRunBesideAnyOfTheOther() {
        DrivenWindow driven({writeRun("old.rafter", {{"a", 9e5}, {"b", 4e5}}),
                             writeRun("new.rafter", {{"a", 8e5}, {"b", 3e5}})});
        for (const auto* name : {"b", "a"}) {
            driven.click(name);
            driven.press(Qt::Key_Right);
        }
        QCOMPARE(driven.names(), QStringList({"a", "old", "new", "b", "old", "new"}));
        driven.clickRow(1);
        driven.clickRow(5, Qt::ControlModifier);
        const auto& metrics = driven.find<CellView>("metrics");
        QCOMPARE(DrivenWindow::cell(metrics, "Time", "old: a"), "900 µs");
        QCOMPARE(DrivenWindow::cell(metrics, "Time", "new: b"), "300 µs");
    }
};

QTEST_MAIN(DetailsTest)
#include "DetailsTest.moc"
