#include "model/analysis/Filter.h"
#include "model/export/json/MetadataJson.h"
#include "model/export/json/SummaryJson.h"
#include "tests/support/Exported.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

using namespace rafter;
using namespace rafter::test;

class JsonTest : public QObject {
    Q_OBJECT

private slots:
    void missingIsNull() {
        const auto run = madeRun({{.durationNs = missing}});
        const auto row = parseObject(readFile(exported(*run, ".json")))["rows"].toArray().at(0);
        QVERIFY(row["duration_ns"].isNull() && row["metrics"]["dram_pct"].isNull());
        QCOMPARE(firstColumn(exported(*run, ".sqlite"), "SELECT dram_pct FROM kernels"), "NULL\n");
    }

    void aTimeSince1970KeepsEveryDigit() {
        const auto run = madeRun({{.startNs = 1'700'000'000'000'000'001}});
        const auto entries = allEntries(*run);
        QVERIFY(holds(toSummaryJson({*run, entries, groupEntries(*run, entries, GroupBy::Launch)}),
                      "\"start_ns\": 1700000000000000001,"));
    }

    void metadataIsMerged() {
        const auto run = namedRun("unet3d.ncu-repz");
        const auto user =
            writeScratch("user.json", "{\"purpose\": \"p\", \"capture\": {\"by\": 1}}");
        const auto merged = parseObject(makeMetadata(*run, user).value().json);
        QCOMPARE(merged["hardware"].toString(), "NVIDIA H100 80GB HBM3");
        QCOMPARE(merged["purpose"].toString(), "p");
        QCOMPARE(merged["capture"]["tool"].toString(), "ncu");
        QCOMPARE(merged["capture"]["by"].toInt(), 1);
        for (const auto& bad : {std::string("[1]"), std::string("{"), std::string(100'000, '[')}) {
            const auto path = writeScratch("bad.json", bad);
            QCOMPARE(makeMetadata(*run, path).error().file, path.string());
        }
    }
};

QTEST_APPLESS_MAIN(JsonTest)
#include "JsonTest.moc"
