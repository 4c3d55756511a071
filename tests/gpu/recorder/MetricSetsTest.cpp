#include "gpu/recorder/cli/Machine.h"
#include "gpu/recorder/metrics/CounterPlan.h"
#include "gpu/recorder/metrics/TurnPlan.h"
#include "model/profile/metrics/Catalogue.h"

#include <QTest>

using namespace rafter;
using namespace rafter::recorder;

namespace {

Result<CounterPlan> plan(const std::string& chipName, const MetricRequest& request) {
    return thisMachine({}).openChip(chipName).and_then(
        [&](const auto& chip) { return planCounters(request, *chip); });
}

bool has(const CounterPlan& plan, const std::string& counter) {
    return std::ranges::find(plan.metrics, counter) != plan.metrics.end();
}

/// The catalogue's recorded metrics for which the plan has no counter.
QStringList uncovered(const CounterPlan& plan) {
    const auto anyOf = [&](const std::vector<std::string>& names) {
        return std::ranges::any_of(names, [&](const auto& name) { return has(plan, name); });
    };
    QStringList ids;
    for (const auto& metric : catalogue()) {
        const bool wanted = metric.recorded != Recorded::Never && metric.recorded != Recorded::Full;
        const bool named = !metric.counters.empty() || !metric.inputs.empty();
        if (wanted && named && !anyOf(metric.counters) &&
            std::ranges::none_of(metric.inputs, anyOf)) {
            ids << QString::fromStdString(metric.id);
        }
    }
    return ids;
}

} // namespace

/// Asks CUPTI's real host API, which needs no GPU.
class MetricSetsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        const auto chip = thisMachine({}).openChip("GH100");
        const auto cause = chip ? "" : QString::fromStdString(chip.error().cause);
        if (cause.contains("without the CUDA toolkit") || cause.contains("was not found") ||
            cause.contains("without an NVIDIA driver")) {
            QSKIP(qPrintable(cause));
        }
    }

    void schedulesEverySet_data() {
        QTest::addColumn<QString>("lacks");
        // Only Hopper has warpgroup multiplies, and Blackwell has no separate constant-miss stall.
        for (const char* chip : {"TU104", "GA100"}) {
            QTest::newRow(chip) << "multiply_pipe_pct stall_gmma_ratio";
        }
        for (const char* chip : {"GA102", "AD102"}) {
            QTest::newRow(chip) << "stall_gmma_ratio";
        }
        QTest::newRow("GH100") << "";
        QTest::newRow("GB100") << "stall_gmma_ratio stall_imc_miss_ratio";
        QTest::newRow("GB202") << "stall_gmma_ratio stall_imc_miss_ratio";
    }

    void schedulesEverySet() {
        if (const auto chip = thisMachine({}).openChip(QTest::currentDataTag());
            !chip && chip.error().cause.starts_with("this CUPTI knows no chip GB")) {
            QSKIP("this CUPTI is older than Blackwell");
        }
        std::map<MetricSet, CounterPlan> plans;
        for (const auto& set : metricSets) {
            const auto planned = plan(QTest::currentDataTag(), {set.set});
            QVERIFY2(planned, planned ? "" : planned.error().message().c_str());
            plans[set.set] = *planned;
        }
        using enum MetricSet;
        QCOMPARE(plans[Time].passes, 0U);
        QVERIFY(plans[Quick].passes > 0);
        // Counters that are added one at a time take 68.
        QVERIFY2(plans[Full].passes <= 40, std::to_string(plans[Full].passes).c_str());
        for (const auto& [inner, outer] : {std::pair{Quick, Memory},
                                           {Quick, Roofline},
                                           {Memory, Default},
                                           {Roofline, Default},
                                           {Default, Full}}) {
            QVERIFY(plans[inner].metrics.size() < plans[outer].metrics.size());
            for (const auto& counter : plans[inner].metrics) {
                QVERIFY2(has(plans[outer], counter), counter.c_str());
            }
        }
        QTEST(uncovered(plans[Default]).join(' '), "lacks");
        QVERIFY(std::ranges::any_of(plans[Roofline].metrics, [](const std::string& name) {
            return name.starts_with("sm__ops_path_tensor") && name.ends_with(".sum");
        }));
    }

    void splitsTheDefaultSetIntoSinglePasses_data() {
        // These counters take several passes, and have no parts.
        QTest::addColumn<QString>("lacks");
        QTest::newRow("GA100") << "l2_bytes_per_s l1_to_l2_bytes";
        QTest::newRow("AD102") << "l1_to_l2_bytes";
        QTest::newRow("GH100") << "";
    }

    void splitsTheDefaultSetIntoSinglePasses() {
        const auto chip = thisMachine({}).openChip(QTest::currentDataTag()).value();
        const auto whole = planCounters({}, *chip).value();
        const auto split = planTurns(whole, *chip);
        CounterValues counted;
        for (const auto& turn : split.turns) {
            QCOMPARE(chip->passesOf(turn), 1U);
            for (const auto& counter : turn) {
                counted[counter] = 1;
            }
            const auto stalls =
                std::ranges::count_if(split.combine(counted), [](const auto& entry) {
                    return entry.first.find("_issue_stalled_") != std::string::npos;
                });
            QVERIFY2(stalls == 0 || stalls >= 17, "the stalls come all or none");
        }
        CounterPlan rotated;
        for (const auto& [name, value] : split.combine(counted)) {
            const auto metric = findMetric(name);
            rotated.metrics.push_back(
                metric && info(*metric).id == name ? info(*metric).counters.at(0) : name);
        }
        auto lost = uncovered(rotated);
        lost.removeIf([&](const QString& id) { return uncovered(whole).contains(id); });
        QTEST(lost.join(' '), "lacks");
        QVERIFY(split.turns.size() <= whole.passes * 3 / 2);
    }

    void readsSparseWorkAndAdasNewTensorCounter() {
        const auto ada = plan("AD102", {}).value();
        QVERIFY(has(ada, "sm__ops_path_tensor_src_fp16_dst_fp32_sparsity_on.sum"));
        QVERIFY(has(ada, "sm__pipe_tensor_cycles_active_v2.avg.pct_of_peak_sustained_active"));
    }

    void takesIdsAndBaseNames() {
        const auto planned =
            plan("GH100", {MetricSet::Time, {"dram_read_bytes", "sm__throughput"}});
        QCOMPARE(planned.value().metrics,
                 (std::vector<std::string>{"gpu__time_duration.sum", "dram__bytes_read.sum",
                                           "sm__throughput.avg.pct_of_peak_sustained_elapsed"}));
    }

    void refusesUnknownNames() {
        QCOMPARE(plan("GH100", {MetricSet::Time, {"dram__bytes_read.total"}}).error().cause,
                 "GH100 has no counter named dram__bytes_read.total");
        QCOMPARE(plan("H100", {}).error().cause, "this CUPTI knows no chip H100");
    }
};

QTEST_GUILESS_MAIN(MetricSetsTest)
#include "MetricSetsTest.moc"
