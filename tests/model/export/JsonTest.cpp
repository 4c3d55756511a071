#include "model/analysis/Filter.h"
#include "model/export/file/ExportFile.h"
#include "model/export/json/MetadataJson.h"
#include "model/export/json/SummaryJson.h"
#include "model/profile/metrics/Catalogue.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <sqlite3.h>

using namespace rafter;
using namespace rafter::test;

namespace {

bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::filesystem::path exported(const Run& run, const std::string& suffix,
                               const Filter& filter = {}) {
    static int count = 0;
    auto path = scratchPath("export" + std::to_string(++count) + suffix);
    if (const auto written = exportRun(run, selectEntries(run, filter).value(), path); !written) {
        qFatal("%s", written.error().message().c_str());
    }
    return path;
}

/// The first column, a line for each row.
std::string query(const std::filesystem::path& path, const char* statement) {
    sqlite3* database = nullptr;
    sqlite3_open_v2(path.c_str(), &database, SQLITE_OPEN_READONLY, nullptr);
    std::string lines;
    const auto append = [](void* text, int /*columns*/, char** values, char** /*names*/) {
        *static_cast<std::string*>(text) += std::string(values[0] ? values[0] : "NULL") + '\n';
        return 0;
    };
    if (sqlite3_exec(database, statement, append, &lines, nullptr) != SQLITE_OK) {
        lines = sqlite3_errmsg(database);
    }
    sqlite3_close(database);
    return lines;
}

QJsonObject parse(const std::string& json) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(json)).object();
}

} // namespace

class JsonTest : public QObject {
    Q_OBJECT

private slots:
    void missingIsNull() {
        const auto run = madeRun({{.durationNs = missing}});
        const auto row = parse(readFile(exported(*run, ".json")))["rows"].toArray().at(0);
        QVERIFY(row["duration_ns"].isNull() && row["metrics"]["dram_pct"].isNull());
        QCOMPARE(query(exported(*run, ".sqlite"), "SELECT dram_pct FROM kernels"), "NULL\n");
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
        const auto merged = parse(makeMetadata(*run, user).value().json);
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
