#include "ui/charts/bars/Histogram.h"

#include "ui/charts/bars/ChartParts.h"
#include "ui/charts/draw/ChartStyle.h"
#include "ui/look/ChartColours.h"
#include "ui/look/Layouts.h"

#include <QBarSeries>
#include <QBarSet>
#include <QChartView>
#include <QLineSeries>
#include <QToolTip>

#include <algorithm>

namespace rafter {
namespace {

/// A bin that holds anything is at least this share of the highest, so that it can be seen.
constexpr double lowestBin = 0.02;

} // namespace

Histogram::Histogram(QWidget* parent) : QWidget(parent), m_view(new QChartView) {
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_view->setFocusPolicy(Qt::NoFocus);
    flushColumn(this)->addWidget(m_view);
}

void Histogram::setBins(Bins bins) {
    m_bins = std::move(bins);
    fill();
}

bool Histogram::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        fill();
    }
    return QWidget::event(event);
}

void Histogram::fill() {
    if (m_bins.counts.empty()) {
        return;
    }
    const auto style = panelStyle(palette(), font());
    const double most = std::ranges::max(m_bins.counts);
    auto* set = new QBarSet({});
    for (const double count : m_bins.counts) {
        set->append(count > 0 ? std::max(count, most * lowestBin) : 0);
    }
    set->setPen(Qt::NoPen);
    set->setBrush(blend(style.accent, style.ground, 0.75));
    connect(set, &QBarSet::hovered, this, [this](bool over, int bin) {
        QToolTip::showText(QCursor::pos(), over ? m_bins.tooltips.value(bin) : QString(), this);
    });
    auto* series = new QBarSeries;
    series->append(set);
    series->setBarWidth(0.92);

    auto* chart = plainChart();
    chart->setMargins({12, 0, 24, 0});
    chart->addSeries(series);
    // Bin n is centred on n.
    const auto bins = static_cast<double>(m_bins.counts.size());
    const double median = bins * m_bins.median.value_or(0) - 0.5;
    if (m_bins.median) {
        auto* line = new QLineSeries;
        line->append({{median, 0}, {median, most}});
        line->setPen(QPen(style.ink, 1, Qt::DashLine));
        chart->addSeries(line);
    }
    auto* ticks = labelAxis(style.font, style.muted);
    for (const auto& tick : m_bins.ticks) {
        addLabel(*ticks, tick,
                 bins * ticks->count() / static_cast<double>(m_bins.ticks.size() - 1) - 0.5);
    }
    attach(*chart, ticks, Qt::AlignBottom, -0.6, bins - 0.4);
    if (m_bins.median) {
        auto* top = labelAxis(style.font, style.muted);
        addLabel(*top, tr("median"), median);
        attach(*chart, top, Qt::AlignTop, -0.6, bins - 0.4);
    }
    auto* counts = plainAxis<QValueAxis>(style.font, style.muted);
    counts->setTickCount(2);
    counts->setLabelFormat("%d");
    counts->setGridLineVisible(true);
    counts->setGridLinePen(QPen(style.frame, 1));
    attach(*chart, counts, Qt::AlignLeft, 0, most);

    const std::unique_ptr<QChart> earlier(m_view->chart());
    m_view->setChart(chart);
    m_view->setBackgroundBrush(style.ground);
}

} // namespace rafter
