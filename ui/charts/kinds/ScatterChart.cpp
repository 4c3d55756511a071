#include "model/analysis/CounterHelp.h"
#include "ui/charts/kinds/Bubbles.h"
#include "ui/charts/kinds/RunCaptions.h"
#include "ui/charts/kinds/ScatterAxes.h"

#include <algorithm>

namespace rafter {
namespace {

/// Values that span more than this factor get a log axis.
constexpr double logarithmicSpan = 200;

class ScatterAxis {
public:
    ScatterAxis(const ChartInput& input, const Subjects& subjects, const std::string& name)
        : m_field(fieldOf(scatterQuantity(input, name).value())) {
        double least = std::numeric_limits<double>::infinity();
        double most = 0;
        for (const auto* side : subjects.sides()) {
            const double value = read(*side);
            least = std::fmin(least, value);
            most = std::fmax(most, value);
        }
        const bool percent = m_field.unit == Unit::Percent;
        m_axis.logarithmic = !percent && least > 0 && most > least * logarithmicSpan;
        const bool plainCount = m_axis.logarithmic && m_field.unit == Unit::Count;
        auto unit = displayUnit(m_field.unit, plainCount ? 0 : most);
        const auto& counters = subjects.runs.back()->profile().counters;
        if (const auto column = counters.findColumn(name);
            column != none && m_field.unit == Unit::Count &&
            !unitOfColumn(counters, column).empty()) {
            unit.symbol +=
                (unit.symbol.empty() ? "" : " of ") + std::string(unitOfColumn(counters, column));
        }
        m_unitSize = unit.size;
        m_axis.title = axisTitle(input, m_field.label, m_field.unit, unit.symbol);
        // Values that lie close together would end in a corner of an axis from zero.
        if (!m_axis.logarithmic && least < most / 2) {
            m_axis.reaches = {0};
        }
    }

    const Field& field() const { return m_field; }
    const Axis& axis() const { return m_axis; }
    double place(const Side& side) const { return read(side) / m_unitSize; }

private:
    double read(const Side& side) const {
        return std::get<std::optional<double>>(m_field.value(side)).value_or(missing);
    }

    Field m_field;
    Axis m_axis;
    double m_unitSize = 1;
};

std::optional<Unavailable> lacksForScatter(const ChartInput& input) {
    std::vector<Metric> metrics;
    for (const auto& name : scatterNames(input)) {
        const auto quantity = scatterQuantity(input, name);
        if (!quantity) {
            return Unavailable{"the profile has no metric or counter named \"" + name + '"'};
        }
        if (const auto metric = findMetric(name);
            metric && info(*metric).label == quantity->title()) {
            metrics.push_back(*metric);
        }
    }
    return require(input, metrics);
}

void fillScatter(const ChartInput& input, ChartData& data) {
    const auto subjects = bubbleSubjects(input);
    const auto names = scatterNames(input);
    const ScatterAxis x(input, subjects, names[0]);
    const ScatterAxis y(input, subjects, names[1]);
    data.title = y.field().label + " against " + x.field().label;
    fillBubbles(
        subjects, {x.field(), y.field()}, {x.axis(), y.axis()},
        [&](const Side& side) { return bubbleAt(x.place(side), y.place(side)); }, data);
}

} // namespace

const Chart scatterChart("scatter", "Scatter", lacksForScatter, fillScatter);

} // namespace rafter
