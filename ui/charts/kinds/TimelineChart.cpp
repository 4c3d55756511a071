#include "ui/charts/kinds/RunCaptions.h"
#include "ui/charts/kinds/Subjects.h"
#include "ui/look/Theme.h"
#include "ui/timeline/TimelinePainter.h"

#include <QPainter>

#include <algorithm>

namespace rafter {
namespace {

/// The timeline shrinks or grows to fill the figure, within these factors.
constexpr double smallestTimeline = 0.7;
constexpr double largestTimeline = 1.4;

void paintTimeline(const std::shared_ptr<const TimelineScene>& scene, const TimelineFrame& frame,
                   QPainter& painter, const QRectF& area, const QFont& font,
                   const Colours& scheme) {
    const TimelinePainter lanes(scene, font);
    const double wanted = lanes.wholeHeight() + 1;
    const double scale = std::clamp(area.height() / wanted, smallestTimeline, largestTimeline);
    QRectF scaled({}, area.size() / scale);
    painter.translate(area.topLeft());
    painter.scale(scale, scale);
    if (area.height() / wanted < smallestTimeline) {
        painter.setFont(font);
        painter.setPen(scheme.muted);
        painter.drawText(scaled, Qt::AlignBottom | Qt::AlignRight,
                         "More rows would need a higher picture.");
        scaled.setHeight(scaled.height() - lanes.laneHeight());
    }
    lanes.paint(painter, scaled, scheme, frame);
}

ChartTable launchTable(const Run& run, Entries entries, std::int64_t originNs) {
    ChartTable table;
    const auto& profile = run.profile();
    table.columns = {"label", "rank", "start_ns", "duration_ns"};
    for (const auto entry : entries) {
        if (const auto startNs = profile.launches.startNs[entry]; startNs != noTime) {
            table.rows.push_back(
                {profile.kernels[profile.launches.kernel[entry]].shortName,
                 std::optional<double>(profile.rankOf(profile.launches.device[entry])),
                 std::optional(static_cast<double>(startNs - originNs)),
                 known(profile.launches.durationNs[entry])});
        }
    }
    return table;
}

std::optional<Unavailable> lacksForTimeline(const ChartInput& input) {
    return runsOf(input).back()->activity()
               ? std::nullopt
               : std::optional(
                     Unavailable{"the profile has no undisturbed times of its launches",
                                 "Trace the program with nsys, torch.profiler or rafter record."});
}

void fillTimeline(const ChartInput& input, ChartData& data) {
    const auto& run = input.comparison ? input.comparison->other : input.run;
    const auto entries = entriesByRun(input).back();
    const auto scene = std::make_shared<const TimelineScene>(run, SceneOptions{input.filter.rank});
    TimelineFrame frame{.zoom = input.filter.window.value_or(scene->activeTime())};
    if (input.filter.picksKernels() || !input.filter.excludeRegex.empty()) {
        frame.highlight = std::make_shared<const LaunchHighlight>(scene->highlight(entries));
        data.notes.emplace_back("Kernels that do not pass the filter are faded.");
    }
    for (const auto& [label, colour] : scene->legend()) {
        data.legend.push_back({.label = label.toStdString(), .colour = colour});
    }
    data.title =
        input.filter.rank ? "Timeline of rank " + std::to_string(*input.filter.rank) : "Timeline";
    data.subtitle = describeSource(
        {.run = run, .entries = entries, .edits = {.runLabels = {runLabelsOf(input).back()}}});

    data.plot = PaintedPlot{
        [scene, frame](QPainter& painter, const QRectF& area, const QFont& font, bool dark) {
            paintTimeline(scene, frame, painter, area, font, coloursOf(dark));
        },
        [run, entries, originNs = scene->extent().startNs] {
            return launchTable(*run, entries, originNs);
        }};
}

} // namespace

const Chart timelineChart("timeline", "Timeline", lacksForTimeline, fillTimeline);

} // namespace rafter
