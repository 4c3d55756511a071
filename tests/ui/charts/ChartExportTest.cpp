#include "tests/ui/charts/ChartInputs.h"
#include "ui/charts/draw/Figure.h"
#include "ui/charts/export/ChartFiles.h"

#include <QTest>
#include <QXmlStreamReader>

using namespace rafter;
using namespace rafter::test;

namespace {

QByteArray rendered(const ChartData& data, ChartFormat format, const ImageOptions& options = {}) {
    return QByteArray::fromStdString(renderChart(data, format, options).get().value());
}

/// Empty if it is not well-formed.
QStringList textsOfSvg(const QByteArray& svg) {
    QStringList texts;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text") {
            texts.push_back(reader.readElementText());
        }
    }
    return reader.hasError() ? QStringList() : texts;
}

QImage imageOf(const ChartData& data, const ImageOptions& options) {
    return recordChart(data, options).and_then(chartImage).value();
}

} // namespace

class ChartExportTest : public QObject {
    Q_OBJECT

private slots:
    void pngReadsBackAsDrawn() {
        const auto data = chartOf("roofline", namedInput("kernels"));
        const ImageOptions options{.size = {1001, 733}, .dpi = 127};
        const auto read = QImage::fromData(rendered(data, ChartFormat::Png, options), "png");
        QCOMPARE(read, imageOf(data, options));
        QCOMPARE(read.size(), options.size);
        QCOMPARE(read.dotsPerMeterX(), 5000);
        QCOMPARE(read.pixelColor(0, 0), Qt::white);
        QVERIFY(imageOf(data, {.theme = ChartTheme::Dark}).pixelColor(0, 0).lightness() < 60);
    }

    void barsAreAsLongAsTheirValues() {
        const auto data = chartOf("occupancy", namedInput("summary"));
        const auto figure = figureOf(data, exportStyle(ChartTheme::Light));
        figure->arrange({1024, 640});
        const auto image = imageOf(data, {.size = {1024, 640}, .dpi = 96});
        const auto& plot = std::get<BarPlot>(data.plot);
        const auto area = figure->dataArea();
        QCOMPARE(plot.rows.size(), 3U);
        for (const auto& row : plot.rows) {
            const auto& segment = row.bars.at(0).segments.at(0);
            const int end = qRound(area.left() + area.width() * segment.value / 100);
            const int y = qRound(figure->targetOf(row.item)->box.center().y());
            QCOMPARE(image.pixelColor(end - 2, y), plot.series[segment.series]);
            QVERIFY(image.pixelColor(end + 2, y) != plot.series[segment.series]);
        }
    }

    void theSameChartGivesTheSameSvg() {
        for (const auto& data : buildAllCharts(namedInput("compared")).charts) {
            const auto first = rendered(data, ChartFormat::Svg);
            QCOMPARE(rendered(data, ChartFormat::Svg), first);
        }
    }

    void stallsCanBeToldApartWithoutColour() {
        const auto data = chartOf("stalls", namedInput("compared"));
        std::set<char> letters;
        for (const auto& entry : data.legend) {
            QVERIFY(entry.letter == 0 || letters.insert(entry.letter).second);
        }
        const auto texts = textsOfSvg(rendered(data, ChartFormat::Svg));
        // In the legend, and in both bars of the kernels that wait for memory.
        QVERIFY(texts.count("M") > 4);
        for (const char letter : letters) {
            QVERIFY(texts.contains(QChar::fromLatin1(letter)));
        }
    }

    void theTimelineNamesItsStepsAndListsItsLaunches() {
        auto input = namedInput("job");
        input.filter.rank = 2;
        input.entries = selectEntries(*input.run, input.filter).value();
        const auto data = chartOf("timeline", input);
        QVERIFY(textsOfSvg(rendered(data, ChartFormat::Svg)).join("").contains("ProfilerStep#1"));
        QCOMPARE(rendered(data, ChartFormat::Csv).count('\n'), 1 + 6);
    }

    void namesStayText_data() {
        QTest::addColumn<QString>("chart");
        QTest::newRow("bubbles") << "utilization";
        QTest::newRow("bars") << "stalls";
    }

    void namesStayText() {
        QFETCH(QString, chart);
        auto data =
            chartOf(chart, inputOf(summaryRun({"<b>", "a|b", "=cmd()", "gemm<float>", "x"})));
        data.items.back().label = "a&amp;b";
        const auto texts = textsOfSvg(rendered(data, ChartFormat::Svg));
        for (const auto& item : data.items) {
            QVERIFY2(texts.contains(QString::fromStdString(item.label)), item.label.c_str());
        }
        QVERIFY(texts.contains("<b>") && texts.contains("gemm<float>"));
        const auto csv = rendered(data, ChartFormat::Csv);
        QVERIFY(csv.contains("'=cmd()") && !csv.contains(",=cmd"));
    }

    void everyRowIsExportedAtAnySize() {
        auto input = namedInput("crowd");
        input.top = 60;
        const auto texts =
            textsOfSvg(rendered(chartOf("stalls", input), ChartFormat::Svg, {.size = {640, 400}}));
        QCOMPARE(texts.filter("made_up_kernel").size(), 60);
        QCOMPARE(texts.filter("Other (").size(), 1);
    }

    void pdfPageHasTheAskedSize() {
        const auto pdf = rendered(chartOf("cache", namedInput("kernels")), ChartFormat::Pdf,
                                  {.size = {1800, 1200}, .dpi = 300});
        QVERIFY(pdf.startsWith("%PDF"));
        QVERIFY(pdf.contains("/MediaBox [0 0 432.000000 288.000000]"));
    }

    void csvLeavesMissingValuesEmpty() {
        const auto lines = rendered(chartOf("occupancy", namedInput("summary")), ChartFormat::Csv)
                               .trimmed()
                               .split('\n');
        QCOMPARE(lines.size(), 4);
        const auto columns = lines[0].split(',');
        QCOMPARE(lines[2].split(',').at(columns.indexOf("duration_ns")).toDouble(), 500000);
        QCOMPARE(lines[2].split(',').at(columns.indexOf("theoretical_occupancy_pct")), "");
    }

    void refusesByName_data() {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<int>("dpi");
        QTest::addColumn<QString>("limit");
        QTest::newRow("long side") << QSize(16385, 100) << 96 << "image size limit";
        QTest::newRow("area") << QSize(9000, 9000) << 96 << "image size limit";
        QTest::newRow("overflowing area") << QSize(INT_MAX, INT_MAX) << 96 << "image size limit";
        QTest::newRow("empty") << QSize(0, 0) << 96 << "smallest image size";
        QTest::newRow("no dpi") << QSize(800, 600) << 0 << "dpi limits";
    }

    void refusesByName() {
        QFETCH(QSize, size);
        QFETCH(int, dpi);
        QFETCH(QString, limit);
        const auto file = writeScratch("kept.svg", "earlier");
        for (const auto format : {ChartFormat::Png, ChartFormat::Svg, ChartFormat::Pdf}) {
            const auto saved =
                saveChart(chartOf("stalls", namedInput("summary")), file, {format, {size, dpi}});
            QVERIFY(!saved);
            QVERIFY(QString::fromStdString(saved.error().cause).contains(limit));
        }
        QCOMPARE(readFile(file), "earlier");
    }

    void neverOverwritesAnInput() {
        const auto input = writeScratch("folder/stalls.csv", "a profile");
        const auto charts = buildAllCharts(namedInput("summary")).charts;
        QVERIFY(!saveCharts(charts, input.parent_path(),
                            {.format = ChartFormat::Csv, .guard = {{input}}}));
        QCOMPARE(readFile(input), "a profile");
        QVERIFY(!exists(input.parent_path() / "utilization.csv"));
    }
};

QTEST_MAIN(ChartExportTest)
#include "ChartExportTest.moc"
