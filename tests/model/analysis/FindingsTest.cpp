#include "model/analysis/Filter.h"
#include "model/analysis/Summary.h"
#include "model/analysis/findings/Finding.h"
#include "model/analysis/metrics/NominalPeaks.h"
#include "model/base/Ascii.h"
#include "model/export/file/ExportFile.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;
using text::holds;

Q_DECLARE_METATYPE(rafter::test::MadeLaunch)

namespace {

using Counters = std::vector<std::pair<std::string, double>>;

std::string idsOf(const std::vector<Finding>& findings) {
    std::string ids;
    for (const auto& finding : findings) {
        ids += (ids.empty() ? "" : " ") + finding.id;
    }
    return ids;
}

std::string runFindings(const RunPtr& run) {
    return idsOf(findingsOf(run));
}

Counters busy(double computePct, double memoryPct, Counters more = {}) {
    more.insert(more.end(), {{"compute_pct", computePct}, {"memory_pct", memoryPct}});
    return more;
}

/// The speed-up that a kernel's first finding promises, over the one that its fix gave.
double estimateOverMeasured(const Run& before, std::string_view name, const Run& after,
                            std::string_view fixedName) {
    const auto entries = entriesOf(before, name);
    const double beforeNs = summarise(before, entries).durationNs.value();
    const auto findings = verdictOf(before, entries).findings;
    return summarise(after, entriesOf(after, fixedName)).durationNs.value() /
           (beforeNs - (findings.empty() ? 0 : findings[0].savingNs.value()));
}

std::string sentenceOf(const RunPtr& run, std::string_view name = {}) {
    return verdictOf(*run, entriesOf(*run, name)).sentence;
}

std::vector<MadeLaunch> spaced(int count, double durationNs, std::int64_t periodNs) {
    std::vector<MadeLaunch> launches(count);
    for (int index = 0; index < count; ++index) {
        launches[index] = {.durationNs = durationNs, .startNs = index * periodNs};
    }
    return launches;
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    // The speed-ups were measured by fixing each kernel.
    void knownBottlenecks_data() {
        QTest::addColumn<QString>("bound");
        QTest::addColumn<QString>("finding");
        QTest::addColumn<double>("speedUp");
        QTest::newRow("stream_triad") << "dram" << "" << 1.0;
        QTest::newRow("fma_chain<float>") << "compute" << "" << 1.0;
        QTest::newRow("fma_chain<double>") << "compute" << "" << 1.0;
        QTest::newRow("nvjet") << "tensor" << "" << 1.0;
        QTest::newRow("gather_rows") << "dram" << "uncoalesced" << 3.7;
        QTest::newRow("transpose_tile") << "l1" << "bank_conflicts" << 2.0;
        QTest::newRow("resample_kernel") << "small_grid" << "small_grid" << 11.8;
        QTest::newRow("voxel_count") << "latency" << "atomics" << 8.2;
        QTest::newRow("scale_staged") << "latency" << "low_occupancy" << 2.9;
        QTest::newRow("branchy") << "compute" << "divergence" << 4.6;
    }
    void knownBottlenecks() {
        QFETCH(QString, bound);
        QFETCH(QString, finding);
        QFETCH(double, speedUp);
        for (const auto* file : {"kernels-before.ncu-repz", "kernels-before-again.ncu-repz",
                                 "kernels-before-h200.ncu-repz", "kernels-before.rafter"}) {
            const auto run = namedRun(file);
            const auto entries = entriesOf(*run, QTest::currentDataTag());
            const auto summary = summarise(*run, entries);
            const auto verdict = verdictOf(*run, entries);
            QCOMPARE(std::string(boundId(summary.bound)), bound.toStdString());
            QCOMPARE(idsOf(verdict.findings), finding.toStdString());
            QCOMPARE(verdict.atRoof, finding.isEmpty());
            QCOMPARE(verdict.collectCommand, "");
            if (!verdict.atRoof) {
                const double estimate =
                    *summary.durationNs / (*summary.durationNs - *verdict.findings[0].savingNs);
                QVERIFY2(estimate > speedUp / 2 && estimate < speedUp * 2, file);
            }
        }
    }

    void fixedKernelsAreClean() {
        for (const auto* file : {"kernels-after.ncu-repz", "kernels-after.rafter",
                                 "planted-after.rafter", "workload-resample-tuned.rafter"}) {
            QCOMPARE(runFindings(namedRun(file)), "");
        }
    }

    void plantedFaults_data() {
        QTest::addColumn<QString>("finding");
        QTest::newRow("readField") << "uncoalesced";
        QTest::newRow("writeColumns") << "uncoalesced";
        QTest::newRow("walkRows") << "uncoalesced";
        QTest::newRow("lookUp") << "bank_conflicts";
        QTest::newRow("fourPaths") << "divergence";
        QTest::newRow("addAll") << "atomics";
        QTest::newRow("chase") << "low_occupancy";
        QTest::newRow("manyValues") << "spills";
        QTest::newRow("strideOver") << "small_grid";
        QTest::newRow("longBlocks") << "tail_wave";
        QTest::newRow("cleanScale") << "";
        QTest::newRow("cleanStencil") << "";
        QTest::newRow("cleanTotal") << "";
    }
    // The kernels of tests/gpu/findings/Planted.cu.
    void plantedFaults() {
        QFETCH(QString, finding);
        const std::string name = QTest::currentDataTag();
        const auto run = namedRun("planted-before.rafter");
        QCOMPARE(idsOf(verdictOf(*run, entriesOf(*run, name)).findings), finding.toStdString());
        const double ratio =
            estimateOverMeasured(*run, name, *namedRun("planted-after.rafter"), name);
        QVERIFY2(ratio > 0.5 && ratio < 2, qPrintable(QString::number(ratio)));
    }

    void everydayFaults_data() {
        QTest::addColumn<QString>("stem");
        QTest::addColumn<QString>("fixedName");
        QTest::addColumn<QString>("finding");
        QTest::addColumn<unsigned>("line");
        const auto everyday = [](const char* name, const char* fixedName, const char* finding,
                                 unsigned line) {
            QTest::newRow(name) << "everyday-%1.ncu-repz" << fixedName << finding << line;
        };
        everyday("product", "product_tiled", "low_reuse", 12);
        everyday("halve", "halve_wide", "narrow_loads", 36);
        everyday("block_sums", "warp_sums", "barriers", 51);
        everyday("row_sums", "row_sums", "imbalance", 67);
        everyday("activation", "activation", "fp64", 73);
        everyday("strided_copy", "row_copy", "integer_math", 83);
        everyday("tone", "tone_cached", "constant_divergence", 98);
        everyday("columns", "columns_tiled", "uncoalesced", 109);
        const auto pair = [](const char* name, const char* finding, unsigned line) {
            QTest::newRow(name) << "pairs-%1.rafter" << name << finding << line;
        };
        pair("blur", "low_reuse", 41);
        pair("applyMatrix", "low_reuse", 61);
        pair("tiles", "low_reuse", 94);
        pair("invert", "narrow_loads", 110);
        pair("rectify", "narrow_loads", 121);
        pair("addOne", "narrow_loads", 134);
        pair("scanRows", "barriers", 164);
        pair("sumSquares", "barriers", 187);
        pair("centre", "barriers", 211);
        pair("iterate", "imbalance", 220);
        pair("clearToo", "imbalance", 227);
        pair("gammaCurve", "fp64", 238);
        pair("relax", "fp64", 245);
        pair("crop", "integer_math", 263);
        pair("ringSum", "integer_math", 273);
    }
    void everydayFaults() {
        QFETCH(QString, stem);
        QFETCH(QString, fixedName);
        QFETCH(QString, finding);
        QFETCH(unsigned, line);
        const std::string name = QTest::currentDataTag();
        const auto before = namedRun(stem.arg("before").toStdString());
        const auto after = namedRun(stem.arg("after").toStdString());
        const auto verdict = verdictOf(*before, entriesOf(*before, name));
        const auto& first = verdict.findings.at(0);
        QCOMPARE(first.id, finding.toStdString());
        QCOMPARE(first.line.value(), line);
        QVERIFY(!verdict.atRoof && !first.observations.empty());
        const double ratio = estimateOverMeasured(*before, name, *after, fixedName.toStdString());
        QVERIFY2(ratio > 0.5 && ratio < 2, qPrintable(QString::number(ratio)));
        QVERIFY(
            !holds(idsOf(verdictOf(*after, entriesOf(*after, fixedName.toStdString())).findings),
                   first.id));

        // A summary has neither code nor counts by opcode.
        QVERIFY(exportRun(*before, allEntries(*before), scratchPath(name + ".csv")));
        const auto summary = openRun(scratchPath(name + ".csv"));
        QCOMPARE(verdictOf(*summary, entriesOf(*summary, name)).findings.at(0).id, first.id);
    }

    // Thirty kernels of PyTorch, cuBLAS, cuDNN, cuFFT and CUB. The three that are named compute an
    // index for each element: a broadcast addition, a pooling and the set-up of a sort.
    void libraryKernelsGetNoEverydayAlarms() {
        const auto run = namedRun("libraries.rafter");
        std::string alarms;
        for (const auto& finding : findingsOf(run)) {
            if (QStringList{"low_reuse", "narrow_loads", "barriers", "imbalance", "fp64",
                            "integer_math", "constant_divergence"}
                    .contains(finding.id.c_str())) {
                for (const auto kernel : finding.kernels) {
                    alarms += finding.id + ' ' +
                              run->profile().kernels[kernel].shortName.substr(0, 8) + ", ";
                }
            }
        }
        QCOMPARE(alarms, "integer_math max_pool, integer_math CUDAFunc, integer_math fill_rev, ");
    }

    void numbersCountOnlyRealWork() {
        const auto run = namedRun("everyday-before.ncu-repz");
        const auto metricsOf = [&](const char* name) {
            return summarise(*run, entriesOf(*run, name)).metrics;
        };
        QCOMPARE(metricsOf("strided_copy").raw(Metric::Flops), 0.0);
        QCOMPARE(metricsOf("strided_copy").raw(Metric::TensorActivePct), 0.0);
        QVERIFY(metricsOf("halve").raw(Metric::Fp16Flops) > 0);
        QCOMPARE(metricsOf("halve").raw(Metric::SharedBytes), 0.0);
        QVERIFY(metricsOf("block_sums").raw(Metric::SharedBytes) > 0);
        const auto elapsedOnly = madeRun(
            {{.counters = {{"sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_elapsed", 4},
                           {"active_cycles", 100},
                           {"elapsed_cycles", 1000}}}});
        QVERIFY(isNear(elapsedOnly->metrics(0)[Metric::TensorActivePct], 40));
    }

    void verdictsFollowTheEvidence() {
        QVERIFY(holds(sentenceOf(namedRun("everyday-before.ncu-repz"), "tone"), "address unit"));
        QVERIFY(!holds(sentenceOf(namedRun("everyday-after.ncu-repz"), "row_copy"), "oalesce"));
        QVERIFY(holds(sentenceOf(namedRun("pairs-after.rafter"), "applyMatrix"), "no roof"));
        const auto noShared =
            madeRun({{.counters = busy(30, 30, {{"stall_short_scoreboard_ratio", 9}})}});
        QVERIFY(holds(sentenceOf(noShared), "no shared memory"));
        const auto fewBlocks = madeRun({{.counters = busy(5, 5), .blocks = 99}});
        // 99 of 132 SMs hold one block each, where eight would fit.
        QVERIFY(holds(findingsOf(fewBlocks).at(0).evidence, "12.5 % of the room"));
    }

    void unfoldingBesideAProductIsAFallback() {
        QCOMPARE(
            runFindings(madeRun({{"at::native::vol2col_kernel<float>()"}, {"nvjet_hsh_512x16"}})),
            "convolution_fallback");
        QCOMPARE(
            runFindings(madeRun({{"cudnn::cnn::im2col4d_kernel<float>()"}, {"nvjet_hsh_512x16"}})),
            "");
    }

    void occupancyNamesBothLimiters() {
        const auto run =
            madeRun({{.counters = busy(20, 20), .registers = 128, .sharedBytes = 100'000}});
        const auto advice = findingsOf(run).at(0).advice;
        // Four blocks fit with 64 registers and 228 / 4 - 1 KiB each.
        QVERIFY2(holds(advice, "64 registers") && holds(advice, "57.3 kB"), advice.c_str());
    }

    void occupancyKnowsTheArchitecture() {
        const auto blocks = [](ComputeCapability capability, std::uint32_t threads,
                               std::uint32_t registers) {
            return computeOccupancy({.block = Dim3{threads, 1, 1},
                                     .registersPerThread = registers,
                                     .sharedBytes = 0},
                                    {.computeCapability = capability})
                ->residentBlocks;
        };
        QCOMPARE(blocks({10, 1}, 1024, 32), 1);
        QCOMPARE(blocks({10, 3}, 1024, 32), 2);
        // A warp takes 4,608 registers: 7 fit into half of the file, and 3 into a quarter.
        QCOMPARE(blocks({6, 0}, 32, 144), 14);
        QCOMPARE(blocks({6, 1}, 32, 144), 12);
    }

    void unetLosesTimeToLayoutAndFp32_data() {
        QTest::addColumn<bool>("hasCounters");
        QTest::newRow("unet3d.ncu-repz") << true;
        QTest::newRow("unet3d.pt.trace.json.gz") << false;
    }
    void unetLosesTimeToLayoutAndFp32() {
        QFETCH(bool, hasCounters);
        const auto run = namedRun(QTest::currentDataTag());
        for (const auto* id : {"layout_copies", "no_tensor_cores", "small_grid"}) {
            QVERIFY(holds(runFindings(run), id));
        }
        const auto top = verdictOf(*run, entriesOf(*run, "implicit_convolve"));
        QCOMPARE(top.findings.at(0).id, "no_tensor_cores");
        QCOMPARE(top.collectCommand.empty(), hasCounters);
    }

    void rules_data() {
        QTest::addColumn<MadeLaunch>("launch");
        QTest::addColumn<QString>("findings");
        const auto row = [](const char* name, const MadeLaunch& launch, const char* findings) {
            QTest::newRow(name) << launch << findings;
        };
        row("few blocks, no counters", {.blocks = 32}, "small_grid");
        row("few blocks, too short to gain", {.durationNs = 2100, .blocks = 32}, "");
        row("few blocks that saturate DRAM", {.counters = busy(5, 88), .blocks = 100}, "");
        row("few blocks, not low occupancy",
            {.counters = busy(5, 5), .blocks = 32, .registers = 255}, "small_grid");
        const Counters oneBusySm{{"active_cycles", 20'000}, {"busiest_sm_cycles", 165'000}};
        row("one busy SM", {.counters = oneBusySm}, "imbalance");
        auto confined = oneBusySm;
        confined.emplace_back("waves", 13'200.0 / (16 * 8));
        row("a green context of 16 SMs", {.counters = confined}, "");
        row("one block too many", {.blocks = 133, .sharedBytes = 200'000}, "tail_wave");
        row("a full last wave", {.blocks = 264, .sharedBytes = 200'000}, "");
        row("registers", {.counters = busy(20, 20), .registers = 200}, "low_occupancy");
        row("registers, at the roof", {.counters = busy(90, 20), .registers = 200}, "");
        const auto loads = [](double sectors, double bytes) {
            return busy(5, 85,
                        {{"load_requests", 1000},
                         {"load_sectors", 1000 * sectors},
                         {"load_bytes_per_sector", bytes}});
        };
        row("strided loads", {.counters = loads(32, 4)}, "uncoalesced");
        row("float4 loads", {.counters = loads(16, 32)}, "");
        row("broadcast loads", {.counters = loads(1, 4)}, "");
        const auto shared = [](double conflicts) {
            return busy(
                10, 85,
                {{"l1_pct", 85}, {"shared_wavefronts", 1000}, {"bank_conflicts", conflicts}});
        };
        row("conflicts by the hardware counter", {.counters = shared(900), .sharedBytes = 4096},
            "bank_conflicts");
        row("stray conflicts", {.counters = shared(200), .sharedBytes = 4096}, "");
        const auto atomics = [](double meanPct) {
            return busy(5, 5, {{"atomic_unit_max_pct", 80}, {"atomic_unit_mean_pct", meanPct}});
        };
        row("one hot address", {.counters = atomics(1)}, "atomics");
        row("evenly spread atomics", {.counters = atomics(60)}, "");
        const auto local = [](double sectors, double fromL2Bytes) {
            return busy(20, 70,
                        {{"local_load_sectors", sectors},
                         {"local_store_sectors", sectors},
                         {"load_sectors", 100},
                         {"store_sectors", 100},
                         {"l2_to_l1_bytes", fromL2Bytes}});
        };
        row("local traffic", {.counters = local(500, 3200)}, "spills");
        row("local traffic beside bulk copies", {.counters = local(500, 3.2e6)}, "");
        row("half-empty warps", {.counters = busy(90, 5, {{"threads_per_instruction", 16}})},
            "divergence");
        row("half-empty warps at the DRAM roof",
            {.counters = busy(20, 90, {{"dram_pct", 90}, {"threads_per_instruction", 16}})}, "");
        const auto tensor = [](double pct) { return busy(70, 20, {{"tensor_active_pct", pct}}); };
        row("own matmul", {"my_matmul", 1e5, tensor(0)}, "no_tensor_cores");
        row("own matmul on tensor cores", {"my_matmul", 1e5, tensor(60)}, "");
        row("own matmul, no counters", {"my_matmul"}, "");
        row("library SGEMM, no counters", {"ampere_sgemm_128x64_nn"}, "no_tensor_cores");
        row("library HGEMM, no counters", {"ampere_fp16_s16816gemm_fp16_128x64"}, "");
        row("im2col", {"im2col_kernel", 1e5, tensor(0)}, "");
        row("layout copy", {.kernel = "cudnn::nhwcToNchwKernel<float>()", .blocks = 2},
            "layout_copies");
        row("a fill by itself", {"at::vectorized_elementwise_kernel<FillFunctor<int>>()"}, "");
        const auto bytes = [](double sectorsPerLoad, double l1Pct, double fromL2Bytes) {
            return busy(30, std::max(l1Pct, 20.0),
                        {{"dram_pct", 20},
                         {"l1_elapsed_pct", l1Pct},
                         {"l2_pct", 20},
                         {"occupancy_pct", 80},
                         {"load_requests", 1e6},
                         {"load_sectors", 1e6 * sectorsPerLoad},
                         {"load_bytes_per_sector", 32 / sectorsPerLoad},
                         {"coalescing_pct", 100 / sectorsPerLoad},
                         {"l2_to_l1_bytes", fromL2Bytes},
                         {"dram_bytes", fromL2Bytes},
                         {"stall_long_scoreboard_ratio", 9}});
        };
        row("the three bytes of a pixel", {.counters = bytes(3, 20, 32e6)}, "narrow_loads");
        row("a stencil on bytes", {.counters = bytes(2, 85, 2e6)}, "low_reuse");
        const auto integers = [](double specialPct, double conversions) {
            return busy(80, 20,
                        {{"dram_pct", 20},
                         {"multiply_pipe_pct", 75},
                         {"special_pipe_pct", specialPct},
                         {"executed_instructions", 1e8},
                         {"float_instructions", 0},
                         {"conversion_instructions", conversions}});
        };
        const auto uneven = busy(5, 5, {{"active_cycles", 1000}, {"busiest_sm_cycles", 4000}});
        row("uneven blocks", {.counters = uneven}, "imbalance");
        row("uneven for a moment", {.durationNs = 4000, .counters = uneven}, "");
        row("a hash", {.counters = integers(0, 0)}, "");
        row("a divisor that a loop keeps", {.counters = integers(1, 2 * 13'200 * 8)},
            "integer_math");
        row("FP64 on a data-centre GPU", {.counters = busy(90, 5, {{"fp64_pipe_pct", 90}})}, "");
    }
    void rules() {
        QFETCH(MadeLaunch, launch);
        QFETCH(QString, findings);
        QCOMPARE(runFindings(madeRun({launch})), findings.toStdString());
    }

    void rulesKnowTheGpu() {
        const Device ada{"NVIDIA GeForce RTX 4090", ComputeCapability{8, 9}, 128, 2.52e9};
        QCOMPARE(runFindings(madeRun({{.counters = busy(90, 5, {{"fp64_pipe_pct", 90}})}}, ada)),
                 "fp64");
        const Device pascal{"Tesla P100", ComputeCapability{6, 0}, 56};
        QCOMPARE(runFindings(madeRun({{"maxwell_sgemm_128x64_nn"}}, pascal)), "");
        QVERIFY(hasTensorCores({"NVIDIA T1000 8GB", ComputeCapability{7, 5}}) == false);
        QVERIFY(hasTensorCores({"NVIDIA RTX A1000", ComputeCapability{8, 6}}) == true);
        // The data sheet gives an A100 eight times the rate in TF32.
        const auto ampere = madeRun({{"ampere_sgemm_128x64_nn", 802'000}},
                                    {"NVIDIA A100-SXM4-40GB", ComputeCapability{8, 0}, 108});
        QVERIFY(isNear(findingsOf(ampere).at(0).savingNs, 700'000));
    }

    void busyIsNotYetAtTheRoof() {
        const auto run = madeRun({{.counters = busy(5, 90, {{"dram_pct", 90}})}});
        const auto verdict = verdictOf(*run, allEntries(*run));
        QVERIFY(!verdict.atRoof);
        QVERIFY(verdict.collectCommand.starts_with("rafter record"));
    }

    void dramAloneProvesOnlyThatItIsBusy() {
        MetricValues sampled;
        sampled.set(Metric::ComputePct, 10);
        sampled.set(Metric::DramPct, 70);
        QCOMPARE(classifyBound(sampled, hopper()), Bound::Dram);
        sampled.set(Metric::DramPct, 30);
        QCOMPARE(classifyBound(sampled, hopper()), Bound::Unknown);
    }

    void anIdleUnitIsNotTheBusyOne() {
        const auto run = madeRun({{.counters = busy(5, 90, {{"dram_pct", 10}})}});
        QCOMPARE(summarise(*run, allEntries(*run)).bound, Bound::Unknown);
        QCOMPARE(verdictOf(*run, allEntries(*run)).sentence,
                 "This profile lacks the counters that say which unit is busy.");
    }

    void occupancyAdviceNamesTheValue() {
        const auto run = madeRun({{.counters = busy(20, 20), .registers = 128}});
        // 65,536 registers hold 4 blocks of 256 threads at 64 each: half of the 64 warps.
        QVERIFY(holds(findingsOf(run).at(0).advice, "64 registers"));
    }

    void theNextRoofCapsASaving() {
        const auto run = madeRun(
            {{.counters = busy(90, 45, {{"dram_pct", 45}, {"threads_per_instruction", 1}})}});
        QVERIFY(isNear(findingsOf(run).at(0).savingNs, 50'000));
    }

    void aRecordedGreenContextIsNotUneven() {
        QCOMPARE(runFindings(namedRun("green-context.rafter")), "");
    }

    void aDominantFillIsAnArtifact() {
        const std::string fill = "at::vectorized_elementwise_kernel<4, FillFunctor<int>>()";
        QCOMPARE(runFindings(madeRun({{fill, 800'000}, {"work", 200'000}})), "benchmark_artifact");
        QCOMPARE(runFindings(madeRun({{fill, 100'000}, {"work", 900'000}})), "");
    }

    void gapsAndTinyKernelsAreOverhead() {
        QCOMPARE(runFindings(madeRun(spaced(100, 3000, 3000))), "launch_overhead");
        QCOMPARE(runFindings(madeRun(spaced(100, 50'000, 150'000))), "launch_overhead");
        QCOMPARE(runFindings(madeRun(spaced(100, 50'000, 1'000'000))), "");
        QCOMPARE(runFindings(madeRun(spaced(100, 500'000, 505'000))), "");
    }

    void onlyHostCopiesAreTransfers() {
        for (const auto kind : {TransferKind::HostToDevice, TransferKind::DeviceToDevice}) {
            auto profile = madeProfile({{}});
            profile.transfers.push_back({.kind = kind, .durationNs = 60'000, .bytes = 1e6});
            QCOMPARE(runFindings(std::make_shared<const Run>(std::move(profile), "copies")),
                     kind == TransferKind::HostToDevice ? "transfers" : "");
        }
    }

    void noDurationMeansNoSaving() {
        const auto run = madeRun({{.durationNs = missing, .blocks = 4}});
        const auto findings = findingsOf(run);
        QCOMPARE(idsOf(findings), "small_grid");
        QVERIFY(!findings[0].savingNs);
    }
};

QTEST_APPLESS_MAIN(FindingsTest)
#include "FindingsTest.moc"
