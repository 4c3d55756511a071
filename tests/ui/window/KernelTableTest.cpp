#include "tests/ui/window/DrivenWindow.h"
#include "ui/charts/ChartData.h"
#include "ui/charts/panel/ChartView.h"
#include "ui/table/CellDelegate.h"
#include "ui/table/ColumnChooser.h"

#include <QClipboard>
#include <QTreeWidget>

using namespace rafter;
using namespace rafter::test;

// The samples' figures are those that ncu and nsys print for them.
class KernelTableTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { setUpTestApplication(); }
    void init() { QSettings().clear(); }

    void listsKernelsLongestFirst() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        QCOMPARE(driven.names().size(), 10);
        QCOMPARE(driven.names().front(), "resample_kernel");
        QCOMPARE(driven.cell("resample_kernel", "Time"), "331 µs");
        QCOMPARE(driven.cell("resample_kernel", "Share"), "25.3 %");
        QCOMPARE(driven.cell("resample_kernel", "Bound"), "Small grid");
        QCOMPARE(driven.cell("stream_triad", "DRAM rate"), "3.03 TB/s");
        QVERIFY(driven.figures().startsWith("1.31 ms kernel time\n10 launches\n10 kernels"));
    }

    void sortsByNumberWithMissingLast() {
        DrivenWindow driven(
            {writeRun("sort.rafter", {{"b", 900}, {"untimed", missing}, {"C", 1e7}, {"a", 2e4}})});
        driven.click("a");
        QCOMPARE(driven.names(), QStringList({"C", "a", "b", "untimed"}));
        driven.clickHeading(driven.table(), "Time");
        QCOMPARE(driven.names(), QStringList({"b", "a", "C", "untimed"}));
        QCOMPARE(driven.cell("untimed", "Time"), "–");
        driven.clickHeading(driven.table(), "Mean");
        QCOMPARE(driven.names(), QStringList({"C", "a", "b", "untimed"}));
        driven.clickHeading(driven.table(), "Kernel");
        QCOMPARE(driven.names(), QStringList({"a", "b", "C", "untimed"}));
        QCOMPARE(driven.selectedNames(), QStringList{"a"});
    }

    void filtersTableHeaderAndChartTogether() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.click("branchy");
        driven.press(Qt::Key_F, Qt::ControlModifier);
        driven.type("^(gather|voxel)");
        QCOMPARE(driven.names(), QStringList({"voxel_count", "gather_rows"}));
        QVERIFY(driven.figures().startsWith("167 µs of 1.31 ms\n2 launches"));
        QCOMPARE(driven.charts().chartData().items.size(), 2U);

        driven.type("(");
        QCOMPARE(driven.names(), QStringList());
        QVERIFY(driven.table().placeholder().contains("not a regular expression"));
        QVERIFY(driven.figures().startsWith("167 µs"));
        QVERIFY(!driven.charts().chartData().empty());

        driven.press(Qt::Key_Escape);
        QCOMPARE(driven.names().size(), 10);
        QCOMPARE(driven.selectedNames(), QStringList{"branchy"});
    }

    void opensAKernelIntoItsLaunchesByKeyboard() {
        DrivenWindow driven({writeRun("tree.rafter", {{"k", 1000}, {"j", 500}, {"k", 3000}})});
        driven.click("k");
        driven.press(Qt::Key_Right);
        QCOMPARE(driven.names(), QStringList({"k", "Launch #2", "Launch #0", "j"}));
        driven.press(Qt::Key_Down);
        QCOMPARE(driven.selectedNames(), QStringList{"Launch #2"});
        driven.press(Qt::Key_Left);
        driven.press(Qt::Key_Left);
        QCOMPARE(driven.names(), QStringList({"k", "j"}));
        driven.press(Qt::Key_3, Qt::ControlModifier);
        QCOMPARE(DrivenWindow::texts(driven.table(), "Time"),
                 QStringList({"3.00 µs", "1.00 µs", "500 ns"}));
        driven.clickHeading(driven.table(), "Kernel");
        QCOMPARE(driven.names(), QStringList({"j", "k", "k"}));
    }

    void summarisesLargeGroupsOnAWorker() {
        DrivenWindow driven({writeRun("large.rafter", {250'000, {"k", 2000}})});
        QTRY_COMPARE(driven.cell("k", "Time"), "500 ms");
        QCOMPARE(driven.cell("k", "Calls"), "250,000");
        QVERIFY(driven.table().columnWidth(1) >
                driven.table().fontMetrics().horizontalAdvance("250,000"));
    }

    void groupsAndFiltersByRange() {
        DrivenWindow driven({sample("transformer-train.sqlite")});
        QVERIFY(driven.figures().contains("GPU busy"));
        QVERIFY(driven.figures().contains("matmul"));
        driven.press(Qt::Key_5, Qt::ControlModifier);
        QCOMPARE(driven.cell("backward", "Calls"), "411");
        QCOMPARE(driven.cell("backward", "Time"), "27.4 ms");
        driven.click("backward");
        driven.trigger("Show Only This");
        QVERIFY(driven.figures().contains(
            QRegularExpression("^27.4 ms of 45.3 ms\n(.*\n)*411 launches")));
        driven.press(Qt::Key_4, Qt::ControlModifier);
        QCOMPARE(driven.names().front(), "matmul");
    }

    void groupsByModuleAndByShapeWithMarkedEstimates() {
        DrivenWindow driven({sample("slow-input.json.zst")});
        driven.trigger("Module");
        QVERIFY(driven.names().contains("Linear"));
        driven.trigger("Shape");
        driven.clickHeading(driven.table(), "Arithmetic rate");
        QVERIFY(DrivenWindow::texts(driven.table(), "Arithmetic rate").front().startsWith("≈ "));
        QCOMPARE(DrivenWindow::columnOf(driven.table(), "Limiter"), -1);
    }

    void dropsAnOrderWhoseColumnIsGone() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.press(Qt::Key_5, Qt::ControlModifier);
        driven.clickHeading(driven.table(), "Of parent");
        driven.compareWith(sample("kernels-after.ncu-repz"));
        QCOMPARE(driven.names().front(), "resample_kernel");
        driven.clickHeading(driven.table(), "Why");
        driven.trigger("End Comparison");
        QCOMPARE(driven.table().horizontalHeader()->sortIndicatorSection(),
                 DrivenWindow::columnOf(driven.table(), "Time"));
    }

    void givesTheNamesAllRoomThatOtherCellsDoNotNeed() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        const auto& table = driven.table();
        QCOMPARE(table.columnWidth(DrivenWindow::columnOf(table, "Bound")),
                 table.fontMetrics().horizontalAdvance("Tensor cores") + 2 * cellPadding);
        QCOMPARE(table.horizontalHeader()->length(), table.viewport()->width());
    }

    void filtersByOperatorAndCategory() {
        DrivenWindow driven({sample("unet3d.pt.trace.json.gz")});
        driven.choose("category", "layout");
        QCOMPARE(DrivenWindow::texts(driven.table(), "Category").count("layout"),
                 driven.names().size());
        QVERIFY(driven.names().join(' ').contains("nchwToNhwc"));
        driven.trigger("Clear Filters");
        driven.choose("operator", "aten::cudnn_convolution");
        driven.press(Qt::Key_6, Qt::ControlModifier);
        QCOMPARE(driven.names(), QStringList{"aten::cudnn_convolution"});
    }

    void showsTheOtherTablesOfACaptureWithNoKernels() {
        ProfileBuilder builder;
        builder.profile().apiTotals = {{"cudaMalloc", 4, 1000}, {"cudaMemcpy", 2, 3000}};
        builder.profile().transfers = {
            {.kind = TransferKind::HostToDevice, .durationNs = 1000, .bytes = 20'000}};
        builder.warn("no_kernels", "Kernels were not traced.");
        const auto bytes = toRafterFile(std::move(builder).finish());
        DrivenWindow driven({fromPath(writeScratch("no-kernels.rafter", *bytes))});
        auto& calls = driven.find<CellView>("API calls");
        QVERIFY(calls.isVisible());
        QCOMPARE(DrivenWindow::texts(calls), QStringList({"cudaMemcpy", "cudaMalloc"}));
        QCOMPARE(DrivenWindow::cell(calls, "cudaMemcpy", "Share"), "75.0 %");
        driven.clickHeading(calls, "Mean");
        QCOMPARE(DrivenWindow::texts(calls, "Mean"), QStringList({"250 ns", "1.50 µs"}));
        QCOMPARE(DrivenWindow::cell(driven.find<CellView>("Copies"), "Host to device", "Bandwidth"),
                 "20.0 GB/s");
        QVERIFY(driven.findings().contains("Kernels were not traced."));

        driven.trigger("Select All");
        QCOMPARE(calls.selectionModel()->selectedRows().size(), 2);
        driven.trigger("Table as CSV…");
        driven.answerFileDialog(scratch("calls.csv"));
        QVERIFY(
            toQString(readFile(scratchPath("calls.csv"))).contains("cudaMalloc,4,1000,25,250,,"));
    }

    void dropsTheColumnsThatASummaryCannotFill() {
        DrivenWindow driven({fromPath(writeScratch(
            "summary.csv", "kernel_name,gpu_time_duration_ns,occupancy_pct_mean\nk,5000,40\n"))});
        QCOMPARE(driven.cell("k", "Time"), "5.00 µs");
        driven.trigger("Columns…");
        const auto& offered = *driven.find<ColumnChooser>().findChild<QTreeWidget*>();
        QCOMPARE(offered.findItems("Time", Qt::MatchRecursive).size(), 1);
        for (const auto* title : {"Calls", "Bound", "Mean", "Limiter"}) {
            QCOMPARE(DrivenWindow::columnOf(driven.table(), title), -1);
            QVERIFY2(offered.findItems(title, Qt::MatchRecursive).isEmpty(), title);
        }
    }

    void addsARawCounterAsAColumn() {
        const QString counter = "launch__registers_per_thread";
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.trigger("Columns…");
        auto& chooser = driven.find<ColumnChooser>();
        chooser.findChild<QLineEdit*>()->setText(counter);
        auto* item = *QTreeWidgetItemIterator(chooser.findChild<QTreeWidget*>(),
                                              QTreeWidgetItemIterator::NotHidden |
                                                  QTreeWidgetItemIterator::NoChildren);
        QCOMPARE(item->text(0), counter);
        item->setCheckState(0, Qt::Checked);
        driven.accept(chooser);
        QVERIFY(driven.table().columnViewportPosition(DrivenWindow::columnOf(
                    driven.table(), counter)) < driven.table().viewport()->width());
        driven.clickHeading(driven.table(), counter);
        QVERIFY(driven.names().front().startsWith("nvjet"));
        QCOMPARE(driven.cell(driven.names().front(), counter), "168 register/thread");
    }

    void selectsWhatAChartPicks() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        const auto pick = [&](const std::string& label, Qt::KeyboardModifiers modifiers) {
            const auto& items = driven.charts().chartData().items;
            const auto item = std::ranges::find(items, label, &ChartItem::label) - items.begin();
            auto& view = driven.find<ChartView>();
            QTest::mouseClick(&view, Qt::LeftButton, modifiers,
                              view.figure().targetOf(item)->box.center().toPoint());
            driven.settle();
            return driven.selectedNames();
        };
        QCOMPARE(pick("gather_rows", {}), QStringList{"gather_rows"});
        QCOMPARE(pick("branchy", Qt::ControlModifier), QStringList({"branchy", "gather_rows"}));
        QCOMPARE(pick("gather_rows", Qt::ControlModifier), QStringList{"branchy"});
    }

    void keepsNamesAsText() {
        DrivenWindow driven(
            {writeRun("names.rafter", {{"<b>x</b>", 3000}, {"a|b", 2000}, {"=cmd()", 1000}})});
        const auto tooltip = driven.table().model()->index(0, 0).data(Qt::ToolTipRole).toString();
        QTextDocument rendered;
        rendered.setHtml(tooltip);
        QCOMPARE(rendered.toPlainText().trimmed(), "<b>x</b>");
        driven.clickRow(0);
        QVERIFY(driven.findings().contains("<b>x</b>"));

        driven.press(Qt::Key_A, Qt::ControlModifier);
        driven.press(Qt::Key_C, Qt::ControlModifier);
        const auto lines = QApplication::clipboard()->text().split('\n');
        QVERIFY(lines[0].startsWith("Kernel\tCalls\tTime\t"));
        QVERIFY(lines[2].startsWith("a|b\t1\t2.00 µs\t"));
        QVERIFY(lines[3].startsWith("'=cmd"));
        driven.press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(QApplication::clipboard()->text().contains("a\\|b"));

        driven.trigger("Table as CSV…");
        driven.answerFileDialog(scratch("table.csv"));
        const auto csv = toQString(readFile(scratchPath("table.csv"))).split('\n');
        QVERIFY(csv[0].startsWith("name,launches,duration_ns,time_share_pct,"));
        QVERIFY(csv[1].startsWith("<b>x</b>,1,3000,50,"));
        QVERIFY(csv[3].startsWith("'=cmd(),1,1000,"));
    }
};

QTEST_MAIN(KernelTableTest)
#include "KernelTableTest.moc"
