#include "model/analysis/Filter.h"
#include "model/analysis/Overview.h"
#include "model/files/AtomicFile.h"
#include "model/profile/metrics/Catalogue.h"
#include "tests/support/Exported.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"

#include <QTest>

using namespace rafter;
using namespace rafter::test;

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void exportThenImportChangesNothing_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("suffix");
        for (const auto* file :
             {"unet3d.ncu-repz", "unet3d.pt.trace.json.gz", "transformer-train.sqlite"}) {
            for (const auto* suffix : {".rafter", ".csv"}) {
                QTest::addRow("%s as %s", file, suffix) << file << suffix;
            }
        }
    }
    void exportThenImportChangesNothing() {
        QFETCH(QString, file);
        QFETCH(QString, suffix);
        const auto run = namedRun(file.toStdString());
        const auto path = exported(*run, suffix.toStdString());
        QVERIFY(std::filesystem::file_size(path) < 1'000'000);
        const auto reread = openRun(path);
        const auto first = groupEntries(*run, allEntries(*run), GroupBy::Kernel);
        const auto second = groupEntries(*reread, allEntries(*reread), GroupBy::Kernel);
        QCOMPARE(second.groups.size(), first.groups.size());
        QCOMPARE(overviewOf(*reread, allEntries(*reread)).occupancyPct.value_or(-1),
                 overviewOf(*run, allEntries(*run)).occupancyPct.value_or(-1));
        for (std::size_t group = 0; group < first.groups.size(); ++group) {
            const auto before = summarise(*run, first, group);
            const auto after = summarise(*reread, second, group);
            QCOMPARE(after.name, before.name);
            QCOMPARE(after.launches, before.launches);
            QCOMPARE(after.durationNs, before.durationNs);
            QCOMPARE(after.bound, before.bound);
            for (const auto& entry : catalogue()) {
                const auto value = before.metrics[entry.metric];
                QVERIFY2(value ? isNear(after.metrics[entry.metric], *value)
                               : !after.metrics[entry.metric],
                         entry.id.c_str());
            }
        }
    }

    void sqlAnswersQuestions() {
        const auto train = exported(*namedRun("transformer-train.sqlite"), ".sqlite");
        QCOMPARE(firstColumn(
                     train, "SELECT count(*) || ' ' || round(sum(duration_ns) / 1e6, 2) FROM "
                            "launches JOIN ranges ON ranges.id = range_id WHERE path = 'backward'"),
                 "411 27.36\n");
        const auto before = exported(*namedRun("kernels-before.ncu-repz"), ".sqlite");
        QCOMPARE(
            firstColumn(before,
                        "SELECT sum(value) FROM counters WHERE name = 'gpu__time_duration.sum'"),
            "1308480.0\n");
        QCOMPARE(firstColumn(before,
                             "SELECT findings.id FROM findings JOIN kernels ON kernels.id = "
                             "kernel_id WHERE short_name = 'branchy'"),
                 "divergence\n");
        QCOMPARE(firstColumn(before, "PRAGMA foreign_key_check"), "");
    }

    void aFilterLeavesNoTraceOfTheRest() {
        const auto run = namedRun("kernels-before.ncu-repz");
        const auto part = openRun(exported(*run, ".rafter", {.kernelRegex = "branchy"}));
        QCOMPARE(part->profile().kernels.size(), 1U);
        QCOMPARE(part->profile().counters.rowCount(), 1U);
        QCOMPARE(part->profile().ranges.size(), 1U);
        QCOMPARE(part->durationNs(), 144'960);
        QVERIFY(part->profile().hasWarning("filtered"));
    }

    void aFailedWriteKeepsTheEarlierFile() {
        const auto path = writeScratch("kept/out.csv", "earlier");
        QVERIFY(!writeAtomically({{path, "later"}, {path.parent_path() / "absent/other", ""}}));
        QCOMPARE(readFile(path), "earlier");
        QCOMPARE(std::ranges::distance(std::filesystem::directory_iterator(path.parent_path())), 1);
    }
};

QTEST_APPLESS_MAIN(ExportTest)
#include "ExportTest.moc"
