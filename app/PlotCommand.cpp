#include "app/Console.h"
#include "app/InputOptions.h"
#include "ui/charts/export/ChartFiles.h"
#include "ui/charts/export/OffscreenApplication.h"
#include "ui/charts/kinds/Charts.h"
#include "ui/charts/kinds/RunCaptions.h"
#include "ui/timeline/TimelineScene.h"

#include <algorithm>
#include <charconv>

namespace rafter {
namespace {

struct PlotArguments {
    std::vector<std::string> files;
    std::string output;
    std::string chart;
    std::string format;
    std::string size;
    std::optional<std::size_t> dpi;
    std::string theme;
    std::string by;
    std::optional<std::size_t> top;
    std::string level;
    std::string stalls;
    std::string x;
    std::string y;
    std::string preset;
    std::optional<double> fontPoints;
    std::string zoom;
    std::string window;
    std::vector<std::string> title; ///< Lists, to tell an empty text from none.
    std::vector<std::string> caption;
    std::vector<std::string> labels;
    std::vector<std::string> renames;
    std::vector<std::string> hidden;
    InputOptions input;
    FilterOptions filter;
    PairOptions pairs;
    PeakOptions peaks;
};

int clampedToInt(std::size_t value) {
    return static_cast<int>(std::min<std::size_t>(value, std::numeric_limits<int>::max()));
}

Result<QSize> readSize(const std::string& text) {
    std::size_t width = 0;
    std::size_t height = 0;
    const auto* end = text.data() + text.size();
    const auto first = std::from_chars(text.data(), end, width);
    if (first.ec == std::errc() && (*first.ptr == 'x' || *first.ptr == 'X')) {
        const auto second = std::from_chars(first.ptr + 1, end, height);
        if (second.ec == std::errc() && second.ptr == end) {
            return QSize(clampedToInt(width), clampedToInt(height));
        }
    }
    return fail("--size cannot be \"" + text + '"',
                "Give the width and the height in pixels: 1600x1000.");
}

Result<ChartFormat> readFormat(const PlotArguments& arguments) {
    const auto named = chartFormatFromId(arguments.format);
    const auto bySuffix = chartFormatOfFile(arguments.output);
    if (arguments.chart == "all") {
        if (bySuffix || arguments.output == "-") {
            return fail("--chart all writes into a folder",
                        "Give -o a folder, and choose with --format.");
        }
        return named.value_or(ChartFormat::Png);
    }
    if (named && bySuffix && named != bySuffix) {
        return fail("the suffix contradicts --format " + arguments.format, {}, arguments.output);
    }
    if (!named && !bySuffix) {
        return fail(
            "the name does not say which format to write",
            "End it in .png, .svg, .pdf or .csv, or give --format. For a folder, add --chart all.",
            arguments.output);
    }
    return named ? *named : *bySuffix;
}

const FigurePreset* presetOf(const PlotArguments& arguments) {
    const auto* found = std::ranges::find(figurePresets, arguments.preset, &FigurePreset::id);
    return found == figurePresets.end() ? nullptr : found;
}

Result<std::optional<Viewport>> readZoom(const std::string& text) {
    if (text.empty()) {
        return std::nullopt;
    }
    QList<double> sides;
    for (const auto& part : QString::fromStdString(text).split(',')) {
        bool isNumber = false;
        const double side = part.toDouble(&isNumber);
        sides << (isNumber ? side : missing);
    }
    if (sides.size() != 4 || !known(sides[0] + sides[1] + sides[2] + sides[3]) ||
        sides[0] >= sides[1] || sides[2] == sides[3]) {
        return fail("--zoom cannot be \"" + text + '"',
                    "Give left,right,bottom,top, as powers of ten on a log axis: 0,2,-1,1.");
    }
    return Viewport{sides[0], sides[1], sides[2], sides[3]};
}

Result<FigureEdits> readEdits(const PlotArguments& arguments) {
    const auto lastOf = [](const std::vector<std::string>& texts) {
        return texts.empty() ? std::nullopt : std::optional(texts.back());
    };
    FigureEdits edits{.title = lastOf(arguments.title),
                      .caption = lastOf(arguments.caption),
                      .runLabels = arguments.labels,
                      .hidden = {arguments.hidden.begin(), arguments.hidden.end()}};
    for (const auto& rename : arguments.renames) {
        const auto separator = rename.find('=', 1);
        if (separator == std::string::npos) {
            return fail("--rename cannot be \"" + rename + '"',
                        "Give OLD=NEW, or OLD= for no label.");
        }
        edits.names[rename.substr(0, separator)] = rename.substr(separator + 1);
    }
    if (const auto* preset = presetOf(arguments)) {
        edits.barLines = preset->barLines;
    }
    return edits;
}

/// Fails on an edit of a run or a name that none of the charts has.
Result<void> checkEdits(ChartInput input, std::span<const Chart* const> charts,
                        const std::string& file) {
    if (input.edits.runLabels.size() > allRunLabels(input).size()) {
        return fail("there are more --label options than runs",
                    "Give one for each run, in their order.");
    }
    auto unknown = input.edits.hidden;
    for (const auto& [label, name] : input.edits.names) {
        unknown.insert(label);
    }
    input.edits = {.barLines = input.edits.barLines};
    for (const auto* chart : charts) {
        for (const auto& item :
             unknown.empty() ? std::vector<ChartItem>() : chart->build(input).items) {
            unknown.erase(item.label);
        }
    }
    if (!unknown.empty()) {
        return fail("the chart shows nothing named \"" + *unknown.begin() + '"',
                    "The column `label` of its CSV has the names.", file);
    }
    return {};
}

Result<ChartFileOptions> readFileOptions(const PlotArguments& arguments) {
    const auto* preset = presetOf(arguments);
    auto image = preset != nullptr ? preset->image() : ImageOptions();
    const auto format = readFormat(arguments);
    const auto size = arguments.size.empty() ? image.size : readSize(arguments.size);
    const auto zoom = readZoom(arguments.zoom);
    if (!zoom) {
        return tl::unexpected(zoom.error());
    }
    if (!format || !size) {
        return tl::unexpected(format ? size.error() : format.error());
    }
    image = {*size, arguments.dpi ? std::optional(clampedToInt(*arguments.dpi)) : image.dpi,
             arguments.theme == "dark" ? ChartTheme::Dark : ChartTheme::Light, *zoom,
             arguments.fontPoints.value_or(image.fontPoints)};
    auto inputs = arguments.pairs.files();
    inputs.insert(inputs.end(), arguments.files.begin(), arguments.files.end());
    inputs.push_back(arguments.peaks.ceilingsFile);
    ChartFileOptions options{*format, image, arguments.input.guard(inputs)};
    return checkImageOptions(options.image).map([&] { return options; });
}

Result<ChartInput> readChartOptions(const PlotArguments& arguments) {
    const auto peaks = arguments.peaks.value();
    const auto edits = readEdits(arguments);
    if (!peaks || !edits) {
        return tl::unexpected(peaks ? edits.error() : peaks.error());
    }

    const auto by = groupByFromId(arguments.by).value_or(GroupBy::Kernel);
    if (arguments.chart == "breakdown" && !arguments.by.empty() && isOfKernels(by)) {
        return fail("breakdown cannot be drawn by " + arguments.by,
                    "It takes --by category, range, operator, module, function, shape or step.");
    }
    const auto level = memoryLevelFromId(arguments.level).value_or(MemoryLevel::Dram);
    return ChartInput{
        .by = by,
        .top = arguments.top ? std::optional(rowLimit(arguments.top, 0)) : std::nullopt,
        .options = {.level = level,
                    .peaks = *peaks,
                    .stalls = arguments.stalls == "cycles" ? StallScale::Cycles : StallScale::Share,
                    .cache = level == MemoryLevel::L1 ? CacheLevel::L1 : CacheLevel::L2,
                    .breakdown = breakdownFor(by),
                    .scatterX = arguments.x,
                    .scatterY = arguments.y},
        .edits = *edits,
        .filter = arguments.filter.value()};
}

/// Times with a unit count from the start of the timeline's ruler. Bare ones are ns on the
/// capture's clock.
Result<Interval> readWindow(const std::string& text, const RunPtr& run) {
    std::vector<std::int64_t> timesNs;
    std::optional<std::int64_t> originNs;
    for (const auto& part : QString::fromStdString(text).split(',')) {
        bool isBare = false;
        const auto bareNs = part.toLongLong(&isBare);
        const auto sinceNs = parseQuantity(part.toStdString(), Unit::Nanoseconds).value_or(missing);
        if (isBare && std::clamp<std::int64_t>(bareNs, -Interval::furthestNs,
                                               Interval::furthestNs) == bareNs) {
            timesNs.push_back(bareNs);
        } else if (sinceNs >= 0 && sinceNs < 1e17 && run->activity()) {
            originNs = originNs ? originNs : TimelineScene(run).extent().startNs;
            timesNs.push_back(*originNs + std::llround(sinceNs));
        }
    }
    if (timesNs.size() != 2 || std::ranges::count(text, ',') != 1 || timesNs[0] >= timesNs[1]) {
        return fail("--window cannot be \"" + text + '"',
                    "Give two times of a trace's timeline: 0ms,25ms.");
    }
    return Interval{timesNs[0], timesNs[1]};
}

Result<ChartInput> addRun(ChartInput input, const PlotArguments& arguments) {
    const auto run = arguments.input.open(arguments.files.front());
    if (!run) {
        return tl::unexpected(run.error());
    }
    auto filter = arguments.filter;
    if (!arguments.window.empty()) {
        const auto window = readWindow(arguments.window, *run);
        if (!window) {
            return tl::unexpected(window.error());
        }
        input.filter.window = filter.filter.window = *window;
    }
    // A stretch in which the GPU only waits still has a timeline.
    const bool mayBeEmpty = input.filter.window && arguments.chart == "timeline";
    return (mayBeEmpty ? selectEntries(**run, input.filter) : filter.select(**run))
        .map([&](std::vector<std::uint32_t> entries) {
            input.run = *run;
            input.entries = std::move(entries);
            return std::move(input);
        });
}

/// The first run is compared with the last. Of the others only what a trend needs is kept.
Result<ChartInput> addComparison(ChartInput input, const std::vector<RunSource>& sources,
                                 const PlotArguments& arguments) {
    const auto pairs =
        arguments.input.refuseCounters().and_then([&] { return arguments.pairs.value(); });
    if (!pairs) {
        return tl::unexpected(pairs.error());
    }
    if (!arguments.window.empty()) {
        return fail("--window takes one run", "Each run has a clock of its own.");
    }
    const CompareOptions options{.filter = input.filter,
                                 .pairs = *pairs,
                                 .acceptsSuggestedPairs = arguments.pairs.acceptsSuggested,
                                 .skipsUnknownPairs = sources.size() > 2};
    auto comparisons = compareWithFirst(sources, options, [](Comparison& comparison, bool isLast) {
        printWarnings(comparison.other->label(), comparison.warnings);
        if (!isLast) {
            shrink(comparison);
        }
    });
    if (!comparisons) {
        return tl::unexpected(comparisons.error());
    }
    if (sources.size() > 2 || arguments.chart == "trend") {
        input.trend = std::make_shared<const Trend>(trendOf(*comparisons));
    }
    input.comparison = std::make_shared<const Comparison>(std::move(comparisons->back()));
    return input;
}

ExitCode plotAll(const ChartInput& input, const PlotArguments& arguments,
                 const ChartFileOptions& options) {
    if (const auto checked = checkEdits(input, allCharts(), arguments.files.front()); !checked) {
        return printError(checked.error());
    }
    const auto set = buildAllCharts(input);
    for (const auto& reason : set.skipped) {
        printMessage("Skipped " + reason);
    }
    if (set.charts.empty()) {
        return printError({.cause = "the data allows no chart", .file = arguments.files.front()});
    }
    const OffscreenApplication application;
    if (const auto saved = saveCharts(set.charts, arguments.output, options); !saved) {
        return printError(saved.error());
    }
    std::string files;
    for (const auto& chart : set.charts) {
        files += chartFileIn(arguments.output, chart.id, options.format).string() + '\n';
    }
    return printResult(files);
}

ExitCode plotOne(const ChartInput& input, const PlotArguments& arguments,
                 const ChartFileOptions& options) {
    const bool hasAxes = !arguments.x.empty() || !arguments.y.empty();
    const auto* chart = !arguments.chart.empty() ? findChart(arguments.chart)
                        : hasAxes                ? findChart("scatter")
                        : input.trend            ? findChart("trend")
                                                 : chartToOpenWith(allCharts().front(), input);
    const auto data = chart->build(input);
    if (data.empty()) {
        return printError(
            {"no " + data.id + " chart can be drawn", data.notes.front(), arguments.files.front()});
    }
    if (const auto checked = checkEdits(input, {&chart, 1}, arguments.files.front()); !checked) {
        return printError(checked.error());
    }
    if (data.id != chart->id()) {
        printMessage("Drew " + data.id + ". Shown in place of the " + std::string(chart->id()) +
                     ", because " + chart->unavailable(input).value().reason + '.');
    }
    const OffscreenApplication application;
    if (arguments.output == "-") {
        const auto content = renderChart(data, options.format, options.image).get();
        return content ? printResult(*content) : printError(content.error());
    }
    const auto saved = saveChart(data, arguments.output, options);
    return saved ? ExitCode::Done : printError(saved.error());
}

ExitCode plot(const PlotArguments& arguments) {
    const auto options = readFileOptions(arguments);
    if (!options) {
        return printError(options.error());
    }
    const auto input = readChartOptions(arguments).and_then([&](ChartInput chosen) {
        const auto sources = arguments.input.sourcesOf(arguments.files);
        return sources.size() < 2 ? addRun(std::move(chosen), arguments)
                                  : addComparison(std::move(chosen), sources, arguments);
    });
    if (!input) {
        return printError(input.error());
    }
    return arguments.chart == "all" ? plotAll(*input, arguments, *options)
                                    : plotOne(*input, arguments, *options);
}

void addFigureOptions(PlotArguments& arguments, Command& command) {
    std::vector<std::string> presets(figurePresets.size());
    std::ranges::transform(figurePresets, presets.begin(), &FigurePreset::id);
    command.options.insert(
        command.options.end(),
        {{"--preset", "USE", "The size, dpi and font for a paper's column, a page or a slide",
          &arguments.preset, presets},
         {"--font-size", "POINTS", "The size of the text (default: 9.75)", &arguments.fontPoints},
         {"--title", "TEXT", "The title; an empty text removes it", &arguments.title},
         {"--caption", "TEXT", "The caption; an empty text removes it", &arguments.caption},
         {"--label", "TEXT", "A run's label, once for each run; an empty text removes it",
          &arguments.labels},
         {"--rename", "OLD=NEW", "Rename a bubble or a row; OLD= leaves it without a label",
          &arguments.renames},
         {"--window", "FROM,TO", "Only this stretch of the timeline: 10ms,25ms", &arguments.window},
         {"--hide", "NAME", "Leave a bubble or a row out of the picture", &arguments.hidden},
         {"--zoom", "L,R,B,T", "Only this part of the axes; powers of ten on a log axis",
          &arguments.zoom}});
}

} // namespace

Command plotCommand() {
    const auto arguments = std::make_shared<PlotArguments>();
    std::vector<std::string> charts;
    for (const auto* chart : allCharts()) {
        charts.emplace_back(chart->id());
    }
    charts.emplace_back("all");
    Command command{
        .name = "plot",
        .summary = "Draw a chart of a run, or of several compared",
        .options =
            {{"FILE",
              "FILE",
              "A profile; or several, or a folder of them, with the baseline first",
              &arguments->files,
              {},
              true},
             {"-o,--output",
              "OUT",
              "A .png, .svg, .pdf or .csv file, - for standard output, or a folder for --chart all",
              &arguments->output,
              {},
              true},
             {"--chart", "NAME",
              "The chart (default: roofline if the data allows, or trend for three runs)",
              &arguments->chart, charts},
             {"--format",
              "FORMAT",
              "The format, where OUT has no suffix",
              &arguments->format,
              {"png", "svg", "pdf", "csv"}},
             {"--size", "WxH", "The size in pixels (default: 1600x1000)", &arguments->size},
             {"--dpi", "N", "Dots per inch; more makes text larger (default: 150 at 1600x1000)",
              &arguments->dpi},
             {"--theme", "THEME", "The colours", &arguments->theme, {"light", "dark"}},
             {"--by", "GROUP", "What gets a bubble or a bar", &arguments->by, groupChoices()},
             {"--top", "N", "Only the N longest, 0 for all (default: 150 bubbles or 20 bars)",
              &arguments->top},
             {"--level",
              "LEVEL",
              "The memory of the roofline, or the cache of the cache chart",
              &arguments->level,
              {"dram", "l2", "l1", "shared"}},
             {"--stalls",
              "SCALE",
              "What the stalls chart shows",
              &arguments->stalls,
              {"share", "cycles"}},
             {"-x,--x-metric", "METRIC",
              "The scatter chart's x axis: a metric's id or a raw counter", &arguments->x},
             {"-y,--y-metric", "METRIC", "Its y axis", &arguments->y}},
        .examples =
            {"rafter plot run.ncu-rep -o roofline.png",
             "rafter plot before.ncu-rep after.ncu-rep --chart stalls -o stalls.svg",
             "rafter plot run.ncu-rep --chart all --format pdf -o plots",
             "rafter plot nightly/*.rafter --chart trend --preset column --title '' -o trend.pdf",
             "rafter plot trace.sqlite --chart breakdown --by range -o ranges.png",
             "rafter plot run.ncu-rep -x occupancy_pct -y dram_pct -o numbers.csv"},
        .run = [arguments] { return plot(*arguments); }};
    addFigureOptions(*arguments, command);
    arguments->filter.addTo(command);
    arguments->pairs.addTo(command);
    arguments->peaks.addTo(command);
    arguments->input.addTo(command);
    return command;
}

} // namespace rafter
