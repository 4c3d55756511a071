#include "model/analysis/Wording.h"
#include "model/base/Utf8.h"
#include "ui/charts/kinds/RunCaptions.h"
#include "ui/charts/kinds/Subjects.h"

#include <algorithm>

namespace rafter {
namespace {

constexpr std::size_t defaultLines = 10;
constexpr std::size_t mostLines = 200;
constexpr double changeRadius = 6;
/// Times that span more than this factor get a log axis.
constexpr double widestLinearSpan = 20;
constexpr std::array<QRgb, 10> lineColours{0x0072B2, 0xD55E00, 0x009E73, 0xAA3377, 0xE69F00,
                                           0x56B4E9, 0x8F6BD0, 0x8A8A25, 0xE8738F, 0xA0715A};

/// The total, and then the rows that changed, by the time that they moved, and then the longest.
std::vector<const TrendRow*> rowsToDraw(const ChartInput& input) {
    const auto movedNs = [](const TrendRow* row) {
        const auto timeIn = [row](std::size_t run) { return row->cells[run].fairNs.value_or(0); };
        return row->changedAt ? std::abs(timeIn(*row->changedAt) - timeIn(*row->changedAt - 1)) : 0;
    };
    std::vector<const TrendRow*> rows;
    for (const auto& row : input.trend->rows) {
        rows.push_back(&row);
    }
    // Half of the lines go to the longest kernels, whether they changed or not.
    const auto count = std::min(
        {input.top.value_or(input.edits.barLines ? *input.edits.barLines / 2 : defaultLines),
         mostLines, rows.size()});
    std::ranges::stable_sort(std::span(rows).subspan(count / 2), std::greater{}, movedNs);
    rows.resize(count);
    if (input.trend->rows.size() > 1) {
        rows.insert(rows.begin(), &input.trend->total);
    }
    std::erase_if(rows, [&](const TrendRow* row) {
        return input.edits.hidden.contains(elideMiddle(row->shortName, longestLabel));
    });
    return rows;
}

ChartItem itemOf(const TrendRow& row, const Comparison& comparison) {
    ChartItem item{.label = elideMiddle(row.shortName, longestLabel)};
    const auto isOfRow = [&row](const std::optional<ComparedKernel>& kernel) {
        return kernel && std::ranges::count(row.cells, kernel->summary.name, &TrendCell::name) > 0;
    };
    for (const auto& compared : comparison.rows) {
        if (isOfRow(compared.base) || isOfRow(compared.other)) {
            item.baseEntries = compared.base ? compared.base->entries : item.baseEntries;
            item.entries = compared.other ? compared.other->entries : item.entries;
        }
    }
    return item;
}

void addLine(const TrendRow& row, const std::vector<std::string>& labels, double unitSize,
             const QColor& colour, BubblePlot& plot, ChartData& data) {
    const auto item = data.items.size() - 1;
    for (std::size_t run = 0; run < row.cells.size(); ++run) {
        const auto& cell = row.cells[run];
        if (!cell.fairNs) {
            continue;
        }
        const bool changed = row.changedAt == run;
        const bool moved = cell.status == Status::Faster || cell.status == Status::Slower;
        const QPointF at(static_cast<double>(run), *cell.fairNs / unitSize);
        if (run == 0 || !row.cells[run - 1].fairNs) {
            plot.guides.push_back({.item = item, .colour = colour});
        }
        plot.guides.back().points.push_back(at);
        plot.bubbles.push_back({.item = item,
                                .at = at,
                                .radius = changed                 ? changeRadius
                                          : row.cells.size() > 30 ? 1.2
                                                                  : 2.5,
                                .colour = colour.isValid() ? colour : QColor(Qt::gray),
                                .remark = moved ? "  " + formatChangePct(cell.changePct) : "",
                                .tooltip = data.items[item].label + '\n' + labels[run] +
                                           "\nTime: " + timeText(cell.durationNs) +
                                           (cell.changePct ? "\nAgainst the baseline: " +
                                                                 formatChangePct(cell.changePct)
                                                           : "")});
        data.table.rows.push_back({labels[run], row.name, data.items[item].label, cell.durationNs,
                                   cell.fairNs, cell.changePct, std::string(statusId(cell.status)),
                                   std::string(changed ? "yes" : "")});
    }
}

std::optional<Unavailable> lacksForTrend(const ChartInput& input) {
    return input.trend && input.comparison ? std::nullopt
                                           : std::optional(Unavailable{"it takes several runs"});
}

void fillTrend(const ChartInput& input, ChartData& data) {
    const auto rows = rowsToDraw(input);
    double least = std::numeric_limits<double>::infinity();
    double most = 0;
    bool scaled = false;
    for (const auto* row : rows) {
        for (const auto& cell : row->cells) {
            const double fairNs = cell.fairNs.value_or(missing);
            least = std::fmin(least, fairNs);
            most = std::fmax(most, fairNs);
            scaled = scaled || std::abs(fairNs / cell.durationNs.value_or(missing) - 1) > 0.02;
        }
    }
    const auto labels = allRunLabels(input);
    const auto unit = displayUnit(Unit::Nanoseconds, most);
    const auto last = static_cast<double>(labels.size() - 1);
    // The room after the last run is for the lines' labels.
    BubblePlot plot{.x = {.reaches = {0, last * 1.55}, .names = labels},
                    .y = {axisTitle(input, "Kernel time", Unit::Nanoseconds, unit.symbol),
                          least > 0 && most > widestLinearSpan * least,
                          {0}}};
    data.table.columns = {"run",           "name",       "label",  "duration_ns",
                          "comparable_ns", "change_pct", "status", "changed_here"};
    for (const auto* row : rows) {
        const bool isTotal = row == &input.trend->total;
        data.items.push_back(isTotal ? ChartItem{row->shortName} : itemOf(*row, *input.comparison));
        addLine(*row, labels, unit.size,
                isTotal ? QColor()
                        : QColor(lineColours[(data.items.size() + lineColours.size() - 2) %
                                             lineColours.size()]),
                plot, data);
    }
    data.title = "Kernel time over " + counted(labels.size(), "run", "runs");
    data.subtitle.clear();
    data.legend = {{LegendEntry::Mark::Size, "The run in which it changed most", {}, changeRadius}};
    const auto kernels = rows.size() - std::ranges::count(rows, &input.trend->total);
    if (kernels < input.trend->rows.size()) {
        data.notes.push_back(countText(kernels) + " of " +
                             counted(input.trend->rows.size(), "kernel", "kernels") +
                             ": the longest, and those that changed most.");
    }
    // The axis has room to name only some of many runs.
    if (const auto run = input.trend->total.changedAt; run && !labels[*run].empty()) {
        data.notes.push_back("The total changed most in " + labels[*run] + '.');
    }
    const auto& baseline = labels[input.trend->baseline];
    data.notes.push_back("Percentages compare a line's last run with " +
                         (baseline.empty() ? "the baseline" : baseline) + '.');
    if (scaled) {
        data.notes.emplace_back(
            "Times are for the baseline's amount of work, and the total leaves out cache flushes.");
    }
    if (!plot.bubbles.empty()) {
        data.plot = std::move(plot);
    }
}

} // namespace

const Chart trendChart("trend", "Trend", lacksForTrend, fillTrend);

} // namespace rafter
