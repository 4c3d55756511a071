#include "model/analysis/Filter.h"
#include "model/analysis/Overview.h"
#include "model/analysis/compare/Comparison.h"
#include "model/analysis/findings/Finding.h"
#include "model/export/Anonymize.h"
#include "model/export/ComparisonCsv.h"
#include "model/export/ExportFile.h"
#include "model/export/document/ReportDocument.h"
#include "model/export/json/MetadataJson.h"
#include "model/export/json/SummaryJson.h"
#include "model/files/AtomicFile.h"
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

constexpr std::array awkwardNames{"=cmd()", "<b>",           "a|b", "x'); DROP TABLE kernels; --",
                                  "q\"\\n", "[l](u) *e* `c`"};

RunPtr awkwardRun() {
    std::vector<MadeLaunch> launches;
    launches.reserve(awkwardNames.size());
    for (const auto* name : awkwardNames) {
        launches.push_back({.kernel = name, .blocks = 2, .range = name});
    }
    return madeRun(launches);
}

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

    void namesStayText() {
        const auto run = awkwardRun();
        const auto rows = parse(readFile(exported(*run, ".json")))["rows"].toArray();
        const auto csv = exported(*run, ".csv");
        std::string lines;
        for (std::size_t index = 0; index < awkwardNames.size(); ++index) {
            QCOMPARE(rows.at(static_cast<qsizetype>(index))["name"].toString(),
                     awkwardNames[index]);
            QCOMPARE(openRun(csv)->profile().kernels.at(index).name, awkwardNames[index]);
            lines += std::string(awkwardNames[index]) + '\n';
        }
        QCOMPARE(query(exported(*run, ".sqlite"), "SELECT name FROM kernels"), lines);

        const std::array comparisons{compareRuns(run, run).value()};
        for (const auto& text : {readFile(csv), toComparisonCsv(comparisons, 10)}) {
            QVERIFY(holds(text, "'=cmd()"));
            QVERIFY(!holds(text, "\n=") && !holds(text, ",=") && !holds(text, "\"="));
        }
        auto document = reportDocument({.run = run, .comparison = comparisons[0]});
        QVERIFY(holds(toHtml(document), "&lt;b&gt;") && !holds(toHtml(document), "<b>"));
        std::erase_if(document.blocks, [](const Document::Block& block) {
            return std::holds_alternative<Document::Code>(block);
        });
        const auto markdown = toMarkdown(document);
        QVERIFY(holds(markdown, "a\\|b"));
        for (const auto* markup : {"<b>", "a|b", "[l](", " *e*", " `c`"}) {
            QVERIFY2(!holds(markdown, markup), markup);
        }
    }

    void codeCannotCloseItsFence() {
        QCOMPARE(toMarkdown({{Document::Code{"```\n<b>"}}}), "````\n```\n<b>\n````\n");
    }

    void imagesAreEmbedded() {
        for (const auto& [bytes, text] :
             {std::pair("foob", "Zm9vYg=="), {"fooba", "Zm9vYmE="}, {"\xff\xff\xfe", "///+"}}) {
            QVERIFY(holds(toHtml({{Document::Image{"a", "a.png", bytes}}}),
                          "base64," + std::string(text) + '"'));
        }
    }

    void tablesFitATerminal() {
        const TextTable table{{{"Kernel"}, {"Time", true}}, {{{std::string(90, 'k'), "1.00 ms"}}}};
        const auto lines = QString::fromStdString(toTerminalText({{table}}, 60, false)).split('\n');
        QCOMPARE(lines.at(1).size(), 60);
        QVERIFY(lines.at(1).endsWith("1.00 ms"));
    }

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

    void sqlAnswersQuestions() {
        const auto train = exported(*namedRun("transformer-train.sqlite"), ".sqlite");
        QCOMPARE(query(train,
                       "SELECT count(*) || ' ' || round(sum(duration_ns) / 1e6, 2) FROM "
                       "launches JOIN ranges ON ranges.id = range_id WHERE path = 'backward'"),
                 "411 27.36\n");
        const auto before = exported(*namedRun("kernels-before.ncu-repz"), ".sqlite");
        QCOMPARE(
            query(before, "SELECT sum(value) FROM counters WHERE name = 'gpu__time_duration.sum'"),
            "1308480.0\n");
        QCOMPARE(query(before, "SELECT findings.id FROM findings JOIN kernels ON kernels.id = "
                               "kernel_id WHERE short_name = 'branchy'"),
                 "divergence\n");
        QCOMPARE(query(before, "PRAGMA foreign_key_check"), "");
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

    void anonymousRunsKeepTheirFindings_data() {
        QTest::addColumn<bool>("hasCounters");
        QTest::newRow("unet3d.ncu-repz") << true;
        QTest::newRow("unet3d.pt.trace.json.gz") << false;
        QTest::newRow("transformer-train.sqlite") << false;
    }
    void anonymousRunsKeepTheirFindings() {
        const auto run = namedRun(QTest::currentDataTag());
        QTEST(run->hasCounters(), "hasCounters");
        const auto hidden = openRun(exported(*anonymize(*run), ".rafter"));
        const auto before = fixFirst(*run, allEntries(*run));
        const auto after = fixFirst(*hidden, allEntries(*hidden));
        QCOMPARE(after.size(), before.size());
        for (std::size_t index = 0; index < before.size(); ++index) {
            QCOMPARE(after[index].savingNs, before[index].savingNs);
            QCOMPARE(after[index].advice, before[index].advice);
        }
    }

    void anonymousExportsHoldNoName() {
        for (const auto* file : {"unet3d.ncu-repz", "unet3d.pt.trace.json.gz"}) {
            for (const auto* suffix : {".json", ".csv", ".sqlite"}) {
                const auto content = readFile(exported(*anonymize(*namedRun(file)), suffix));
                for (const auto* word :
                     {"triton", "nchwTo", "xmma", "inference", "aten::", "unet"}) {
                    QVERIFY2(!holds(content, word), word);
                }
            }
        }
    }

    void anonymousRunsStillPair() {
        const auto base = namedRun("unet3d.pt.trace.json.gz");
        const auto other = namedRun("unet3d-channels-last.pt.trace.json.gz");
        const auto [hiddenBase, hiddenOther] = anonymize(*base, *other);
        const auto before = compareRuns(base, other).value().rows;
        const auto after = compareRuns(hiddenBase, hiddenOther).value().rows;
        QVERIFY(std::ranges::equal(before, after, {}, &ComparisonRow::changePct,
                                   &ComparisonRow::changePct));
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

    void aFailedWriteKeepsTheEarlierFile() {
        const auto path = writeScratch("kept/out.csv", "earlier");
        QVERIFY(!writeAtomically({{path, "later"}, {path.parent_path() / "absent/other", ""}}));
        QCOMPARE(readFile(path), "earlier");
        QCOMPARE(std::ranges::distance(std::filesystem::directory_iterator(path.parent_path())), 1);
    }
};

QTEST_APPLESS_MAIN(ExportTest)
#include "ExportTest.moc"
