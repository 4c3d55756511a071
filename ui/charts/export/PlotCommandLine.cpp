#include "ui/charts/export/PlotCommandLine.h"

#include "model/analysis/ShellCommands.h"
#include "model/profile/metrics/Catalogue.h"
#include "ui/charts/kinds/RunCaptions.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

class CommandWords {
public:
    void add(const std::string& word) { m_line += ' ' + shellQuote(word); }

    void add(const std::string& option, std::string_view value) {
        if (value.starts_with('-')) {
            add(option + '=' + std::string(value));
        } else {
            add(option);
            add(std::string(value));
        }
    }

    void addIf(bool wanted, const std::string& option, std::string_view value) {
        if (wanted) {
            add(option, value);
        }
    }

    void addUnlessEmpty(const std::string& option, std::string_view value) {
        addIf(!value.empty(), option, value);
    }
    const std::string& line() const { return m_line; }

private:
    std::string m_line = "rafter plot";
};

std::string wholePath(const std::filesystem::path& path) {
    std::error_code error;
    return path.empty() ? "" : std::filesystem::absolute(path, error).string();
}

void addOrigin(const ChartOrigin& origin, const Filter& filter, CommandWords& words) {
    for (const auto& source : origin.sources) {
        words.add(wholePath(source.path));
    }
    const auto& source = origin.sources.back();
    words.addUnlessEmpty("--counters", wholePath(source.countersPath));
    if (!source.reading.repairUnits) {
        words.add("--no-repair");
    }
    words.addIf(source.reading.decimalMark != DecimalMark::Detect, "--decimal",
                source.reading.decimalMark == DecimalMark::Point ? "point" : "comma");
    words.addUnlessEmpty("--step", source.stepPattern);

    words.addUnlessEmpty("--kernel", filter.kernelRegex);
    words.addUnlessEmpty("--exclude", filter.excludeRegex);
    words.addIf(filter.rank.has_value(), "--rank", std::to_string(filter.rank.value_or(0)));
    if (filter.window) {
        words.add("--window", fmt::format("{},{}", filter.window->startNs, filter.window->endNs));
    }
    words.addUnlessEmpty("--range", filter.range);
    words.addUnlessEmpty("--operator", filter.op);
    words.addUnlessEmpty("--category", filter.category ? categoryId(*filter.category) : "");
    for (const auto& [base, other] : origin.pairs) {
        words.add("--pair", fmt::format("{}={}", base, other));
    }
    words.addUnlessEmpty("--ceilings", wholePath(origin.ceilingsFile));
}

void addChoices(const std::string& chart, const ChartInput& input, CommandWords& words) {
    const auto& options = input.options;
    const auto isFor = [&chart](std::string_view id) { return chart == id || chart == "all"; };
    words.add("--chart", chart);
    const auto by = chart == "breakdown" ? options.breakdown : input.by;
    words.addIf(by != GroupBy::Kernel, "--by", groupById(by));
    words.addIf(input.top.has_value(), "--top", std::to_string(input.top.value_or(0)));
    words.addIf(isFor("roofline") && options.level != MemoryLevel::Dram, "--level",
                info(options.level).id);
    words.addIf(chart == "cache" && options.cache == CacheLevel::L1, "--level", "l1");
    words.addIf(isFor("stalls") && options.stalls == StallScale::Cycles, "--stalls", "cycles");
    words.addUnlessEmpty("--x-metric", isFor("scatter") ? options.scatterX : "");
    words.addUnlessEmpty("--y-metric", isFor("scatter") ? options.scatterY : "");
    const auto& peaks = options.peaks;
    words.addIf(peaks.dramBytesPerS.has_value(), "--peak-bandwidth",
                fmt::format("{}GB/s", peaks.dramBytesPerS.value_or(0) / 1e9));
    words.addIf(peaks.flopPerS.has_value(), "--peak-flops",
                fmt::format("{}TFLOP/s", peaks.flopPerS.value_or(0) / 1e12));
}

void addEdits(const FigureEdits& edits, CommandWords& words) {
    words.addIf(edits.title.has_value(), "--title", edits.title.value_or(""));
    words.addIf(edits.caption.has_value(), "--caption", edits.caption.value_or(""));

    for (const auto& [label, name] : edits.names) {
        words.add("--rename", fmt::format("{}={}", label, name));
    }
    for (const auto& label : edits.hidden) {
        words.add("--hide", label);
    }
}

void addImage(const ImageOptions& image, const FigurePreset* preset, CommandWords& words) {
    const auto usual = preset != nullptr ? preset->image() : ImageOptions();
    words.addUnlessEmpty("--preset", preset != nullptr ? preset->id : "");
    words.addIf(image.size != usual.size, "--size",
                fmt::format("{}x{}", image.size.width(), image.size.height()));
    words.addIf(image.dpi && image.dpi != usual.dpi, "--dpi",
                std::to_string(image.dpi.value_or(0)));
    words.addIf(image.fontPoints != usual.fontPoints, "--font-size",
                fmt::format("{}", image.fontPoints));
    words.addIf(image.theme == ChartTheme::Dark, "--theme", "dark");
    if (const auto& zoom = image.zoom) {
        words.add("--zoom",
                  fmt::format("{},{},{},{}", zoom->left, zoom->right, zoom->bottom, zoom->top));
    }
}

} // namespace

Result<std::string> plotCommandLine(const PlotRequest& request) {
    auto origin = request.origin;
    if (const auto& trend = request.input.trend) {
        origin.sources = origin.trendSources;
        if (trend->baseline != 0 ||
            (request.chart == "all" &&
             trend->labels.back() != request.input.comparison->other->label())) {
            return fail("the command compares the first run with the last",
                        "Put the runs in that order.");
        }
    }
    if (origin.sources.empty() || !std::ranges::all_of(origin.sources, &RunSource::canReload)) {
        return fail("a command cannot read this profile again",
                    "Save it as a .rafter file, and open that.");
    }
    if (origin.ceilingsFile.empty() && std::ranges::any_of(catalogue(), [&](const auto& entry) {
            return request.input.options.peaks.ceilings[entry.metric].has_value();
        })) {
        return fail("the file of the measured ceilings is not known", "Choose it under Peaks.");
    }
    CommandWords words;
    addOrigin(origin, request.input.filter, words);
    addChoices(request.chart, request.input, words);
    if (const auto labels = allRunLabels(request.input); labels != distinctLabels(origin.sources)) {
        for (const auto& label : labels) {
            words.add("--label", label);
        }
    }
    addEdits(request.input.edits, words);
    addImage(request.image, request.preset, words);
    words.addIf(request.chart == "all", "--format", chartFormatId(request.format));
    words.add("-o", wholePath(request.output));
    return words.line();
}

} // namespace rafter
