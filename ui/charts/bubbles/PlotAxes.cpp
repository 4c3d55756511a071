#include "ui/charts/bubbles/PlotAxes.h"

#include <algorithm>
#include <cmath>

namespace rafter {
namespace {

/// Over fewer decades than this, QCPAxisTickerLog steps evenly.
constexpr double fewestDecades = 1.6;

/// Where there is room, it also puts ticks at 2 and 5 times each power of ten.
class DecadeTicker : public QCPAxisTickerLog {
protected:
    QVector<double> createTickVector(double step, const QCPRange& range) override {
        const double decades = std::log10(range.upper / range.lower);
        auto ticks = QCPAxisTickerLog::createTickVector(step, range);
        for (auto index = ticks.size();
             index-- > 0 && decades >= fewestDecades && decades * 3 <= tickCount();) {
            ticks.insert(index + 1, 5 * ticks[index]);
            ticks.insert(index + 1, 2 * ticks[index]);
        }
        return ticks;
    }
};

bool isLogarithmic(const QCPAxis& axis) {
    return axis.scaleType() == QCPAxis::stLogarithmic;
}

double lengthOf(const QCPAxis& axis) {
    return axis.orientation() == Qt::Horizontal ? axis.axisRect()->width()
                                                : axis.axisRect()->height();
}

/// Names that have no room side by side slant, and then only every so many show.
void fitNames(QCPAxis& axis, const std::vector<std::string>& names) {
    const auto font = axis.tickLabelFont();
    const double room = lengthOf(axis) / axis.range().size();
    const bool slanted = std::ranges::any_of(names, [&](const std::string& name) {
        return textWidth(font, QString::fromStdString(name)) + 8 > room;
    });
    const auto stride =
        static_cast<std::size_t>(std::clamp(std::ceil(2 * lineHeight(font) / room), 1.0, 1e6));
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (std::size_t index = 0; index < names.size(); index += stride) {
        const auto name = QString::fromStdString(names[index]);
        ticker->addTick(static_cast<double>(index), slanted ? fitText(font, name, 140) : name);
    }
    axis.setTicker(ticker);
    axis.setTickLabelRotation(slanted ? 30 : 0);
}

} // namespace

void styleFrame(QCPAxisRect& pane, const ChartStyle& style) {
    const QPen frame(style.frame, 1);
    // QCPAxisRect::axes() comes in another order in each process, and so would an SVG.
    for (const auto side : {QCPAxis::atLeft, QCPAxis::atRight, QCPAxis::atTop, QCPAxis::atBottom}) {
        auto& axis = *pane.axis(side);
        axis.setLayer("axes");
        axis.setBasePen(frame);
        axis.setTickPen(frame);
        axis.setSubTickPen(frame);
        axis.setVisible(true);
        axis.setTicks(false);
        axis.setTickLength(0, 4);
        axis.setSubTickLength(0, 2);
        axis.setPadding(0);
        axis.setTickLabelPadding(3);
        axis.setLabelPadding(3);
        axis.setTickLabelFont(style.smallFont);
        axis.setTickLabelColor(style.muted);
        axis.setLabelFont(style.font);
        axis.setLabelColor(style.ink);
        axis.grid()->setLayer("grid");
        axis.grid()->setVisible(false);
        axis.grid()->setPen(QPen(style.grid, 1));
        axis.grid()->setZeroLinePen(Qt::NoPen);
    }
    pane.setMinimumMargins({});
}

void showScale(QCPAxis& axis, const Axis& source) {
    if (source.logarithmic) {
        axis.setScaleType(QCPAxis::stLogarithmic);
        axis.setTicker(QSharedPointer<DecadeTicker>::create());
    }
    axis.setTicks(true);
    axis.grid()->setVisible(true);
}

void cover(QCPAxis& axis, const std::vector<double>& reaches, double paddingPixels) {
    const bool logarithmic = isLogarithmic(axis);
    const auto signs = logarithmic ? QCP::sdPositive : QCP::sdBoth;
    auto values = reaches;
    for (const auto* plottable : axis.plottables()) {
        bool found = false;
        const auto range = plottable->keyAxis() == &axis ? plottable->getKeyRange(found, signs)
                                                         : plottable->getValueRange(found, signs);
        if (found) {
            values.insert(values.end(), {range.lower, range.upper});
        }
    }
    QCPRange places;
    places.lower = places.upper = missing;
    for (const double value : values) {
        if (const double place = logarithmic ? std::log10(value) : value; std::isfinite(place)) {
            places.expand(place);
        }
    }
    if (std::isnan(places.lower)) {
        places = {0, 1};
    } else if (logarithmic && places.size() < 1) {
        places = {places.center() - 0.5, places.center() + 0.5};
    } else if (places.size() == 0) {
        places = {std::min(places.lower, 0.0), places.upper > 0 ? places.upper : places.upper + 1};
    }
    const double padding =
        places.size() * paddingPixels / std::max(lengthOf(axis) - 2 * paddingPixels, 1.0);
    setPlaces(axis, {places.lower - padding, places.upper + padding});
}

void fitLabels(QCPAxis& axis, const Axis& source) {
    axis.setLabel(
        fitText(axis.labelFont(), QString::fromStdString(source.title), lengthOf(axis) + 90));
    const auto places = placesOf(axis);
    const bool decades = source.logarithmic && places.size() >= fewestDecades;
    const bool powers = decades && (places.lower <= -5 || places.upper >= 6);
    const double spacing =
        lineHeight(axis.labelFont()) * (axis.orientation() == Qt::Horizontal ? 4 : 2.5);
    const double count = lengthOf(axis) / spacing * (decades ? 1.4 : source.logarithmic ? 0.6 : 1);
    axis.ticker()->setTickCount(static_cast<int>(std::clamp(count, 3.0, decades ? 12.0 : 8.0)));
    axis.setSubTicks(decades && places.size() * 3 > axis.ticker()->tickCount() &&
                     places.size() < axis.ticker()->tickCount() &&
                     places.size() * 40 < lengthOf(axis));
    axis.setNumberFormat(powers ? "eb" : "gb");
    axis.setNumberPrecision(powers ? 0 : 7);
    if (!source.names.empty()) {
        fitNames(axis, source.names);
    }
}

QCPRange placesOf(const QCPAxis& axis) {
    const auto range = axis.range();
    return isLogarithmic(axis) ? QCPRange(std::log10(range.lower), std::log10(range.upper)) : range;
}

void setPlaces(QCPAxis& axis, const QCPRange& places) {
    axis.setRange(isLogarithmic(axis)
                      ? QCPRange(std::pow(10, places.lower), std::pow(10, places.upper))
                      : places);
}

} // namespace rafter
