#include "model/analysis/findings/Finding.h"
#include "model/base/Ascii.h"
#include "model/query/RunNotes.h"
#include "tests/support/MadeTrace.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;

namespace {

bool finds(const RunPtr& run, std::string_view id) {
    return std::ranges::count(findingsOf(run), id, &Finding::id) > 0;
}

} // namespace

class RunFindingsTest : public QObject {
    Q_OBJECT

private slots:
    /// The times are those of a step with no profiler. Without a fault it takes 71.9 ms.
    void namesTheFaultOfAStep_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<double>("stepMs");
        QTest::addColumn<QString>("place");
        QTest::newRow("slow_input") << "slow-input" << 153.8 << ": step";
        QTest::newRow("host_sync") << "item-sync" << 77.1 << "aten::item in Block";
        QTest::newRow("transfers") << "pageable_copy" << 105.2 << ": step";
        QTest::newRow("allocator") << "empty_cache" << 80.3 << "cudaFree";
        QTest::newRow("misaligned") << "odd_vocabulary" << 116.1 << "16383";
        QTest::newRow("unfused_attention") << "unfused_attention" << 120.6 << "in Attention";
        QTest::newRow("unfused_elementwise") << "eager_norm" << 108.1 << "in EagerNorm";
    }

    void namesTheFaultOfAStep() {
        QFETCH(const QString, file);
        QFETCH(const double, stepMs);
        QFETCH(const QString, place);
        const auto run = namedRun(file.toStdString() + ".json.zst");
        const auto first = findingsOf(run).at(0);
        QCOMPARE(first.id, QTest::currentDataTag());
        QVERIFY2(QString::fromStdString(first.evidence).contains(place), first.evidence.c_str());
        QVERIFY(first.where && first.line);
        const double spanNs = run->activity()->spanNs;
        QVERIFY(isNear(spanNs / (spanNs - *first.savingNs), stepMs / 71.9, 0.2));
    }

    void aTinyBatchIsLaunchOverhead() {
        const auto first = findingsOf(namedRun("tiny_batch.json.zst")).at(0);
        QCOMPARE(first.id, "launch_overhead");
        QVERIFY(!text::holds(first.advice, "item()"));
    }

    void aHealthyStepHasNoLargeFault() {
        const auto run = namedRun("healthy.json.zst");
        for (const auto& finding : findingsOf(run)) {
            QVERIFY2(!isOfWholeRun(finding) && finding.savingNs < run->activity()->spanNs / 10,
                     finding.id.c_str());
        }
    }

    void hiddenWorkAndGraphNodesSaveNothing() {
        for (const std::string name : {"side-stream-hidden", "graph-nodes"}) {
            QVERIFY(!finds(openRun(dataFile("nsys-sqlite/nsys-" + name + ".sqlite")),
                           "launch_overhead"));
        }
        const auto withCopyAt = [](double start) {
            return MadeTrace()
                .kernel("a", 0, 10, 1000)
                .copy("Memcpy HtoD (Pinned -> Device)", 3, start, 500, 1e7, 8)
                .run();
        };
        QVERIFY(!finds(withCopyAt(20), "transfers"));
        QVERIFY(findingsOf(withCopyAt(1010))
                    .at(0)
                    .advice.starts_with("They are from pinned memory already"));
    }

    void hidingAKernelDoesNotJoinItsNeighbours() {
        const auto findsChainOf = [](int passes) {
            MadeTrace trace;
            for (int launch = 1; launch <= 12; ++launch) {
                trace.kernel(launch % (passes + 1) == 0
                                 ? "gemm"
                                 : "at::native::vectorized_elementwise_kernel",
                             100 * launch - 50, 100 * launch, 100);
            }
            const auto run = trace.run();
            const Filter filter{.excludeRegex = "gemm"};
            return std::ranges::count(fixFirst(*run, selectEntries(*run, filter).value(), filter),
                                      "unfused_elementwise", &Finding::id) > 0;
        };
        QVERIFY(!findsChainOf(1));
        QVERIFY(findsChainOf(5));
    }

    void anUnnamedLoaderIsKnownByItsCopy() {
        MadeTrace trace;
        for (int step = 0; step < 4; ++step) {
            const double start = 10'000 * step;
            trace.copy("Memcpy HtoD (Pinned -> Device)", start, start + 5, 10, 1e6)
                .kernel("a", start + 3, start + 15, 3000);
        }
        QCOMPARE(findingsOf(trace.run()).at(0).id, "slow_input");
    }

    void onlyNvidiaGpusAreToldToRecord() {
        const auto adviceOn = [](const Device& device) {
            return notesOf(*makeListing({.run = madeRun({MadeLaunch()}, device)}).value())
                .collectCommand;
        };
        QVERIFY(adviceOn(hopper()).starts_with("rafter record"));
        QVERIFY(adviceOn({"AMD Instinct MI300X"}).empty());
    }

    void unrecordedWorkGetsAWarningAndNoAdvice() {
        const auto run = MadeTrace()
                             .range("ProfilerStep#1", 0, 50)
                             .kernel("a", 0, 5, 10)
                             .kernel("b", 20, 400'000, 10)
                             .run();
        QVERIFY(run->profile().hasWarning("unrecorded_work"));
        QVERIFY(findingsOf(run).empty());
    }
};

QTEST_APPLESS_MAIN(RunFindingsTest)
#include "RunFindingsTest.moc"
