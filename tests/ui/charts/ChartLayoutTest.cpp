#include "tests/ui/charts/ChartInputs.h"
#include "ui/charts/export/ChartFiles.h"
#include "ui/charts/draw/Figure.h"
#include "ui/charts/layout/Zoom.h"

#include <QApplication>
#include <QPainterPath>
#include <QPalette>
#include <QTest>

using namespace rafter;
using namespace rafter::test;

namespace {

QPainterPath outlineOf(const PlacedLabel& label) {
    QPainterPath path;
    path.addRect(label.box.translated(-label.box.center()).adjusted(0.5, 0.5, -0.5, -0.5));
    return QTransform().rotate(label.degrees).map(path).translated(label.box.center());
}

/// What is first found wrong with a layout; or empty.
QString faultOf(const BubbleLayout& layout, const QRectF& page) {
    for (const auto& label : layout.labels) {
        const auto outline = outlineOf(label);
        if (!page.contains(outline.boundingRect())) {
            return label.text + " is off the page";
        }
        for (const auto& other : layout.labels) {
            if (&other != &label && outline.intersects(outlineOf(other))) {
                return label.text + " overlaps " + other.text;
            }
        }
        for (const auto& placed : layout.bubbles) {
            QPainterPath disc;
            disc.addEllipse(placed.disc.box());
            if (outline.intersects(disc)) {
                return label.text + " covers a bubble";
            }
        }
    }
    return layout.labels.empty() ? "no labels" : "";
}

QString faultOf(const BarLayout& layout, const QRectF& page, const ChartStyle& style) {
    for (const auto& [texts, font] :
         {std::tie(layout.labels, style.font), {layout.notes, style.smallFont}}) {
        for (const auto& text : texts) {
            if (!page.contains(text.box) || text.box.intersects(layout.frame.area) ||
                textWidth(font, text.text) > text.box.width() + 1 ||
                text.box.height() < font.pixelSize()) {
                return text.text + " does not fit";
            }
        }
    }
    return page.contains(layout.title.box) ? "" : "the axis is off the page";
}

ChartStyle styleFor(QSize size) {
    return size.width() < 600 ? panelStyle(QApplication::palette(), QApplication::font())
                              : exportStyle(ChartTheme::Light);
}

} // namespace

class ChartLayoutTest : public QObject {
    Q_OBJECT

private slots:
    void choosesRoundTicks_data() {
        QTest::addColumn<bool>("logarithmic");
        QTest::addColumn<QPointF>("places");
        QTest::addColumn<QString>("labels");
        QTest::newRow("per cent") << false << QPointF(-3, 103) << "0 20 40 60 80 100";
        QTest::newRow("fractions")
            << false << QPointF(0.09, 0.35) << "0.10 0.15 0.20 0.25 0.30 0.35";
        QTest::newRow("negative") << false << QPointF(-2.5, 2.5) << "-2 -1 0 1 2";
        QTest::newRow("decades") << true << QPointF(-2.2, 2.2) << "0.01 0.1 1 10 100";
        QTest::newRow("few decades") << true << QPointF(0, 1.5) << "1 2 5 10 20";
        QTest::newRow("many decades")
            << true << QPointF(-4.5, 6.5) << "1e-04 1e-02 1e+00 1e+02 1e+04 1e+06";
        QTest::newRow("within a decade") << true << QPointF(2, 2.5) << "100 200 300";
    }

    void choosesRoundTicks() {
        QFETCH(bool, logarithmic);
        QFETCH(QPointF, places);
        QStringList labels;
        for (const auto& tick : ticksOf({logarithmic, places.x(), places.y(), 0, 300}, 50)) {
            labels.push_back(tick.label);
        }
        QTEST(labels.join(' '), "labels");
    }

    void coversAwkwardValues_data() {
        QTest::addColumn<bool>("logarithmic");
        QTest::addColumn<QList<double>>("values");
        QTest::newRow("one value") << false << QList{7.0};
        QTest::newRow("only zero") << false << QList{0.0, 0.0};
        QTest::newRow("zero on a log axis") << true << QList{5.0, 0.0};
        QTest::newRow("absurd") << false << QList{1.0, 1e308, -1e308, missing};
    }

    void coversAwkwardValues() {
        QFETCH(bool, logarithmic);
        QFETCH(QList<double>, values);
        Scale scale{.logarithmic = logarithmic, .highPixel = 200};
        scale.cover({values.begin(), values.end()}, 10);
        const double pixel = scale.pixel(values.front());
        QVERIFY(pixel > 9.99 && pixel < 190.01);
        QVERIFY(!ticksOf(scale, 50).empty());
    }

    void nothingOverlapsOrIsLost_data() {
        QTest::addColumn<QString>("input");
        QTest::addColumn<QSize>("size");
        for (const auto* input : {"kernels", "unet", "trace", "summary", "crowd", "compared"}) {
            QTest::addRow("%s on a page", input) << input << QSize(1024, 640);
            QTest::addRow("%s in a panel", input) << input << QSize(520, 280);
        }
    }

    void nothingOverlapsOrIsLost() {
        QFETCH(QString, input);
        QFETCH(QSize, size);
        const auto charts = buildAllCharts(namedInput(input)).charts;
        QVERIFY(charts.size() >= 4);
        const QRectF page({}, size);
        for (const auto& data : charts) {
            const Figure figure(data, styleFor(size), size);
            const auto fault = figure.bubbles() ? faultOf(*figure.bubbles(), page)
                                                : faultOf(*figure.bars(), page, styleFor(size));
            QVERIFY2(fault.isEmpty(), qPrintable(QString::fromStdString(data.id) + ": " + fault));
            if (figure.bubbles()) {
                QCOMPARE(figure.bubbles()->bubbles.size(),
                         std::get<BubblePlot>(data.plot).bubbles.size());
            }
        }
    }

    void showsTheRoofsOverAnEmptyPlot() {
        auto input = namedInput("kernels");
        input.entries = selectEntries(*input.run, {"gather_rows"}).value();
        const auto data = chartOf("roofline", input);
        const Figure figure(data, exportStyle(ChartTheme::Light), {1024, 640});
        QVERIFY(figure.bubbles()->guides.size() >= 3);
        for (const auto& guide : figure.bubbles()->guides) {
            QVERIFY2(!guide.lines.empty(), guide.guide->label.c_str());
        }
    }

    void areaIsTime() {
        const auto data = chartOf("roofline", namedInput("kernels"));
        const Figure figure(data, exportStyle(ChartTheme::Light), {1024, 640});
        const auto& bubbles = figure.bubbles()->bubbles;
        // resample_kernel and gather_rows, as ncu times them.
        QCOMPARE(std::pow(bubbles.front().disc.radius / bubbles.back().disc.radius, 2),
                 330688.0 / 49920);
    }

    void arrowsRunFromBaseToOther() {
        const auto data = chartOf("utilization", namedInput("compared"));
        const Figure figure(data, exportStyle(ChartTheme::Light), {1024, 640});
        const auto& arrows = figure.bubbles()->arrows;
        const auto arrowOf = [&](const QString& kernel) {
            return std::ranges::find(arrows, itemNamed(data, kernel), &PlacedArrow::item);
        };
        QVERIFY(arrowOf("scale_staged") != arrows.end());
        QVERIFY(arrowOf("scale_staged")->lines.back().dx() > 0);
        QVERIFY(arrowOf("stream_triad") == arrows.end());
    }

    void labelsTheSelectedKernel() {
        const auto data = chartOf("utilization", namedInput("crowd"));
        const auto labelled = [&](const PlotView& view) {
            const Figure figure(data, exportStyle(ChartTheme::Light), {1024, 640}, view);
            return std::ranges::count(figure.bubbles()->labels, std::optional<std::size_t>(140),
                                      &PlacedLabel::item);
        };
        PlotView view;
        QCOMPARE(labelled(view), 0);
        view.selected.resize(data.items.size());
        view.selected[140] = true;
        QCOMPARE(labelled(view), 1);
    }

    void zoomsAboutAPointAndStaysInside() {
        PlotFrame frame{.area = {0, 0, 200, 100}, .shown = {0, 8, 0, 4}, .whole = {0, 8, 0, 4}};
        frame.shown = zoomed(frame, {50, 25}, {2, 2}).value();
        QCOMPARE(frame.shown, Viewport({1, 5, 1.5, 3.5}));
        QCOMPARE(panned(frame, frame.shown, {-50, 0}), Viewport({2, 6, 1.5, 3.5}));
        QCOMPARE(panned(frame, frame.shown, {999, 999}), Viewport({0, 4, 2, 4}));
        QVERIFY(!zoomed(frame, {0, 0}, {0.1, 0.1}));
    }

    void scrollsRowsThatDoNotFit() {
        const auto data = chartOf("stalls", namedInput("unet"));
        const QSize size(520, 280);
        const Figure top(data, styleFor(size), size);
        QVERIFY(top.bars()->scrollThumb && top.targetOf(0) && !top.targetOf(20));
        const Figure end(data, styleFor(size), size,
                         {panned(*top.frame(), top.frame()->shown, {0, -9999})});
        QVERIFY(!end.targetOf(0) && end.targetOf(20));
    }
};

QTEST_MAIN(ChartLayoutTest)
#include "ChartLayoutTest.moc"
