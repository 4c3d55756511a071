#include "model/analysis/metrics/CounterReader.h"
#include "model/analysis/timeline/Activity.h"
#include "model/profile/code/KernelCode.h"
#include "tests/gpu/recorder/RecorderAttempt.h"

#include <QTest>

#include <sys/resource.h>

#include <map>

using namespace rafter;
using namespace rafter::recorder;
using namespace rafter::test;
namespace fs = std::filesystem;

namespace {

QString times(int count, const QString& text) {
    return (text + ' ').repeated(count);
}

QString steps(int count, const QString& body) {
    return times(count, "push=s " + body + " pop");
}

/// Records the fake program, whose script FakeProgram.cpp explains.
Attempt record(const QString& options, const QString& script) {
    auto arguments = words(options);
    arguments.insert(arguments.end(), {"-o", outputPath(), "--", FAKE_PROGRAM});
    std::ranges::copy(words(script), std::back_inserter(arguments));
    return invoke(arguments);
}

/// Each launch as "name:µs/instructions", with ~ if it was sampled, * if it was measured itself and
/// "cold" if it read DRAM. Processes are listed one after the other, since their records arrive in
/// any order.
QString launchesOf(const Profile& profile) {
    std::map<int, QStringList> byProcess;
    for (std::size_t index = 0; index < profile.launches.size(); ++index) {
        const auto launch = profile.launches[index];
        auto text = QString::fromStdString(profile.kernels[launch.kernel].shortName) + ':' +
                    QString::number(launch.durationNs / 1000);
        if (const auto row = launch.counterRow; row != none) {
            const auto value = [&](const char* name) {
                return profile.counters.value(row, name).value_or(-1);
            };
            const bool isSampled = value("sampled__occupancy_pct") > 0;
            text += isSampled ? "~" : "";
            if (value("gpu__time_duration.sum") > 0) {
                text += '/' + QString::number(value("smsp__inst_executed.sum"));
            }
            text += value("dram__bytes_read.sum") > 0 ? "cold" : "";
            text += launch.counterOrigin == CounterOrigin::Measured ? "*" : "";
        }
        byProcess[launch.process] << text;
    }
    QStringList all;
    for (const auto& [process, launches] : byProcess) {
        all << launches.join(' ');
    }
    return all.join(" | ");
}

QString warningsOf(const Profile& profile) {
    QStringList ids;
    for (const auto& warning : profile.warnings) {
        ids << QString::fromStdString(warning.id);
    }
    return ids.join(' ');
}

} // namespace

class RecorderTest : public QObject {
    Q_OBJECT

private slots:
    void init() { fs::remove(outputPath()); }

    void recordsLaunches_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("launches");
        QTest::addColumn<QString>("warnings");
        const auto row = [](const char* name, const QString& options, const QString& script,
                            const QString& launches, const QString& warnings = {}) {
            QTest::newRow(name) << options << script << launches.trimmed() << warnings;
        };
        row("times only", "--set time", "a:2 b:3 a:4", "a:2 b:3 a:4");
        row("a lone launch has the time under counters", "", "a:2", "a:3/2*");
        row("a replayed launch has the median of the others", "", "a:2 a:4 a:5 a:9",
            "a:5/2* a:4/2 a:5/2 a:9/2");
        row("each grid has its counters", "", "a:2 a:4:64 a:4:64", "a:3/2* a:4/4* a:4/4");
        row("cold caches", "--cache-control all", "a:2 a:2", "a:2/2cold* a:2/2cold");
        row("named counters", "--metrics dram__bytes_read", "a:2", "a:3/-1*");
        row("source without a cubin", "--set source", "a:2", "a:3/2*", "code_failed");
        row("a launch that fails", "", "refused=a:2 a:4", "a:6/4*");
        row("a new context", "", "a:2 reset b:2", "a:3/2* b:3/2*");

        const QString three = "_ZN2ns4gemmIfEEvPT_:1 gemm_tail:2 copy:3";
        row("regex", "--set time --kernel gemm", three, "gemm<float>:1 gemm_tail:2");
        row("regex on the whole name", "--set time --kernel ns::.*float", three, "gemm<float>:1");
        row("regex without case", "--set time --kernel (?i)COPY", three, "copy:3");
        row("ncu's exact name", "--set time -k gemm", three, "gemm<float>:1");
        row("ncu's regex", "--set time --kernel-name regex:tail$", three, "gemm_tail:2");
        row("ncu's mangled name", "--set time -k regex:^_ZN --kernel-name-base mangled", three,
            "gemm<float>:1");
        row("skip and count follow the name", "--set time -k a -s 1 -c 2", "a:1 b:9 a:2 a:3 a:4",
            "a:2 a:3");
        row("ncu's second invocation", "--kernel-id :::2", "a:1 a:2 b:3 b:4 a:5", "a:3/2* b:6/4*");
        row("count reaches into a graph", "--set time -s 1 -c 2", "graph=a:1,b:2 c:3 d:4",
            "b:2 c:3");
        row("start and stop", "--profile-from-start off", "a:1 graph=g:1 start a:2 stop a:3",
            "a:3/2*");

        row("a graph shares an eager launch's counters", "", "a:2 graph=a:4,b:1",
            "a:4/2* a:4/2 b:1", "graph_kernels");
        row("nothing is measured during a capture", "", "capture a:2 captured a:4", "a:2/4 a:2/4*");
        row("NCCL", "--method replay", "ncclDevKernel_AllReduce:2 a:2",
            "ncclDevKernel_AllReduce:2 a:3/2*", "communication_kernels");
        row("a child takes a turn", "", "a:2 child=b:4 c:6", "a:3/2* c:9/6* | b:6/4*");
        row("a child that vanishes", "", "a:2 child=b:4,vanish", "a:3/2* | b:6/4*", "incomplete");
        row("counters forbidden", "", "fault=forbidden a:2 b:3", "a:2 b:3", "counters_unavailable");
        row("empty measurements", "", "fault=empty a:1 b:1 c:1 d:1", "a:nan b:nan c:nan d:1",
            "counters_failed");
        row("no time", "--set time", "a:2 sync fault=untimed a:9 b:1", "a:2 a:2 b:nan",
            "untimed_launches");
        row("dropped records", "--set time", "a:2 drop", "a:2", "dropped_records");
        row("records taken by another", "--set time", "a:2 fault=silent a:2", "a:2",
            "missing_launches");

        const QString rotate = "--method rotate";
        row("rotation times first, and then reads a turn in each repetition", rotate,
            times(7, "a:2 b:4"),
            times(3, "a:2/2 b:4/4") + "a:2/2 b:4/4* a:2/2* b:4/4* a:2/2* b:4/4 a:2/2 b:4/4");
        row("a kernel has the turns that it got", rotate, times(4, "a:2"),
            times(3, "a:2/2") + "a:2/2*");
        row("rotation leaves a lone launch alone", rotate, "a:2", "a:2");
        row("a graph closes the window", rotate, times(4, "a:2") + "graph=g:1 a:2 a:2",
            times(3, "a:2/2") + "a:2/2* g:1 a:2/2* a:2/2", "graph_kernels");
        row("a capture closes the window", rotate, times(4, "a:2") + "capture a:2 captured a:2",
            times(3, "a:2/2") + "a:2/2* a:2/2 a:2/2*");
        row("a failed launch in a window", rotate, times(4, "a:2") + "refused=a:2 a:2 a:2",
            times(3, "a:2/2") + times(2, "a:2/2*") + "a:2/2");
        row("unlike launches", rotate, times(4, "a:2") + "a:40",
            times(3, "a:2/2") + times(2, "a:2/2*"), "unlike_launches");
        row("sampling", "--method sample", "a:20 graph=g:30 nccl:10 short:1",
            "a:20~ g:30~ nccl:10~ short:1");
        row("a later kernel gets a later burst", "--method sample",
            "a:20 wait=1 b:90 sync wait=1 wait=1 b:90", "a:20~ b:90~ b:90~");
        row("a full GPU is sampled, not replayed", "", "gigabytes=50 a:20 b:30", "a:20~ b:30~");
        row("a full GPU's loop is rotated", "", "gigabytes=50 " + times(6, "a:20"),
            times(3, "a:20/20") + times(2, "a:20/20*") + "a:20/20");
        row("auto samples a graph and replays the rest", "", "graph=g:30 a:2", "g:30~ a:3/2*",
            "graph_kernels");
        row("nothing is replayed or rotated among peers", "",
            "peers " + times(9, "waits_for_peer:20"), times(9, "waits_for_peer:20~"),
            "peer_process");
        row("the budget ends a replay", "--method replay --budget 0.5", "a:2 b:2 c:2",
            "a:3/2* b:3/2* c:2", "budget_spent");
        row("the budget goes to the costliest kernel", "--budget 0.6 --profile-from-start off",
            "a:1 b:1 c:1 start " + times(7, "a:1 b:200 c:1"),
            times(4, "a:1 b:200/200 c:1") + "a:1 b:200/200* c:1 " + times(2, "a:1 b:200/200 c:1"));

        const QString step = "--step s";
        row("each place in a step has its counters", step, steps(6, "a:2 a:4"),
            times(2, "a:2/2 a:4/4") + times(3, "a:2/2* a:4/4*") + "a:2/2 a:4/4");
        row("a step with cold caches", step + " --cache-control all", steps(5, "a:2"),
            times(2, "a:2/2cold") + times(3, "a:2/2cold*"));
        row("a step after a warm-up", step, steps(1, "w:1 a:9") + steps(5, "a:2"),
            "w:1 a:9/2 " + times(2, "a:2/2") + times(3, "a:2/2*"));
        row("kernels between steps", step, times(5, "push=s a:2 pop b:3"),
            times(2, "a:2/2 b:3") + times(3, "a:2/2* b:3"));
        row("a step named by a pattern, on two threads", "--step it*",
            times(5, "push=it7 thread=a:2 pop"), times(2, "a:2/2") + times(3, "a:2/2*"));
        row("passes start again after a change", step,
            steps(3, "a:2") + steps(1, "graph=g:1") + steps(5, "a:2"),
            times(2, "a:2/2") + "a:2/2* g:1 " + times(2, "a:2/2") + times(3, "a:2/2*"),
            "graph_kernels");
        row("too few steps", step, steps(4, "a:2"), times(4, "a:2"), "too_few_steps");
        row("no such range", "--step x", steps(1, "a:2"), "a:2", "step_not_found");
        row("a step with NCCL is replayed", step + " --method replay", steps(3, "a:2 nccl:1"),
            times(2, "a:2/2 nccl:1") + "a:2/2* nccl:1", "step_unfit communication_kernels");
        row("a step that keeps changing is replayed", step,
            times(5, steps(1, "a:2") + steps(1, "b:2")), times(4, "a:2 b:2/2") + "a:2 b:2/2*",
            "step_unfit");
        row("a step without permission", step, "fault=forbidden " + steps(5, "a:2"),
            times(5, "a:2"), "counters_unavailable");
    }

    void recordsLaunches() {
        QFETCH(QString, options);
        QFETCH(QString, script);
        const auto attempt = record(options, script);
        QVERIFY2(attempt.code == 0 && attempt.profile, qPrintable(attempt.messages));
        QTEST(launchesOf(*attempt.profile), "launches");
        QTEST(warningsOf(*attempt.profile), "warnings");
    }

    void countsOneOfTheLayersThatRepeat_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("layers");
        QTest::addColumn<bool>("skips");
        const QString layer = "norm:2 gemm:4";
        QTest::newRow("rotate") << "--method rotate" << times(20, layer) << true;
        QTest::newRow("auto") << "" << times(20, layer) << true;
        QTest::newRow("layers of two sizes") << "" << times(10, layer + " norm:2 gemm:12") << false;
    }

    void countsOneOfTheLayersThatRepeat() {
        QFETCH(QString, options);
        QFETCH(QString, layers);
        // A set-up with many kernels keeps the rotation from beginning within the first steps.
        QString script = "gigabytes=50 ";
        for (int kernel = 0; kernel < 50; ++kernel) {
            script += QString("fill%1:1 ").arg(kernel);
        }
        script += "start " + times(8, layers + "head:6 pick:2 sync");
        const auto attempt = record(options + " --profile-from-start off", script);
        QVERIFY2(attempt.messages.contains("100 % of the GPU time has all counters"),
                 qPrintable(attempt.messages));
        // A step has 42 launches.
        QTEST(launchesOf(attempt.profile.value()).count('*') < 21, "skips");
    }

    void marksWhatWasSampledAsEstimated() {
        const auto attempt = record("", "graph=g:40 wait=1 graph=g:40 sync wait=1 graph=g:40");
        const auto& profile = attempt.profile.value();
        const auto metrics = CounterReader(profile.counters)
                                 .read(profile.launches.counterRow[0], profile.devices[0], 40e3);
        for (const auto& [metric, value] : {std::pair{Metric::OccupancyPct, 50.0},
                                            {Metric::DramBytes, 40e3},
                                            {Metric::DramPct, 25.0},
                                            {Metric::TensorActivePct, 0.0}}) {
            QCOMPARE(metrics.raw(metric), value);
            QVERIFY(metrics.isEstimate(metric));
        }
        QCOMPARE(profile.capture.setting("timing"), "traced");
    }

    void collectsLinesOnceForEachConfiguration() {
        const auto cubin = dataFile("cubins/sm_75-lineinfo.cubin").string();
        const auto attempt = invoke({"--set", "source", "-o", outputPath(), FAKE_PROGRAM,
                                     "cubin=" + cubin, "first:2", "first:2", "first:4:64"});
        QVERIFY2(attempt.code == 0 && attempt.profile, qPrintable(attempt.messages));
        QCOMPARE(launchesOf(*attempt.profile), "first:2/2* first:2/2 first:6/4*");
        const auto& code = attempt.profile->kernels.at(0).code;
        QVERIFY(code && code->hasLines());
        const auto& build = code->profiles().value().at(0);
        QCOMPARE(build.launches, 2U);
        QCOMPARE(build.instructions.at(0).counts.executed, 0U);
        QCOMPARE(build.instructions.at(1).counts.executed, 2U + 4U);
        QCOMPARE(totalSamples(build.instructions.at(1).samples), 400.0 * (2 + 4));
    }

    void keepsTheHostsSide() {
        const auto attempt =
            record("--set time", "push=s a:2 copy=64 pop sms=16 push=open a:2 sync crash");
        const auto& profile = attempt.profile.value();
        const auto& timeline = profile.timeline;
        QCOMPARE(timeline.label(profile.launches.call[1]).name, "cuLaunchKernel");
        QCOMPARE(timeline.time(profile.launches.call[1]).durationNs(), 100.0);
        QCOMPARE(timeline.label(profile.transfers.at(0).call).role, CallRole::Copy);
        QCOMPARE(profile.transfers[0].isPageable, true);
        QCOMPARE(profile.rangePath(profile.launches.range[0]), "s");
        QCOMPARE(profile.rangePath(profile.launches.range[1]), "open");
        QCOMPARE(profile.deviceFor(0).smCount, 132);
        QCOMPARE(profile.deviceFor(1).smCount, 16);
    }

    void takesIdleTimeFromTheUndisturbedStretch() {
        const auto attempt = record("", "a:2 " + times(30, "a:2") + "b:2 b:2");
        // Thirty launches, a millisecond apart, lie between the two replays.
        QCOMPARE(activityOf(attempt.profile.value(), workByDevice(*attempt.profile)).value().spanNs,
                 29e6);
        const auto replayed = record("", "a:2 a:2").profile.value();
        QVERIFY(!activityOf(replayed, workByDevice(replayed)));
    }

    void saysWhatShareHasWhichCounters() {
        const auto attempt = record("", "graph=g:30,h:2 a:10 a:10");
        QVERIFY2(attempt.messages.endsWith(
                     "38 % of the GPU time has all counters, 58 % sampled estimates, "
                     "4 % times only. Running without CUDA graphs would get the rest.\n"),
                 qPrintable(attempt.messages));
    }

    void keepsRangesCopiesAndDevices() {
        const auto attempt = record("--cache-control none --progress lines",
                                    "push=f push=x a:2:9 pop thread=a:2:9 copy=64 pop gpu=1 a:2 "
                                    "child=push=f,a:2:9");
        const auto& profile = attempt.profile.value();
        QStringList places;
        for (std::size_t index = 0; index < profile.launches.size(); ++index) {
            const auto launch = profile.launches[index];
            places << QString("%1 on %2 in %3")
                          .arg(profile.rangePath(launch.range).c_str(),
                               profile.devices[launch.device].name.c_str())
                          .arg(launch.process);
        }
        QCOMPARE(places, (QStringList{"f/x on GPU 0 in 0", "f on GPU 0 in 0", " on GPU 1 in 0",
                                      "f on GPU 0 in 1"}));
        QCOMPARE(profile.devices.size(), 2U);
        QCOMPARE(profile.kernels.size(), 1U);
        // The replayed launch's carve-out is wrong, and must not split the configuration.
        QCOMPARE(profile.launches.config[0], profile.launches.config[1]);
        QVERIFY((profile.configs[profile.launches.config[0]] ==
                 LaunchConfig{Dim3{9, 1, 1}, Dim3{256, 1, 1}, 32, 0}));
        QCOMPARE(profile.launches.startNs[1], 301'000'000);
        QCOMPARE(profile.transfers.at(0).bytes, 64.0);
        QCOMPARE(profile.rangePath(profile.transfers.at(0).range), "f");
        QCOMPARE(profile.capture.setting("timing"), "mixed");
        QCOMPARE(profile.capture.setting("cache_control"), "none");
        QVERIFY(attempt.messages.contains("rafter-progress: "));
        QVERIFY(readFile(outputPath()).find("uuid") == std::string::npos);
    }

    void keepsAnUnfinishedRun_data() {
        QTest::addColumn<QString>("end");
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("crash") << "crash" << "139" << "ended by signal 11";
        QTest::newRow("error") << "fail" << "7" << "exited with status 7";
        QTest::newRow("Ctrl+C") << "interrupt" << "130" << "it was stopped";
        QTest::newRow("SIGTERM is passed on") << "terminate-recorder" << "143" << "signal 15";
    }

    void keepsAnUnfinishedRun() {
        QFETCH(QString, end);
        QFETCH(QString, message);
        const auto attempt = record("", "a:2 a:4 sync " + end);
        QCOMPARE(attempt.code, 3);
        QVERIFY2(attempt.messages.contains(message), qPrintable(attempt.messages));
        QCOMPARE(launchesOf(attempt.profile.value()), "a:4/2* a:4/2");
        QCOMPARE(warningsOf(*attempt.profile), "incomplete");
        QTEST(QString::fromStdString(attempt.profile->capture.setting("exit_status")), "status");
    }

    void keepsTheStartWhenTheDiskFills() {
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit small{2000, before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        const auto attempt = record("--set time", "a:1 sync " + times(1000, "b:1"));
        setrlimit(RLIMIT_FSIZE, &before);
        QCOMPARE(attempt.code, 3);
        QVERIFY2(
            attempt.messages.contains("first part of the run. The program exited with status 0"),
            qPrintable(attempt.messages));
        QCOMPARE(launchesOf(attempt.profile.value()), "a:1");
        QCOMPARE(warningsOf(*attempt.profile), "truncated");
    }

    void explainsAnEmptyRun_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("message");
        QTest::newRow("no CUDA") << "true" << "never started CUDA";
        QTest::newRow("failure") << "false" << "exited with status 1";
        QTest::newRow("no such program") << "./absent" << "./absent: cannot be started";
        QTest::newRow("filter") << "-k b FAKE a:1" << "Check the filters";
        QTest::newRow("no start") << "--profile-from-start no FAKE a:1" << "cudaProfilerStart";
        QTest::newRow("no workloads") << "--workload unet" << "rafter-workloads: this part";
    }

    void explainsAnEmptyRun() {
        QFETCH(QString, line);
        QFETCH(QString, message);
        writeScratch("run.rafter", "earlier");
        auto arguments = words(line);
        std::ranges::replace(arguments, std::string("FAKE"), std::string(FAKE_PROGRAM));
        arguments.insert(arguments.begin(), {"-o", outputPath()});
        const auto attempt = invoke(arguments);
        QCOMPARE(attempt.code, 3);
        QVERIFY2(attempt.messages.contains(message), qPrintable(attempt.messages));
        QCOMPARE(readFile(outputPath()), "earlier");
    }

    void repeatsAWorkloadOnceMoreForEachPass() {
        const auto machine = scratchMachine("full");
        const auto script =
            writeScratch("full/rafter-workloads",
                         "#!/bin/sh\ncase $* in *'tuned --grid 16 '*) ;; *) exit 2;; esac\n"
                         "exec '" FAKE_PROGRAM "' a:9 start "
                         "$(for n in $(seq $3); do echo push=step a:2 pop; done)\n");
        permissions(script, fs::perms::owner_all);
        auto arguments = words("--workload voxelize --variant tuned --grid 16 --steps 4 -o");
        arguments.push_back(outputPath());
        const auto attempt = invoke(arguments, machine);
        QVERIFY2(attempt.code == 0, qPrintable(attempt.messages));
        QCOMPARE(launchesOf(attempt.profile.value()), times(4, "a:2/2").trimmed());
        QCOMPARE(attempt.profile->capture.setting("timing"), "traced");
    }
};

QTEST_GUILESS_MAIN(RecorderTest)
#include "RecorderTest.moc"
