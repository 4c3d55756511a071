#include "tests/ui/charts/ChartInputs.h"
#include "ui/charts/draw/Lettering.h"
#include "ui/charts/export/ChartFiles.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;

namespace {

const Bubble& bubbleOf(const ChartData& data, const QString& kernel, bool baseline = false) {
    const auto& bubbles = std::get<BubblePlot>(data.plot).bubbles;
    const auto found = std::ranges::find_if(bubbles, [&](const Bubble& bubble) {
        return bubble.item == itemNamed(data, kernel) && bubble.baseline == baseline;
    });
    return bubbles.at(found - bubbles.begin());
}

const BarRow& rowOf(const ChartData& data, const QString& name) {
    return std::get<BarPlot>(data.plot).rows.at(itemNamed(data, name));
}

QStringList guidesOf(const ChartData& data) {
    QStringList labels;
    for (const auto& guide : std::get<BubblePlot>(data.plot).guides) {
        labels.push_back(QString::fromStdString(guide.label));
    }
    return labels;
}

ChartData rangesOf(ProfileBuilder&& builder) {
    auto input = inputOf(runOf(std::move(builder)));
    input.options.breakdown = GroupBy::Range;
    return chartOf("breakdown", input);
}

double lengthOf(const Bar& bar) {
    double length = 0;
    for (const auto& segment : bar.segments) {
        length += segment.value;
    }
    return length;
}

} // namespace

#define VERIFY_NEAR(actual, expected) QVERIFY(isNear(actual, expected, 0.005))

// Expected values are those of `ncu --import --page raw` and `nsys stats` for the samples.
class ChartDataTest : public QObject {
    Q_OBJECT

private slots:
    void placesBubbles_data() {
        QTest::addColumn<QString>("chart");
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<QPointF>("at");
        // 2 x 4096^3 operations in 156,576 ns, at 1.144 TB/s.
        QTest::newRow("GEMM on the roofline") << "roofline" << "nvjet" << QPointF(767.0, 877.8);
        QTest::newRow("utilization") << "utilization" << "nvjet" << QPointF(1144.4, 94.47);
        QTest::newRow("cache") << "cache" << "stream_triad" << QPointF(90.48, 34.02);
        QTest::newRow("registers") << "registers" << "nvjet" << QPointF(168, 14.64);
        QTest::newRow("scatter") << "scatter" << "transpose_tile" << QPointF(82.82, 10.37);
    }

    void placesBubbles() {
        QFETCH(QString, chart);
        QFETCH(QString, kernel);
        QFETCH(QPointF, at);
        const auto bubble = bubbleOf(chartOf(chart, namedInput("kernels")), kernel);
        QVERIFY(!bubble.margin);
        VERIFY_NEAR(bubble.at.x(), at.x());
        VERIFY_NEAR(bubble.at.y(), at.y());
    }

    void tiesEachKernelToItsOwnRoof_data() {
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<double>("pctOfRoof");
        QTest::newRow("DRAM") << "stream_triad" << 90.48;
        QTest::newRow("tensor cores") << "nvjet" << 89.59;
        QTest::newRow("FP64") << "fma_chain<double>" << 93.96;
    }

    void tiesEachKernelToItsOwnRoof() {
        QFETCH(QString, kernel);
        QFETCH(double, pctOfRoof);
        const auto bubble = bubbleOf(chartOf("roofline", namedInput("kernels")), kernel);
        VERIFY_NEAR(100 * bubble.at.y() / bubble.roofY.value(), pctOfRoof);
    }

    void parksKernelsWithoutFlops() {
        const auto data = chartOf("roofline", namedInput("kernels"));
        const auto& plot = std::get<BubblePlot>(data.plot);
        QCOMPARE(plot.bubbles.size(), 10U);
        const auto& bubble = bubbleOf(data, "gather_rows");
        QCOMPARE(plot.margins.at(bubble.margin.value()).title, "No FLOPs");
        VERIFY_NEAR(bubble.at.y(), 2982.0);
    }

    void saysWhereRoofsComeFrom() {
        auto input = namedInput("kernels");
        const auto captured = chartOf("roofline", input);
        QVERIFY(guidesOf(captured).contains("DRAM 3.35 TB/s"));
        QVERIFY(guidesOf(captured).contains("Tensor FP16/BF16 980 TFLOP/s"));
        QVERIFY(captionOf(captured).contains("capture's clocks"));

        input.options.peaks.ceilings = measuredCeilings(*input.run).value();
        const auto measured = chartOf("roofline", input);
        QVERIFY(guidesOf(measured).contains("DRAM 3.03 TB/s"));
        QVERIFY(captionOf(measured).contains("ceilings"));

        input.options.peaks = {2e12, 500e12};
        const auto custom = chartOf("roofline", input);
        QCOMPARE(guidesOf(custom), QStringList({"DRAM 2.00 TB/s", "Custom peak 500 TFLOP/s"}));
        QCOMPARE(bubbleOf(custom, "branchy").roofY, 500);
        QVERIFY(!captionOf(custom).contains("capture's clocks"));
    }

    void gpuModelsShareTheRoofsThatAgree() {
        const auto input =
            inputOf(namedRun("kernels-before.ncu-repz"), namedRun("kernels-before-h200.ncu-repz"));
        const auto guides = guidesOf(chartOf("roofline", input));
        QCOMPARE(guides.filter("FP64").size(), 1);
        QCOMPARE(guides.filter("DRAM").size(), 2);
        QCOMPARE(guides.filter("H200"), QStringList{"DRAM 4.81 TB/s, H200"});
    }

    void drawsEveryMemoryLevel() {
        auto input = namedInput("kernels");
        for (const auto level : {MemoryLevel::L2, MemoryLevel::L1, MemoryLevel::Shared}) {
            input.options.level = level;
            const auto data = chartOf("roofline", input);
            const auto name = std::string(info(level).label);
            QVERIFY(guidesOf(data).front().toStdString().starts_with(name));
            QCOMPARE(std::get<BubblePlot>(data.plot).bubbles.size(), 10U);
        }
    }

    void parksKernelsWithoutTraffic() {
        ProfileBuilder builder;
        auto& counters = builder.profile().counters;
        counters.addColumn("smsp__sass_thread_inst_executed_op_ffma_pred_on.sum");
        counters.addColumn("smsp__sass_thread_inst_executed_op_fadd_pred_on.sum");
        counters.addColumn("smsp__sass_thread_inst_executed_op_fmul_pred_on.sum");
        counters.addColumn("dram__bytes.sum");
        builder.profile().launches.append({.kernel = builder.kernel("in_cache"),
                                           .durationNs = 1000,
                                           .counterRow = counters.addRow({1e6, 0, 0, 0})});
        const auto data = chartOf("roofline", inputOf(runOf(std::move(builder))));
        const auto& bubble = bubbleOf(data, "in_cache");
        QCOMPARE(std::get<BubblePlot>(data.plot).margins.at(bubble.margin.value()).title,
                 "No DRAM traffic");
        VERIFY_NEAR(bubble.at.y(), 2.0);
    }

    void sizesBars_data() {
        QTest::addColumn<QString>("chart");
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<QList<double>>("firstSegments");
        QTest::addColumn<QString>("note");
        QTest::newRow("occupancy")
            << "occupancy" << "scale_staged" << QList{20.84} << "21 of 25 % · shared memory";
        QTest::newRow("speed of light")
            << "speed-of-light" << "gather_rows" << QList{6.33, 88.99} << "6 / 89 % · DRAM";
        QTest::newRow("breakdown")
            << "breakdown" << "matmul" << QList{156.576} << "157 µs · 12.0 %";
    }

    void sizesBars() {
        QFETCH(QString, chart);
        QFETCH(QString, kernel);
        QFETCH(QList<double>, firstSegments);
        QFETCH(QString, note);
        const auto row = rowOf(chartOf(chart, namedInput("kernels")), kernel);
        QCOMPARE(std::ssize(row.bars), firstSegments.size());
        for (std::size_t index = 0; index < row.bars.size(); ++index) {
            VERIFY_NEAR(row.bars[index].segments.at(0).value, firstSegments[index]);
        }
        QCOMPARE(QString::fromStdString(row.notes.at(0)), note);
    }

    void stacksStallsAsSharesOrCycles() {
        auto input = namedInput("kernels");
        const auto shares = chartOf("stalls", input);
        for (const auto& row : std::get<BarPlot>(shares.plot).rows) {
            VERIFY_NEAR(lengthOf(row.bars.at(0)), 100.0);
        }
        input.options.stalls = StallScale::Cycles;
        const auto first =
            rowOf(chartOf("stalls", input), "stream_triad").bars.at(0).segments.at(0);
        VERIFY_NEAR(first.value, 267.35);
        QVERIFY(first.tooltip.find("long_scoreboard") != std::string::npos);
    }

    void nestsRanges() {
        auto input = namedInput("trace");
        input.options.breakdown = GroupBy::Range;
        const auto data = chartOf("breakdown", input);
        VERIFY_NEAR(lengthOf(rowOf(data, "backward").bars.at(0)), 27.36);
        QCOMPARE(data.items.at(itemNamed(data, "backward")).entries.size(), 411U);
        QCOMPARE(rowOf(data, "attention").depth, 1);
        QCOMPARE(rowOf(data, "softmax").depth, 2);
    }

    void leavesAnUntimedRangeWithoutNumbers() {
        ProfileBuilder builder;
        const auto kernel = builder.kernel("step");
        builder.profile().launches.append({.kernel = kernel, .durationNs = 1000});
        builder.profile().launches.append(
            {.kernel = kernel, .range = builder.range(none, "untimed")});
        const auto data = rangesOf(std::move(builder));
        const auto column =
            std::ranges::find(data.table.columns, "matmul_ns") - data.table.columns.begin();
        const auto matmulNs = [&](const QString& range) {
            return std::get<std::optional<double>>(
                data.table.rows.at(itemNamed(data, range)).at(column));
        };
        QCOMPARE(matmulNs("(no range)"), 0);
        QVERIFY(!matmulNs("untimed"));
    }

    void shortensLongNamesExceptInTheNumbers() {
        const std::string name(4000, 'r');
        ProfileBuilder builder;
        builder.profile().launches.append(
            {.kernel = builder.kernel("step"),
             .durationNs = 1000,
             .range = builder.range(builder.range(none, name), name)});
        const auto data = rangesOf(std::move(builder));
        QCOMPARE(data.items.size(), 2U);
        for (const auto& row : std::get<BarPlot>(data.plot).rows) {
            QVERIFY(data.items[row.item].label.size() < 300);
            QVERIFY(row.bars.at(0).tooltip.size() < 400);
        }
        QCOMPARE(std::get<std::string>(data.table.rows.back().at(1)), name + '/' + name);
    }

    void plotsRawCounters() {
        auto input = namedInput("kernels");
        input.options.scatterX = "smsp__inst_executed.sum";
        input.options.scatterY = "duration_ns";
        const auto data = chartOf("scatter", input);
        const auto& plot = std::get<BubblePlot>(data.plot);
        QCOMPARE(plot.x.title, "smsp__inst_executed.sum (millions of inst)");
        QCOMPARE(plot.y.title, "Time (µs)");
        QCOMPARE(bubbleOf(data, "branchy").at, QPointF(148.414464, 144.96));
    }

    void comparesTwoRuns() {
        const auto input = namedInput("compared");
        QVERIFY(buildAllCharts(input).charts.size() >= 10);
        const auto roofline = chartOf("roofline", input);
        const auto before = bubbleOf(roofline, "resample", true).durationNs.value();
        QCOMPARE(before, 330688);
        VERIFY_NEAR(before / bubbleOf(roofline, "resample").durationNs.value(), 11.8);
        const auto row = rowOf(chartOf("occupancy", input), "scale_staged");
        QCOMPARE(row.bars.size(), 2U);
        QVERIFY(row.notes[0].starts_with("A") && row.notes[1].starts_with("B"));
        VERIFY_NEAR(lengthOf(row.bars[0]), 25.0);
        QVERIFY(lengthOf(row.bars[1]) > 50);
    }

    void changesAddUpToTheWhole() {
        auto input = namedInput("compared");
        input.top = 3;
        const auto data = chartOf("changes", input);
        const auto& rows = std::get<BarPlot>(data.plot).rows;
        QCOMPARE(data.items.at(0).label, "resample_kernel");
        QCOMPARE(data.items.at(1).label, "branchy");
        QCOMPARE(rows.size(), 4U);
        double sum = 0;
        for (const auto& row : rows) {
            sum += lengthOf(row.bars.at(0));
        }
        VERIFY_NEAR(sum * 1000, input.comparison->otherNs - input.comparison->baseNs);
    }

    void takesTheAuthorsEdits() {
        auto input = namedInput("kernels");
        input.edits = {.title = "",
                       .caption = "Mine",
                       .runLabels = {"Ours"},
                       .names = {{"branchy", "Branches"}},
                       .hidden = {"resample_kernel"}};
        const auto data = chartOf("stalls", input);
        QCOMPARE(data.title, "");
        QCOMPARE(captionOf(data), "Mine");
        QVERIFY(data.subtitle.starts_with("Ours"));
        QVERIFY(itemNamed(data, "Branches") < data.items.size());
        QCOMPARE(itemNamed(data, "resample"), data.items.size());
        input.edits.caption.reset();
        QVERIFY(captionOf(chartOf("stalls", input)).contains("Left out: 1 kernel"));
    }

    void showsWhatAKernelHasAndMarksEstimates() {
        ProfileBuilder builder;
        auto& counters = builder.profile().counters;
        for (const auto* id :
             {"dram_bytes_per_s", "tensor_elapsed_pct", "compute_pct", "memory_pct"}) {
            counters.addColumn(id);
        }
        const auto add = [&](const std::string& name, const std::vector<double>& values) {
            builder.profile().launches.append({.kernel = builder.distinctKernel(name),
                                               .durationNs = 1e6,
                                               .counterRow = counters.addRow(values)});
        };
        add("whole", {1e12, 40, 50, 60});
        add("partial", {2e12, missing, missing, 70});
        const auto input = inputOf(runOf(std::move(builder)));

        const auto data = chartOf("utilization", input);
        const auto& partial = bubbleOf(data, "partial");
        QCOMPARE(std::get<BubblePlot>(data.plot).margins.at(partial.margin.value()).title,
                 "Tensor cores active unknown");
        QCOMPARE(partial.at.y(), 2000);
        QVERIFY(!partial.estimated && bubbleOf(data, "whole").estimated);
        QVERIFY(bubbleOf(data, "whole").tooltip.find("(estimated)") != std::string::npos);
        QVERIFY(
            rowOf(chartOf("speed-of-light", input), "partial").notes.at(0).starts_with("? / 70 %"));
    }

    void marksWhatOneRunLacks() {
        const auto input = inputOf(summaryRun({"kept", "dropped"}), summaryRun({"kept"}));
        const auto row = rowOf(chartOf("stalls", input), "dropped");
        QVERIFY(!row.bars.at(0).segments.empty());
        QVERIFY(row.bars.at(1).segments.empty());
        QVERIFY(row.notes.at(1).ends_with("absent"));
    }

    void givesWayToUtilization() {
        const auto data = chartOf("roofline", namedInput("summary"));
        QCOMPARE(data.id, "utilization");
        QVERIFY(captionOf(data).contains("no counts of floating-point operations"));
    }

    void saysWhatIsLacking_data() {
        QTest::addColumn<QString>("chart");
        QTest::addColumn<QString>("lacking");
        QTest::newRow("roofline") << "roofline" << "flop_per_s";
        QTest::newRow("utilization") << "utilization" << "tensor_active_pct";
        QTest::newRow("stalls") << "stalls" << "stall reasons";
        QTest::newRow("speed of light") << "speed-of-light" << "compute_pct";
        QTest::newRow("cache") << "cache" << "l2_hit_pct";
    }

    void saysWhatIsLacking() {
        QFETCH(QString, chart);
        QFETCH(QString, lacking);
        const auto data = chartOf(chart, namedInput("trace"));
        QVERIFY(data.empty());
        QVERIFY(captionOf(data).contains(lacking));
        QVERIFY(captionOf(data).contains("rafter record"));
    }

    void accountsForThousandsOfKernels() {
        const auto input = namedInput("crowd");
        const auto bars = chartOf("stalls", input);
        QCOMPARE(bars.items.size(), 21U);
        QCOMPARE(bars.items.back().entries.size(), 4980U);
        QVERIFY(captionOf(chartOf("utilization", input)).contains("150 kernels of 5"));
    }
};

QTEST_GUILESS_MAIN(ChartDataTest)
#include "ChartDataTest.moc"
