#include "ui/charts/kinds/Roofs.h"

#include "ui/charts/kinds/Bubbles.h"
#include "ui/charts/kinds/RunCaptions.h"
#include "ui/look/ChartColours.h"

#include <algorithm>
#include <map>
#include <set>

namespace rafter {
namespace {

/// An intensity beyond every axis, at which a roof without a ridge ends.
constexpr double farIntensity = 1e30;

class MeanRoof {
public:
    void add(const std::optional<Roof>& roof, const Side& side) {
        if (roof && roof->value > 0) {
            const double weight = std::max(side.summary.durationNs.value_or(1), 1.0);
            m_sum += roof->value * weight;
            m_weight += weight;
            m_source = std::max(m_source, roof->source);
        }
    }

    std::optional<Roof> value() const {
        return m_weight > 0 ? std::optional(Roof{m_sum / m_weight, m_source}) : std::nullopt;
    }

private:
    double m_sum = 0;
    double m_weight = 0;
    RoofSource m_source = RoofSource::User;
};

struct ComputeRoof {
    Precision precision{};
    Roof roof;
    bool used = true; ///< Whether a kernel is tied to it.
};

struct DeviceRoofs {
    std::optional<Roof> memory;
    std::vector<ComputeRoof> compute;
};

DeviceRoofs roofsOf(const Subjects& subjects, const Side& longest, const ChartOptions& options) {
    MeanRoof memory;
    std::map<Precision, MeanRoof> compute;
    for (const auto* side : subjects.sides()) {
        if (side->device().name != longest.device().name) {
            continue;
        }
        const auto point =
            rooflinePoint(side->metrics(), side->device(), options.level, options.peaks);
        memory.add(point.memory, *side);
        if (point.precision && point.compute) {
            compute[*point.precision].add(point.compute, *side);
        }
    }
    DeviceRoofs roofs{memory.value()};
    for (const auto& [precision, mean] : compute) {
        if (mean.value()) {
            roofs.compute.push_back({precision, *mean.value()});
        }
    }
    // These two show what there is to gain, even if no kernel uses them.
    for (const auto precision : {Precision::Fp32, Precision::TensorFp16}) {
        const auto roof =
            computeRoof(longest.metrics(), longest.device(), precision, options.peaks);
        if (roof && roof->value > 0 && !compute.contains(precision)) {
            roofs.compute.push_back({precision, *roof, false});
        }
    }
    if (options.peaks.flopPerS && !roofs.compute.empty()) {
        roofs.compute.resize(1);
    }
    std::ranges::sort(roofs.compute, std::greater{},
                      [](const ComputeRoof& entry) { return entry.roof.value; });
    return roofs;
}

/// A line of the plot, for one GPU model or for several whose roofs agree.
struct RoofLine {
    ComputeRoof entry;           ///< Of a memory roof, only `roof` counts.
    std::optional<double> ridge; ///< Where it meets the other kind of roof.
    std::string suffix;          ///< Names the models.
    std::size_t models = 1;
};

/// Joins `line` to one that it would lie on. The longer of the two stays.
void merge(std::vector<RoofLine>& lines, RoofLine line, bool ridgeEndsIt) {
    constexpr double tolerance = 0.02;
    const auto same = std::ranges::find_if(lines, [&](const RoofLine& other) {
        return other.entry.precision == line.entry.precision &&
               std::abs(other.entry.roof.value / line.entry.roof.value - 1) <= tolerance;
    });
    if (same == lines.end()) {
        lines.push_back(std::move(line));
        return;
    }
    same->entry.used = same->entry.used || line.entry.used;
    same->ridge =
        ridgeEndsIt ? std::max(same->ridge, line.ridge) : std::min(same->ridge, line.ridge);
    same->suffix += line.suffix;
    ++same->models;
}

void addComputeRoof(const RoofLine& line, const std::string& suffix, BubblePlot& plot) {
    const auto& entry = line.entry;
    const double y = entry.roof.value / teraflops;
    const double ridge = line.ridge.value_or(1);
    const std::string name(entry.roof.source == RoofSource::User ? "Custom peak"
                                                                 : precisionLabel(entry.precision));
    plot.guides.push_back(
        {.points = {{line.ridge.value_or(1 / farIntensity), y}, {farIntensity, y}},
         .label = name + ' ' + formatQuantity(entry.roof.value, Unit::FlopPerSecond) + suffix,
         .shortLabel = name,
         .colour = roofColour(entry.precision, entry.roof),
         .dashed = !entry.used});
    plot.x.reaches.insert(plot.x.reaches.end(), {ridge / 4, ridge * 8});
    plot.y.reaches.insert(plot.y.reaches.end(), {y / 4, y * 1.5});
}

void addMemoryRoof(const RoofLine& line, MemoryLevel level, const std::string& suffix,
                   BubblePlot& plot) {
    const double bytesPerS = line.entry.roof.value;

    const auto at = [bytesPerS](double x) { return QPointF(x, x * bytesPerS / teraflops); };
    const std::string name(info(level).label);
    plot.guides.push_back(
        {.points = {at(1 / farIntensity), at(line.ridge.value_or(farIntensity))},
         .label = name + ' ' + formatQuantity(bytesPerS, Unit::BytesPerSecond) + suffix,
         .shortLabel = name});
    const double y = bytesPerS / gigabytes;
    plot.margins.back().y->reaches.push_back(y);
    plot.margins.back().roofs.push_back({.points = {{-10, y}, {10, y}},
                                         .label = capitalised(name) + " roof" + suffix,
                                         .shortLabel = suffix.empty() ? "Roof" : suffix.substr(2)});
}

std::string describeSources(const std::set<RoofSource>& memory, const std::set<RoofSource>& compute,
                            MemoryLevel level) {
    const auto origin = [](const std::set<RoofSource>& sources) {
        std::vector<std::string> words(sources.size());
        std::ranges::transform(sources, words.begin(), roofSourceLabel);
        return sources.empty() ? "unknown" : "from " + listInWords(words);
    };
    if (memory == compute) {
        return "Roofs " + origin(memory) + '.';
    }
    return capitalised(info(level).label) + " roof " + origin(memory) + "; compute roofs " +
           origin(compute) + '.';
}

} // namespace

QColor roofColour(Precision precision, const std::optional<Roof>& roof) {
    const bool custom = roof && roof->source == RoofSource::User;
    return precisionColour(custom ? Precision::Fp32 : precision);
}

std::string addRoofs(const Subjects& subjects, const ChartOptions& options, BubblePlot& plot) {
    std::set<RoofSource> memorySources;
    std::set<RoofSource> computeSources;
    std::vector<RoofLine> memoryLines;
    std::vector<RoofLine> computeLines;
    const auto models = sidesByDevice(subjects);
    for (const auto& [longest, suffix] : models) {
        const auto roofs = roofsOf(subjects, *longest, options);
        std::optional<double> lastRidge;
        for (const auto& entry : roofs.compute) {
            const auto ridge =
                roofs.memory ? std::optional(entry.roof.value / roofs.memory->value) : std::nullopt;
            lastRidge = std::max(lastRidge, ridge);
            merge(computeLines, {entry, ridge, suffix}, false);
            computeSources.insert(entry.roof.source);
        }
        if (roofs.memory) {
            merge(memoryLines, {{.roof = *roofs.memory}, lastRidge, suffix}, true);
            memorySources.insert(roofs.memory->source);
        }
    }
    const auto suffixOf = [&](const RoofLine& line) {
        return line.models == models.size() ? std::string() : line.suffix;
    };
    for (const auto& line : memoryLines) {
        addMemoryRoof(line, options.level, suffixOf(line), plot);
    }
    for (const auto& line : computeLines) {
        addComputeRoof(line, suffixOf(line), plot);
    }
    return describeSources(memorySources, computeSources, options.level);
}

} // namespace rafter
