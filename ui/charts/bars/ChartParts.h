#pragma once

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>

namespace rafter {

// The parts of Qt Charts, set up as every chart here wants them.

/// With no ground, margin or legend.
inline QChart* plainChart() {
    auto* chart = new QChart;
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    return chart;
}

/// To all series of the chart.
inline void attach(QChart& chart, QAbstractAxis* axis, Qt::Alignment side, double low,
                   double high) {
    chart.addAxis(axis, side);
    for (auto* series : chart.series()) {
        series->attachAxis(axis);
    }
    axis->setRange(low, high);
}

/// An axis with whole labels, and no line or grid.
template <typename Axis>
Axis* plainAxis(const QFont& font, const QColor& colour) {
    auto* axis = new Axis;
    axis->setLabelsFont(font);
    axis->setLabelsColor(colour);
    axis->setTruncateLabels(false);
    axis->setGridLineVisible(false);
    axis->setLineVisible(false);
    return axis;
}

/// An axis whose labels stand at chosen values, above -1. Add them in rising order.
inline QCategoryAxis* labelAxis(const QFont& font, const QColor& colour) {
    auto* axis = plainAxis<QCategoryAxis>(font, colour);
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setStartValue(-1);
    return axis;
}

/// `text` stays plain text, though Qt Charts reads labels as HTML and drops one that repeats
/// another.
inline void addLabel(QCategoryAxis& axis, const QString& text, double value, int rightMargin = 0) {
    axis.append(QString("<!--%1--><p style='white-space:pre; margin:0 %2px 0 0'>")
                        .arg(axis.count())
                        .arg(rightMargin) +
                    text.toHtmlEscaped() + "</p>",
                value);
}

} // namespace rafter
