#include "tests/ui/charts/ChartInputs.h"
#include "ui/charts/draw/Lettering.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;

namespace {

std::vector<Bubble> bubblesOf(const ChartData& data, const QString& label) {
    auto bubbles = std::get<BubblePlot>(data.plot).bubbles;
    std::erase_if(bubbles,
                  [&](const Bubble& bubble) { return bubble.item != itemNamed(data, label); });
    return bubbles;
}

} // namespace

/// The charts of what lies beyond single kernels: operators, steps, ranks and series of runs.
class RunChartsTest : public QObject {
    Q_OBJECT

private slots:
    void placesAProductByItsShapes() {
        const auto data = chartOf("roofline", namedInput("shapes"));
        const auto bubble = bubblesOf(data, "mm [65536,4096] [4096,1024]").at(0);
        const double m = 65536;
        const double k = 4096;
        const double n = 1024;
        QCOMPARE(bubble.at.x(), 2 * m * n * k / (2 * (m * k + k * n + m * n)));
        QVERIFY(bubble.estimated && bubble.at.y() < bubble.roofY.value());
        QVERIFY(data.title.ends_with("modelled") &&
                captionOf(data).contains("% of the kernel time"));
    }

    void addsUpShapesByModule() {
        auto input = inputOf(namedRun("item-sync.json.zst"));
        const auto operations = [&input](GroupBy by) {
            input.by = by;
            input.top = 5000;
            const auto data = chartOf("roofline", input);
            double sum = 0;
            for (const auto& bubble : std::get<BubblePlot>(data.plot).bubbles) {
                sum += bubble.margin ? 0 : bubble.at.y() * bubble.durationNs.value();
            }
            return static_cast<float>(sum);
        };
        const auto byModule = operations(GroupBy::Module);
        QVERIFY(byModule > 0);
        QCOMPARE(byModule, operations(GroupBy::Shape));
    }

    void leavesOutAnOperatorThatTheFilterCuts() {
        auto input = namedInput("shapes");
        const QString backward = "_scaled_dot_product_cudnn_attention_backward";
        QVERIFY(!bubblesOf(chartOf("roofline", input), backward).empty());
        input.entries =
            selectEntries(*input.run, {.excludeRegex = "bprop|flash_bwd_dq_dk_dv"}).value();
        const auto data = chartOf("roofline", input);
        QVERIFY(!bubblesOf(data, "_scaled_dot_product").empty());
        QCOMPARE(itemNamed(data, backward), data.items.size());
    }

    void listsStepsInTheirOrder() {
        auto input = namedInput("job");
        input.options.breakdown = GroupBy::Step;
        const auto data = chartOf("breakdown", input);
        QCOMPARE(data.items.size(), 3U);
        QVERIFY(std::ranges::is_sorted(data.items, {}, &ChartItem::label));
    }

    void saysWhatAGroupingNeeds() {
        auto input = namedInput("kernels");
        input.by = GroupBy::Module;
        QVERIFY(captionOf(chartOf("stalls", input)).contains("with_stack"));
    }

    void splitsEachRanksTime() {
        auto input = namedInput("job");
        const auto data = chartOf("ranks", input);
        const auto& late = std::get<BarPlot>(data.plot).rows.at(2);
        // Three steps, each with 12 ms of compute and 1.495 ms in the all-reduce.
        QCOMPARE(late.bars.at(0).segments.at(0).value, 36);
        QCOMPARE(late.bars.at(0).segments.at(1).value, 4.485);
        QCOMPARE(late.notes.at(0), "straggler");
        input.top = 1;
        QCOMPARE(chartOf("ranks", input).items.at(0).rank, 2U);
    }

    void marksTheRunInWhichAKernelChanged() {
        auto input = namedInput("series");
        input.edits.runLabels = {"Monday", "Tuesday", "Friday"};
        const auto data = chartOf("trend", input);
        const auto fixed = bubblesOf(data, "resample");
        QCOMPARE(fixed.at(0).at, QPointF(0, 330.688));
        QVERIFY(fixed.at(2).radius > fixed.at(1).radius);
        const auto steady = bubblesOf(data, "fma_chain<float>");
        QCOMPARE(steady.at(2).radius, steady.at(1).radius);
        QCOMPARE(std::get<BubblePlot>(data.plot).x.names, input.edits.runLabels);
        QVERIFY(captionOf(chartOf("changes", input)).contains("B (Friday)"));
    }
};

QTEST_MAIN(RunChartsTest)
#include "RunChartsTest.moc"
