#include "model/analysis/Overview.h"
#include "model/analysis/Summary.h"
#include "model/analysis/timeline/ShapeModel.h"
#include "tests/support/MadeTrace.h"
#include "tests/support/TestRuns.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;

namespace {

Steps stepsOf(const RunPtr& run) {
    return overviewOf(*run, allEntries(*run)).steps;
}

Argument tensor(std::vector<std::int64_t> dims) {
    return {"c10::BFloat16", std::move(dims)};
}

Argument scalar(std::string value) {
    return {.type = "Scalar", .value = std::move(value)};
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private slots:
    void idleTimeSplitsAtTheLaunchCall() {
        const auto run = MadeTrace()
                             .kernel("a", 0, 10, 10)
                             .event("cpu_op", "aten::nonzero", 15, 400)
                             .kernel("b", 520, 525, 10)
                             .run();
        const auto& activity = *run->activity();
        QCOMPARE(activity.hostLateNs, 500'000);
        QCOMPARE(activity.inLaunchNs, 2'000);
        QCOMPARE(activity.queuedNs, 3'000);
        QCOMPARE(activity.shortGapsNs, 0);
        QCOMPARE(activity.blame.at(0).name, "aten::nonzero");
        QCOMPARE(activity.blame.at(0).durationNs, 395'000);
    }

    void aWindowCutsWorkAndGaps() {
        const auto run = MadeTrace().kernel("a", 0, 10, 10).kernel("b", 100, 110, 10).run();
        const Filter filter{.window = Interval{1'015'000, 1'050'000}};
        const auto entries = selectEntries(*run, filter).value();
        const auto overview = overviewOf(*run, entries, filter);
        QCOMPARE(entries.size(), 1U);
        QCOMPARE(overview.activity->busyNs, 5'000);
        QCOMPARE(overview.activity->idleNs(), 30'000);
        QVERIFY(overview.activityFollowsFilter);
        QVERIFY(apiTotals(run->profile(), filter.scope()).empty());
    }

    void aKernelThatStartsEarlyAddsOnlyItsEnd() {
        const auto run = MadeTrace().kernel("a", 0, 10, 100).kernel("b", 3, 20, 95).run();
        QCOMPARE(run->addedNs(entriesOf(*run, "b")), 5'000);
    }

    /// The figures come from a Python script over the same file.
    void aStepIsAsLongAsItsGpuWorkWhenTheHostRunsAhead() {
        const auto steps = stepsOf(namedRun("healthy.json.zst"));
        QCOMPARE(steps.all.size(), 4U);
        QVERIFY(
            std::ranges::all_of(steps.all, [](const Step& step) { return step.launches == 180; }));
        QVERIFY(isNear(steps.stepNs, 70.12e6, 0.001));
    }

    void aRepeatedRangeMarksStepsAndTheirOutlier() {
        MadeTrace trace;
        for (int step = 0; step < 6; ++step) {
            trace.range("round " + std::to_string(step), 1000 * step, 900)
                .kernel("a", 1000 * step + 1, 1000 * step + 5, step == 3 ? 800 : 500);
        }
        const auto steps = stepsOf(trace.run());
        QCOMPARE(std::ranges::count(steps.all, true, &Step::isOutlier), 1);
        QVERIFY(steps.all.at(3).isOutlier);
    }

    void aStepKeepsItsTimesUnderAFilterAndCountsTheWaitBeforeIt() {
        MadeTrace trace;
        for (int step = 0; step < 4; ++step) {
            trace.range("step " + std::to_string(step), 1000 * step, 900)
                .kernel(step == 1 ? "rare" : "a", 1000 * step + 1, 1000 * step + 5, 100)
                .kernel("b", 1000 * step + 4, 1000 * step + 105, 300);
        }
        const auto run = trace.run();
        const auto steps =
            describeSteps(run->profile(), run->work(), run->stepIndex(), entriesOf(*run, "rare"));
        QCOMPARE(steps.all.size(), 1U);
        QCOMPARE(steps.all[0].kernelNs, 100'000);
        QCOMPARE(steps.all[0].idleNs, 600'000);
        QVERIFY(isNear(steps.stepNs, 1e6));
    }

    void phasesAreNoStepsUnlessChosen() {
        MadeTrace trace;
        for (int phase = 0; phase < 6; ++phase) {
            trace.range(phase % 2 == 0 ? "forward" : "backward", 100 * phase, 90)
                .kernel("a", 100 * phase + 1, 100 * phase + 5, 50);
        }
        auto profile = trace.run()->profile();
        QVERIFY(findSteps(profile).names.empty());
        QVERIFY(!chooseSteps(profile, "sideways"));
        QVERIFY(chooseSteps(profile, "^forward"));
        QCOMPARE(findSteps(profile).names.size(), 3U);
    }

    void backwardWorkBelongsToItsForwardsModule() {
        MadeTrace trace;
        trace.event("python_function", "/home/me/net.py(7): forward", 0, 50)
            .event("python_function", "nn.Module: Linear_3", 1, 40);
        trace.event("cpu_op", "aten::mm", 2, 20, "'Sequence number':4").kernel("a", 5, 10, 1);
        trace.event("cpu_op", "MmBackward0", 100, 20, "'Sequence number':4", 2)
            .kernel("b", 105, 110, 1, {}, 2);
        const auto run = trace.run();
        for (const auto& [by, name] :
             {std::pair(GroupBy::Module, "Linear"), {GroupBy::Function, "net.py(7): forward"}}) {
            const auto row = summarise(*run, groupEntries(*run, allEntries(*run), by), 0);
            QCOMPARE(row.name, name);
            QCOMPARE(row.launches, 2U);
        }
    }

    void workFollowsFromShapes() {
        QCOMPARE(modelWork("aten::mm", std::array{tensor({8, 4}), tensor({4, 2})})->flops,
                 2 * 8 * 4 * 2);
        QCOMPARE(modelWork("aten::bmm", std::array{tensor({3, 8, 4}), tensor({3, 4, 2})})->bytes,
                 3 * 2 * (32 + 8 + 16));
        QCOMPARE(
            modelWork("aten::add", std::array{tensor({8, 1}), tensor({4}), scalar("1")})->bytes,
            2 * (8 + 4 + 32));
        const auto heads = tensor({2, 3, 16, 8});
        QCOMPARE(modelWork("aten::_scaled_dot_product_flash_attention",
                           std::array{heads, heads, heads, scalar("0."), scalar("True")})
                     ->flops,
                 2 * 3 * 16 * 16 * 16);
        const std::array convolution{
            tensor({4, 3, 224, 224}), tensor({768, 3, 16, 16}), Argument(),
            scalar("[16, 16]"),       scalar("[0, 0]"),         scalar("[1, 1]"),
            scalar("False"),          scalar("[0, 0]"),         scalar("1")};
        QCOMPARE(modelWork("aten::convolution", convolution)->flops, 924'844'032);
        QVERIFY(!modelWork("aten::mm", std::array{tensor({8, 4}), tensor({5, 2})}));
    }

    void modelledRatesAreEstimates() {
        const auto run =
            MadeTrace()
                .event("cpu_op", "aten::mm", 0, 20,
                       "'Input Dims':[[100,100],[100,100]],'Input type':['float','float']")
                .kernel("a", 5, 10, 2)
                .kernel("b", 30, 40, 6)
                .run();
        const auto row = summarise(*run, groupEntries(*run, allEntries(*run), GroupBy::Shape), 1);
        QVERIFY(isNear(row.metrics[Metric::FlopPerS], 1e12));
        QVERIFY(row.metrics.isEstimate(Metric::FlopPerS));
        QCOMPARE(modelledPct(*run, allEntries(*run)), 25);
    }
};

QTEST_APPLESS_MAIN(TimelineTest)
#include "TimelineTest.moc"
