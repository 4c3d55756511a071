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
    ScatterAxis(const ChartInput& input, const Subjects& subjects, ScatterQuantity quantity)
        : m_field(std::move(quantity.field)) {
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
        if (!quantity.rawUnit.empty()) {
            unit.symbol += (unit.symbol.empty() ? "" : " of ") + quantity.rawUnit;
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

class ScatterChart : public Chart {
public:
    ScatterChart() : Chart("scatter", "Scatter") {}

private:
    std::optional<Unavailable> lacks(const ChartInput& input) const override {
        std::vector<Metric> metrics;
        for (const auto& name : scatterNames(input)) {
            const auto quantity = scatterQuantity(input, name);
            if (!quantity) {
                return Unavailable{"the profile has no metric or counter named \"" + name + '"'};
            }
            if (quantity->metric) {
                metrics.push_back(*quantity->metric);
            }
        }
        return require(input, metrics);
    }

    void fill(const ChartInput& input, ChartData& data) const override {
        const auto subjects = bubbleSubjects(input);
        const auto names = scatterNames(input);
        const ScatterAxis x(input, subjects, scatterQuantity(input, names[0]).value());
        const ScatterAxis y(input, subjects, scatterQuantity(input, names[1]).value());
        data.title = y.field().label + " against " + x.field().label;
        fillBubbles(
            subjects, {x.field(), y.field()}, {x.axis(), y.axis()},
            [&](const Side& side) { return bubbleAt(x.place(side), y.place(side)); }, data);
    }
};

} // namespace

const Chart* scatterChart() {
    static const ScatterChart chart;
    return &chart;
}

} // namespace rafter
