#include "ui/charts/kinds/Charts.h"

#include "model/base/Utf8.h"
#include "ui/charts/kinds/RunCaptions.h"

#include <algorithm>

namespace rafter {

namespace {

void applyEdits(const FigureEdits& edits, ChartData& data) {
    data.title = printableUtf8(edits.title.value_or(data.title));
    if (edits.caption) {
        data.notes = {printableUtf8(*edits.caption)};
    }
    for (auto& item : data.items) {
        if (const auto name = edits.names.find(item.label); name != edits.names.end()) {
            item.label = printableUtf8(name->second);
        }
    }
}

} // namespace

std::span<const Chart* const> allCharts() {
    static const std::array charts{
        &rooflineChart,  &trendChart,     &changesChart,   &ranksChart,        &utilizationChart,
        &stallsChart,    &occupancyChart, &breakdownChart, &speedOfLightChart, &cacheChart,
        &registersChart, &scatterChart,   &timelineChart,
    };
    return charts;
}

std::span<const Chart* const> panelCharts() {
    return allCharts().first(allCharts().size() - 1);
}

const Chart* findChart(std::string_view id) {
    const auto charts = allCharts();
    const auto found = std::ranges::find(charts, id, &Chart::id);
    return found == charts.end() ? nullptr : *found;
}

const Chart* chartToOpenWith(const Chart* wanted, const ChartInput& input) {
    std::vector preferred{wanted, &breakdownChart};
    // A job's first question is which rank, and its shapes cover little of its time.
    if (wanted == &rooflineChart && !holds(input, Metric::FlopPerS)) {
        preferred.insert(preferred.begin(), &ranksChart);
    }
    std::ranges::copy(panelCharts(), std::back_inserter(preferred));
    const auto found = std::ranges::find_if(
        preferred, [&](const Chart* chart) { return chart->shownFor(input) != nullptr; });
    return found == preferred.end() ? wanted : *found;
}

std::string Unavailable::message() const {
    return capitalised(reason) + '.' + (advice.empty() ? "" : ' ' + advice);
}

std::optional<Unavailable> Chart::unavailable(const ChartInput& input) const {
    if (!input.comparison && !input.run) {
        return Unavailable{"no profile is open"};
    }
    if (!input.comparison && input.run->profile().launches.empty()) {
        return Unavailable{"the profile holds no kernels"};
    }
    if (input.comparison ? input.comparison->rows.empty()
                         : input.entries.empty() && this != &timelineChart) {
        return Unavailable{"no kernel passes the filter"};
    }
    const auto why = m_lacks(input);
    return why ? why : requireGrouping(input, input.by);
}

const Chart* Chart::shownFor(const ChartInput& input) const {
    if (!unavailable(input)) {
        return this;
    }
    const auto* other = m_standIn != nullptr ? m_standIn(input) : nullptr;
    return other != nullptr && !other->unavailable(input) ? other : nullptr;
}

ChartData Chart::build(const ChartInput& input) const {
    ChartData data{.id = std::string(m_id), .title = std::string(m_title)};
    const auto why = unavailable(input);
    if (!why) {
        data.subtitle = describeSource(input);
        m_fill(input, data);
        if (data.empty()) {
            data.legend.clear();
            data.notes = {input.edits.hidden.empty()
                              ? "None of these kernels has the counters for this chart."
                              : "All that it would show is hidden."};
            return data;
        }
        if (const auto caveat = unitCaveat(input)) {
            data.notes.push_back(*caveat);
        }
        applyEdits(input.edits, data);
        return data;
    }
    if (const auto* other = shownFor(input)) {
        data = other->build(input);
        if (!input.edits.caption) {
            data.notes.insert(data.notes.begin(), "Shown in place of the " + std::string(m_id) +
                                                      ", because " + why->reason + '.');
        }
        return data;
    }
    data.notes.push_back(why->message());
    return data;
}

} // namespace rafter
