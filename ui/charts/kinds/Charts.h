#pragma once

#include "ui/charts/ChartData.h"
#include "ui/charts/ChartInput.h"

// Nothing here touches a widget or a font, so any thread may call it.
namespace rafter {

/// Why an input does not allow a chart.
struct Unavailable {
    std::string reason; ///< Lower case, with no full stop; names what is lacking.
    std::string advice; ///< How to get that; may be empty.

    /// The reason and the advice as whole sentences.
    std::string message() const;
};

/// One kind of chart.
class Chart {
public:
    /// These two get an input that holds kernels, and Fill only one that lacks nothing.
    using Lacks = std::optional<Unavailable> (*)(const ChartInput&);
    using Fill = void (*)(const ChartInput&, ChartData&);
    using StandIn = const Chart* (*)(const ChartInput&);

    /// `id` is the name on the command line, "speed-of-light", and `title` the one in a menu.
    constexpr Chart(std::string_view id, std::string_view title, Lacks lacks, Fill fill,
                    StandIn standIn = nullptr)
        : m_id(id), m_title(title), m_lacks(lacks), m_fill(fill), m_standIn(standIn) {}

    std::string_view id() const { return m_id; }
    std::string_view title() const { return m_title; }

    /// Empty if the input allows this chart itself. Quick enough for the window's thread.
    std::optional<Unavailable> unavailable(const ChartInput& input) const;

    /// This chart if the input allows it, or else the one that stands in for it, or else null.
    const Chart* shownFor(const ChartInput& input) const;

    /// The chart that is shownFor() the input, with a note if it stands in. If there is none, empty
    /// data that says what is lacking.
    ChartData build(const ChartInput& input) const;

private:
    std::string_view m_id;
    std::string_view m_title;
    Lacks m_lacks;
    Fill m_fill;
    StandIn m_standIn;
};

// Each is defined in the file of its name.
extern const Chart rooflineChart;
extern const Chart utilizationChart;
extern const Chart stallsChart;
extern const Chart occupancyChart;
extern const Chart breakdownChart;
extern const Chart speedOfLightChart;
extern const Chart cacheChart;
extern const Chart registersChart;
extern const Chart scatterChart;
extern const Chart changesChart;
extern const Chart timelineChart;
extern const Chart trendChart;
extern const Chart ranksChart;

/// Every chart, in the order of menus and reports.
std::span<const Chart* const> allCharts();

/// All but the timeline, which has a view of its own in the window.
std::span<const Chart* const> panelCharts();

/// Null if there is no such chart.
const Chart* findChart(std::string_view id);

/// `wanted`, unless it would be empty and another chart would not. A job without counters opens on
/// its ranks.
const Chart* chartToOpenWith(const Chart* wanted, const ChartInput& input);

} // namespace rafter
