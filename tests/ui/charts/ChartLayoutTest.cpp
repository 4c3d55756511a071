#include "tests/ui/charts/ChartInputs.h"
#include "ui/charts/bubbles/BubbleFigure.h"
#include "ui/charts/bubbles/BubbleSizes.h"
#include "ui/charts/export/ChartFiles.h"

#include <QApplication>
#include <QGraphicsTextItem>
#include <QGraphicsView>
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
QString faultOf(const PlacedMarks& layout, const QRectF& page) {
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

QString faultOf(Figure& figure, const BarPlot& plot, const QRectF& page) {
    figure.record();
    QList<QRectF> boxes;
    qsizetype beside = 0;
    for (const auto* item : static_cast<QGraphicsView&>(figure.widget()).items()) {
        const auto* text = qgraphicsitem_cast<const QGraphicsTextItem*>(item);
        if (text == nullptr || !text->isVisible() || text->toPlainText().isEmpty()) {
            continue;
        }
        const auto box = text->sceneBoundingRect().adjusted(1, 2, -1, -2);
        if (!page.contains(box) || box.intersects(figure.dataArea()) ||
            std::ranges::any_of(boxes,
                                [&](const QRectF& other) { return other.intersects(box); })) {
            return text->toPlainText() + " does not fit";
        }
        boxes << box;
        beside += box.center().y() < figure.dataArea().bottom() ? 1 : 0;
    }
    for (const auto& row : plot.rows) {
        beside -= figure.targetOf(row.item) ? 1 + std::ssize(row.notes) : 0;
    }
    return beside == 0 ? "" : "a name or a note is hidden";
}

ChartStyle styleFor(QSize size) {
    return size.width() < 600 ? panelStyle(QApplication::palette(), QApplication::font())
                              : exportStyle(ChartTheme::Light);
}

std::unique_ptr<Figure> arranged(const ChartData& data, QSize size = {1024, 640}) {
    auto figure = figureOf(data, styleFor(size));
    figure->arrange(size);
    return figure;
}

} // namespace

class ChartLayoutTest : public QObject {
    Q_OBJECT

private slots:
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
        BubblePlot plot{.x = {.logarithmic = logarithmic}};
        for (const double value : values) {
            plot.bubbles.push_back({.at = {value, 1}});
        }
        const ChartData data{.items = {{"kernel"}}, .plot = plot};
        const auto figure = arranged(data);
        QCOMPARE(marksOf(*figure).bubbles.at(0).bubble->at.x(), values.front());
    }

    void nothingOverlapsOrIsLost_data() {
        QTest::addColumn<QString>("input");
        QTest::addColumn<QSize>("size");
        for (const auto* input :
             {"kernels", "unet", "trace", "summary", "crowd", "series", "job", "shapes"}) {
            QTest::addRow("%s on a page", input) << input << QSize(1024, 640);
            QTest::addRow("%s in a panel", input) << input << QSize(520, 280);
        }
    }

    void nothingOverlapsOrIsLost() {
        QFETCH(QString, input);
        QFETCH(QSize, size);
        const auto charts = buildAllCharts(namedInput(input)).charts;
        QVERIFY(charts.size() >= 3);
        const QRectF page({}, size);
        for (const auto& data : charts) {
            if (std::holds_alternative<PaintedPlot>(data.plot)) {
                continue;
            }
            const auto figure = arranged(data, size);
            const auto* bubbles = std::get_if<BubblePlot>(&data.plot);
            const auto fault = bubbles ? faultOf(marksOf(*figure), page)
                                       : faultOf(*figure, std::get<BarPlot>(data.plot), page);
            QVERIFY2(fault.isEmpty(), qPrintable(QString::fromStdString(data.id) + ": " + fault));
            QVERIFY(!bubbles || marksOf(*figure).bubbles.size() == bubbles->bubbles.size());
        }
    }

    void showsTheRoofsOverAnEmptyPlot() {
        auto input = namedInput("kernels");
        input.entries = selectEntries(*input.run, {"gather_rows"}).value();
        const auto data = chartOf("roofline", input);
        const auto figure = arranged(data);
        QVERIFY(marksOf(*figure).guides.size() >= 3);
        for (const auto& guide : marksOf(*figure).guides) {
            QVERIFY2(!guide.lines.empty(), guide.guide->label.c_str());
        }
    }

    void areaIsTime() {
        const auto data = chartOf("roofline", namedInput("kernels"));
        const auto figure = arranged(data);
        const auto& bubbles = marksOf(*figure).bubbles;
        // resample_kernel and gather_rows, as ncu times them.
        QCOMPARE(std::pow(bubbles.front().disc.radius / bubbles.back().disc.radius, 2),
                 330688.0 / 49920);
    }

    void arrowsRunFromBaseToOther() {
        const auto data = chartOf("utilization", namedInput("compared"));
        const auto figure = arranged(data);
        const auto& arrows = marksOf(*figure).arrows;
        const auto arrowOf = [&](const QString& kernel) {
            return std::ranges::find(arrows, itemNamed(data, kernel), &PlacedArrow::item);
        };
        QVERIFY(arrowOf("scale_staged") != arrows.end());
        QVERIFY(arrowOf("scale_staged")->chord.dx() > 0);
        QVERIFY(arrowOf("stream_triad") == arrows.end());
    }

    void noLabelHidesAnArrowsHead() {
        std::size_t arrows = 0;
        for (const auto* chart : {"roofline", "utilization", "cache", "registers"}) {
            const auto data = chartOf(chart, namedInput("compared"));
            for (int width = 340; width <= 1060; width += 60) {
                const auto figure = arranged(data, {width, width * 5 / 8});
                for (const auto& arrow : marksOf(*figure).arrows) {
                    ++arrows;
                    const auto head = arrow.chord.pointAt(1 - 3 / arrow.chord.length());
                    for (const auto& label : marksOf(*figure).labels) {
                        QVERIFY2(!label.item || !label.box.contains(head), qPrintable(label.text));
                    }
                }
            }
        }
        QVERIFY(arrows > 0);
    }

    void noArrowLeavesItsPane() {
        auto data = chartOf("roofline", namedInput("compared"));
        const auto item = itemNamed(data, "resample");
        const auto arrows = [&] {
            return std::ranges::count(marksOf(*arranged(data)).arrows, item, &PlacedArrow::item);
        };
        QCOMPARE(arrows(), 1);
        auto& bubbles = std::get<BubblePlot>(data.plot).bubbles;
        std::ranges::find(bubbles, item, &Bubble::item)->margin = 1;
        QCOMPARE(arrows(), 0);
    }

    void aRemovedKernelDoesNotSetTheScale() {
        const auto radii = [](const std::vector<std::string>& before) {
            const auto data =
                chartOf("utilization", inputOf(summaryRun(before), summaryRun({"kept"})));
            auto plot = std::get<BubblePlot>(data.plot);
            for (auto& bubble : plot.bubbles) {
                bubble.durationNs = bubble.removed ? 1e12 : 1e6;
            }
            const auto kept = std::ranges::find(plot.bubbles, false, &Bubble::removed);
            return BubbleSizes(plot, {1024, 640})
                .radius(plot.bubbles.at(kept - plot.bubbles.begin()));
        };
        QCOMPARE(radii({"flush", "kept"}), radii({"kept"}));
    }

    void labelsTheSelectedKernel() {
        const auto data = chartOf("utilization", namedInput("crowd"));
        const auto figure = arranged(data);
        const auto labelled = [&](const std::vector<bool>& selected) {
            figure->setSelected(selected);
            return std::ranges::count(marksOf(*figure).labels, std::optional<std::size_t>(140),
                                      &PlacedLabel::item);
        };
        QCOMPARE(labelled({}), 0);
        std::vector<bool> selected(data.items.size());
        selected[140] = true;
        QCOMPARE(labelled(selected), 1);
    }

    void zoomsAboutAPointAndStaysInside() {
        const auto data = chartOf("roofline", namedInput("kernels"));
        const auto figure = arranged(data);
        const auto item = itemNamed(data, "resample");
        const auto point = figure->targetOf(item)->box.center();
        figure->zoomAbout(point, 2);
        QVERIFY(QLineF(figure->targetOf(item)->box.center(), point).length() < 20);
        figure->pan({20, 0});
        const auto end = figure->zoom().value();
        figure->pan({1, 0});
        QCOMPARE(figure->zoom()->right, end.right);
        figure->zoomAbout(point, 0.1);
        QVERIFY(!figure->zoom());
    }

    void scrollsRowsThatDoNotFit() {
        const auto data = chartOf("stalls", namedInput("unet"));
        const auto figure = arranged(data, {520, 280});
        QVERIFY(figure->targetOf(0) && !figure->targetOf(20));
        figure->pan({0, 9999});
        QVERIFY(!figure->targetOf(0) && figure->targetOf(20));
    }
};

QTEST_MAIN(ChartLayoutTest)
#include "ChartLayoutTest.moc"
