#include "tests/support/TestFiles.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

using namespace rafter::test;

namespace {

struct Outcome {
    int code = -1;
    QByteArray out;
    QByteArray err;

    QJsonValue operator[](const char* key) const { return QJsonDocument::fromJson(out)[key]; }
};

/// Runs a shell command in the scratch folder, with no display. It finds `rafter` on its path, and
/// the samples in $BEFORE, $AFTER, $AGAIN, $UNET, $TRACE and $TRAIN, and test data in $DATA.
Outcome shell(const QString& command) {
    auto environment = QProcessEnvironment::systemEnvironment();
    for (const auto* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    environment.insert("PATH", QCoreApplication::applicationDirPath() +
                                   "/../../bin:" + environment.value("PATH"));
    environment.insert("BEFORE", sampleFile("kernels-before.ncu-repz").c_str());
    environment.insert("DATA", dataFile("").c_str());
    environment.insert("AFTER", sampleFile("kernels-after.ncu-repz").c_str());
    environment.insert("AGAIN", sampleFile("kernels-before-again.ncu-repz").c_str());
    environment.insert("UNET", sampleFile("unet3d.ncu-repz").c_str());
    environment.insert("TRACE", sampleFile("unet3d.pt.trace.json.gz").c_str());
    environment.insert("TRAIN", sampleFile("transformer-train.sqlite").c_str());
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(scratchPath("").c_str());
    // Without word splitting, the samples' paths may hold spaces.
    process.start("bash", {"-o", "pipefail", "-c", "IFS=; " + command});
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput(), process.readAllStandardError()};
}

/// The first of the keys that the object lacks.
QString lacking(const QJsonValue& object, const QString& keys) {
    for (const auto& key : keys.split(' ')) {
        if (!object.toObject().contains(key)) {
            return key;
        }
    }
    return "";
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void outcomes_data() {
        QTest::addColumn<int>("code");
        QTest::addColumn<QString>("says");
        const auto row = [](const char* command, int code, const char* says) {
            QTest::newRow(command) << code << says;
        };
        row("rafter --version", 0, "rafter 0.");
        row("rafter diff --help", 0, "Examples:");
        row("rafter summary", 2, "FILE is required");
        row("rafter summary $BEFORE --format xml", 2, "xml");
        row("rafter summary $BEFORE --top -1", 2, "--top");
        row("rafter summary absent.csv", 2, "absent.csv");
        row("rafter $BEFORE --ceilings absent.rafter", 2, "absent.rafter");
        row("echo text >no-ceilings; rafter $BEFORE --ceilings no-ceilings", 2, "no-ceilings: ");
        row("rafter plot $BEFORE -o a.png --size 640x480 && od -An -tu1 -j16 -N8 a.png", 0,
            "2 128   0   0   1 224");
        row("rafter plot $BEFORE $AFTER --chart all --format pdf -o all && ls all | wc -l | grep "
            "-x 10",
            0, "10");
        row("rafter plot $BEFORE $AGAIN $AFTER -o - --format csv", 0, "changed_here");
        row("rafter plot $BEFORE --label a --label b -o p.png", 2, "more --label options");
        row("rafter plot $BEFORE --hide nothing -o p.png", 2, "nothing named");
        row("rafter plot $BEFORE --zoom 1,2,3 -o p.png", 2, "--zoom cannot be");
        row("rafter plot ${AFTER%/*}/made-up-job.json --chart timeline --window 0ms,10ms --rank 2 "
            "-o - --format csv | wc -l | grep -x 2",
            0, "2");
        row("rafter plot $BEFORE --window 5ms -o p.png", 2, "--window cannot be");
        row("rafter report $AFTER --baseline $BEFORE --baseline $AGAIN -o three && ls three/plots",
            0, "comparison_trend.png");
        row("rafter report ${AFTER%/*}/made-up-job.json --category matmul -o part", 0, "Wrote");
        row("rafter plot $BEFORE -x dram_pct -y waves -o - --format csv", 0, "dram_pct,waves");
        row("rafter plot $TRAIN --by range -o - --format svg", 0, "GPU time by range");
        row("rafter plot $TRAIN --chart stalls -o a.png", 2, "rafter record");
        row("rafter plot $BEFORE -x nonsense -o a.png", 2, "nonsense");
        row("rafter plot $BEFORE -o a.png --size 99999x99999", 2, "image size limit");
        row("rafter plot $BEFORE -o a.png --size 640", 2, "--size");
        row("rafter plot $BEFORE -o a.gif", 2, ".png");
        row("cp $BEFORE in.png && rafter plot in.png -o ./in.png", 2, "in.png");
        row("rafter summary $BEFORE", 0, "1. Small grid, up to");
        row("rafter summary - <$BEFORE --format md", 0, "| branchy | 1 | 145 µs |");
        row("rafter summary $BEFORE --kernel absent", 2, "no kernel passes");
        row("rafter summary $BEFORE --metric launch__grid_size", 0, "32,768");
        row("rafter summary $TRAIN --range typo", 2, "backward");
        row("rafter summary $TRAIN --by category", 0, "GPU busy");
        row("rafter summary $TRAIN --range attention --by range", 0, "forward/attention/scores");
        row("rafter summary $TRACE --counters $UNET", 0, "Counters matched");
        row("rafter summary $BEFORE --kernel triad --expect 'dram_pct>=70'", 0, "90.5 %  met");
        row("rafter summary $BEFORE --top 1 --expect 'mean_ns>60us'", 1, "49.9 µs  MISSED");
        row("rafter summary $BEFORE --expect 'dram_pct=>70'", 2, "cannot read the target");
        row("rafter summary $BEFORE --expect 'dram_pc>70'", 2, "no metric");
        row("rafter summary $TRACE --expect 'dram_pct<70'", 2, "no value for dram_pct");
        row("rafter metrics $BEFORE", 0, "dram__bytes_read.sum");
        row("rafter diff $BEFORE", 2, "another run");
        row("rafter diff $AFTER $BEFORE", 0, "6 kernels slower, 4 the same");
        row("rafter diff $AFTER $BEFORE --fail-above 10", 1, "more than 10 % slower");
        row("rafter diff $AFTER $BEFORE --fail-above 2000", 0, "6 kernels slower");
        row("rafter diff $BEFORE $AGAIN $AFTER --fail-above 10", 0, "10 kernels the same");
        row("rafter diff $BEFORE $UNET --fail-above 10", 2, "no kernel in common");
        row("rafter diff $BEFORE $AFTER --format csv", 0, "branchy,faster,144960,");
        row("rafter diff $BEFORE $AFTER --pair branchy=gather_rows", 0, "branchy → gather_rows");
        row("mkdir a b; cp $BEFORE a/r; cp $AFTER b/r; rafter diff a/r b/r", 0, "b/r against a/r");
        row("head -c 40000 $AGAIN >cut; rafter diff $BEFORE cut --fail-above 10", 2, "cut off");
        row("rafter diff $TRACE $TRACE --counters $UNET", 2, "the same counters");
        row("rafter report $BEFORE --baseline $UNET -o unlike", 2, "no kernel in common");
        row("rafter plot $BEFORE --chart breakdown --by kernel -o a.png", 2, "--by category");
        row("rafter summary $BEFORE --format csv --metric launch__grid_size", 2, "--format json");
        row("rafter export $BEFORE -o out.txt", 2, ".rafter, .csv");
        row("rafter export $BEFORE -o absent/out.csv", 2, "absent/out.csv");
        row("rafter export $BEFORE --top 2 -o two.rafter && rafter summary two.rafter", 0,
            "2 launches");
        row("rafter export $BEFORE -o in.csv && rafter export in.csv -o ./in.csv", 2, "an input");
        row("rafter summary $BEFORE >/dev/full", 2, "No space left");
        row("cp $DATA/text/nsys-kernels.csv x_cuda_gpu_kern_sum.csv && rafter export x -o "
            "x_cuda_gpu_kern_sum.csv",
            2, "also an input");
        row("mkdir -p t/r && cp $DATA/text/nsys-kernels.csv t/r/a.csv && rafter export t -o "
            "t/r/a.csv",
            2, "also an input");
        row("mkdir m && cp $DATA/text/summary.csv m/team.csv && echo {} >m/METADATA.json && rafter "
            "report m/team.csv -o m",
            2, "also an input");
        row("cp $BEFORE kept.ncu-repz && rafter diff -o kept.ncu-repz $BEFORE $AFTER", 2,
            "would destroy it");
        row("echo >locked && chmod 444 locked && rafter summary $BEFORE -o locked", 2, "read-only");
        row("echo keep >log && rafter summary $BEFORE -o /dev/stdout >>log && head -1 log", 0,
            "keep");
        row("rafter report $TRAIN -o ''", 2, "no name");
        row("mkdir -p r/plots && echo mine >r/plots/cache.png && rafter report $TRAIN -o r && cat "
            "r/plots/cache.png",
            0, "mine");
        row("rafter summary $BEFORE -o s.json && head -2 s.json", 0, "schema");
        row("for i in 1 2; do rafter export $BEFORE -o twice.sqlite || exit; done; ls", 0,
            "twice.sqlite");
        row("printf 'kernel_name,time_ms\\na,1\\nb,/private/x\\n' | rafter summary - 2>&1", 0,
            "has other text");
        row("printf 'kernel_name,time_ms\\na,1\\nb,2\\nSumme,3\\n' | rafter summary -", 0,
            "2 kernels");
        row("rafter summary $BEFORE --exclude fma --exclude triad", 0, "7 launches");
        row("rafter summary $BEFORE --by module", 2, "with_stack");
        row("rafter export $DATA/gate/cut.json -o cut.csv && rafter diff $DATA/gate/order-a.json "
            "cut.csv --fail-above 10",
            2, "cut off");
        row("rafter diff $DATA/gate/copy-?.json --fail-above 10 --gate wall", 1, "wall time");
        row("rafter diff $BEFORE $AGAIN --fail-above 10 --gate wall", 2, "timeline");
        row("printf '# mine\\r\\nbranchy = voxel_count\\r\\n' >pairs && rafter diff $BEFORE $AFTER "
            "--pair pairs",
            0, "branchy → voxel_count");
        row("mkdir days && cp $BEFORE days/9.ncu-repz && cp $AGAIN days/10.ncu-repz && cp $AFTER "
            "days/11.ncu-repz && rafter diff days",
            0, "11 against 9");
    }
    void outcomes() {
        QFETCH(int, code);
        QFETCH(QString, says);
        const auto outcome = shell(QTest::currentDataTag());
        const auto said = outcome.out + outcome.err;
        QVERIFY2(outcome.code == code && said.contains(says.toUtf8()), said.right(600));
        QVERIFY(!said.contains('\033'));
    }

    void summaryJsonKeepsItsNames() {
        const auto json = shell("rafter summary $BEFORE --format json");
        QCOMPARE(json["schema"], 1);
        QCOMPARE(json["format"], "ncu-report");
        QCOMPARE(json["launches"], 10);
        QCOMPARE(json["duration_ns"], 1'308'480);
        QCOMPARE(json["devices"][0]["compute_capability"], "9.0");
        QCOMPARE(json["devices"][0]["sm_count"], 132);
        QCOMPARE(lacking(json["warnings"][0], "id message"), "");
        QCOMPARE(lacking(json["findings"][0], "id saving_ns kernels evidence advice"), "");
        const auto row = json["rows"][9];
        QCOMPARE(row["short_name"], "gather_rows");
        QCOMPARE(row["duration_ns"], 49'920);
        QCOMPARE(lacking(row, "name category launches time_share_pct bound"), "");
        QCOMPARE(lacking(row["metrics"],
                         "compute_pct memory_pct dram_pct dram_bytes_per_s "
                         "tensor_active_pct occupancy_pct theoretical_occupancy_pct "
                         "flop_per_s flop_per_dram_byte"),
                 "");
        QCOMPARE(row["stalls"].toObject().size(), 19);
        QCOMPARE(lacking(row["findings"][0], "id saving_ns evidence advice"), "");
        QCOMPARE(shell("rafter summary $UNET --format json --by launch")["rows"].toArray().size(),
                 125);
        QCOMPARE(shell("rafter summary $UNET --format json --top 3")["rows"].toArray().size(), 3);
    }

    void diffJsonKeepsItsNames() {
        const auto json = shell("rafter diff $BEFORE $AFTER --format json");
        QCOMPARE(json["schema"], 1);
        QCOMPARE(json["baseline"], "kernels-before");
        const auto comparison = json["comparisons"][0];
        QCOMPARE(comparison["against"], "kernels-after");
        QCOMPARE(comparison["baseline_ns"], 1'308'480);
        QCOMPARE(comparison["duration_ns"], 656'480);
        QVERIFY(comparison["warnings"].isArray());
        QCOMPARE(comparison["rows"][0]["cause"], "small_grid");
        QCOMPARE(lacking(comparison["rows"][0],
                         "name short_name status baseline_ns duration_ns change_pct why"),
                 "");
    }

    void compareNcuKeepsItsLayout() {
        const auto json = shell("rafter diff $BEFORE $AFTER --format compare-ncu --top 1");
        QCOMPARE(json["reference"], "kernels-before");
        const auto kernels = json["comparisons"][0]["kernels"].toObject();
        QCOMPARE(kernels.size(), 1);
        const QJsonValue kernel = kernels.begin().value();
        QCOMPARE(kernel["time_ms"]["ref"], 0.330688);
        QCOMPARE(lacking(kernel["dram_gbps_mean"], "ref kernels-after delta delta_pct"), "");
        QCOMPARE(lacking(kernel["stall_ratios"]["stall_wait_ratio"], "ref kernels-after delta"),
                 "");
    }

    void aWideRawPageLosesNothingToTheSummary() {
        const auto page =
            QString::fromStdString(dataFile("ncu-report/kernels-before.raw-base.csv.gz"));
        const auto summary = [&](const QString& options) {
            return shell("rafter summary '" + page + "' --format csv " + options).out;
        };
        // A target may name any counter, so that all are read.
        const auto whole = summary("--expect 'sm__cycles_active.max>0'");
        QVERIFY(whole.contains("gather_rows"));
        QCOMPARE(summary(""), whole);
    }

    void aClosedPipeEndsQuietly() {
        const auto outcome = shell("rafter summary $TRAIN --by launch --format json | head -n 1");
        QCOMPARE(outcome.code, 0);
        QCOMPARE(outcome.err, "");
    }

    void aFullDiskKeepsTheEarlierFile() {
        for (const QString suffix : {"csv", "json", "rafter", "sqlite"}) {
            const auto path = writeScratch("full/out." + suffix.toStdString(), "earlier");
            const auto outcome = shell("ulimit -f 2; rafter export $UNET -o full/out." + suffix);
            QCOMPARE(outcome.code, 2);
            QVERIFY2(outcome.err.contains("full/out.") && outcome.err.contains("earlier"),
                     outcome.err);
            QCOMPARE(readFile(path), "earlier");
        }
        QCOMPARE(shell("ls -A full | wc -l").out, "4\n");
    }

    void aFailedReportKeepsTheWholeEarlierOne() {
        const QString digest = "find kept -type f | sort | xargs cksum";
        const auto before = shell("rafter report $BEFORE -o kept >/dev/null && " + digest).out;
        QVERIFY(before.contains("summary.csv"));
        const auto outcome = shell("ulimit -f 60; rafter report $AFTER -o kept");
        QVERIFY2(outcome.code == 2 && outcome.err.contains("No earlier file"), outcome.err);
        QCOMPARE(shell(digest).out, before);
    }

    void aReportHoldsEverything() {
        writeScratch("meta.json", "{\"purpose\": \"A <test>\"}");
        writeScratch("terms.txt", "Free to share.");
        QCOMPARE(shell("rafter report $AFTER --baseline $BEFORE --metadata meta.json --license "
                       "terms.txt -o report")
                     .code,
                 0);
        for (const std::string plot : {"roofline_tensor_vs_bandwidth", "warp_stall_breakdown",
                                       "sm_occupancy", "roofline", "comparison_roofline"}) {
            QVERIFY(readFile(scratchPath("report/plots/" + plot + ".png")).starts_with("\x89PNG"));
        }
        const auto markdown = shell("cat report/REPORT.md").out;
        const auto html = shell("cat report/report.html").out;
        for (const auto* part : {"Takeaways", "Platform", "A &lt;test&gt;", "Fixed: Small grid",
                                 "Verdict:", "Free to share."}) {
            QVERIFY2(markdown.contains(part) && html.contains(part), part);
        }
        QVERIFY(markdown.contains("](plots/"));
        QCOMPARE(html.count("src=\"data:image/png"), markdown.count("](plots/"));
        QCOMPARE(shell("cat report/METADATA.json")["purpose"], "A <test>");
        QCOMPARE(shell("rafter summary report/summary.csv --format json")["duration_ns"], 656'480);
        QCOMPARE(shell("grep -rlF -e \"$PWD\" -e \"${AFTER%/*}\" report").out, "");
        QCOMPARE(shell("rafter report report/summary.csv -o report").code, 2);
    }

    void aReportKeepsKernelsPairedByHand_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QByteArray>("row");
        QTest::newRow("by name") << "" << QByteArray("first → second");
        QTest::newRow("anonymous")
            << "--anonymize" << QByteArray("kernel_1_other → kernel_3_other");
        QTest::newRow("filtered out") << "--kernel kept" << QByteArray("| kept | 50 ns | 50 ns |");
    }

    void aReportKeepsKernelsPairedByHand() {
        QFETCH(const QString, options);
        QFETCH(const QByteArray, row);
        writeScratch("old.csv", "Total Time (ns),Instances,Name\n9000,1,first\n50,1,kept\n");
        writeScratch("new.csv", "Total Time (ns),Instances,Name\n3000,1,second\n50,1,kept\n");
        const auto command = "rafter report new.csv --baseline old.csv -o paired " + options;
        QCOMPARE(shell(command + " --pair first=second").code, 0);
        QVERIFY(shell("cat paired/REPORT.md").out.contains(row));
        QCOMPARE(shell(command + " --pair kept=third").code, 2);
    }

    void anAnonymousReportNamesNothing() {
        QCOMPARE(
            shell(
                "rafter report $AFTER --baseline $BEFORE -o hidden && touch hidden/plots/mine.png")
                .code,
            0);
        QCOMPARE(shell("rafter report $BEFORE --anonymize -o hidden").code, 0);
        QCOMPARE(shell("ls hidden/plots | grep -E 'comparison|mine'").out, "mine.png\n");
        QCOMPARE(shell("grep -rlE 'branchy|resample_|pipeline|kernels-before' hidden").out, "");
        QVERIFY(shell("cat hidden/REPORT.md").out.contains("Warp divergence"));
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "CommandLineTest.moc"
