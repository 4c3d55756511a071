#include "model/analysis/compare/Comparison.h"
#include "model/export/ComparisonCsv.h"
#include "model/export/document/ReportDocument.h"
#include "tests/support/Exported.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRuns.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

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

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void namesStayText() {
        const auto run = awkwardRun();
        const auto rows = parseObject(readFile(exported(*run, ".json")))["rows"].toArray();
        const auto csv = exported(*run, ".csv");
        std::string lines;
        for (std::size_t index = 0; index < awkwardNames.size(); ++index) {
            QCOMPARE(rows.at(static_cast<qsizetype>(index))["name"].toString(),
                     awkwardNames[index]);
            QCOMPARE(openRun(csv)->profile().kernels.at(index).name, awkwardNames[index]);
            lines += std::string(awkwardNames[index]) + '\n';
        }
        QCOMPARE(firstColumn(exported(*run, ".sqlite"), "SELECT name FROM kernels"), lines);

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
        QVERIFY(holds(toHtml({{Document::Image{"a", "a.png", "Zm9vYg=="}}}), "base64,Zm9vYg==\""));
    }

    void tablesFitATerminal() {
        const TextTable table{{{"Kernel"}, {"Time", true}}, {{{std::string(90, 'k'), "1.00 ms"}}}};
        const auto lines = QString::fromStdString(toTerminalText({{table}}, 60, false)).split('\n');
        QCOMPARE(lines.at(1).size(), 60);
        QVERIFY(lines.at(1).endsWith("1.00 ms"));
    }
};

QTEST_APPLESS_MAIN(DocumentTest)
#include "DocumentTest.moc"
