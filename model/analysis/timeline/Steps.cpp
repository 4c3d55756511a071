#include "model/analysis/timeline/Steps.h"

#include "model/analysis/metrics/Thresholds.h"
#include "model/base/Median.h"

#include <map>

namespace rafter {
namespace {

/// One step on one GPU.
struct StepOnGpu {
    Interval gpu;
    Interval wall; ///< `gpu`, and the wait since the step before.
    std::uint16_t process = 0;
    std::array<std::int64_t, 3> reachedNs{noTime, noTime, noTime};
    /// By all its work, by its kernels, and by those that compute.
    std::array<double, 3> coveredNs{};

    void cover(std::size_t level, const WorkItem& item) {
        const Interval time{std::max(item.startNs, wall.startNs), std::min(item.endNs, wall.endNs)};
        if (time.endNs > std::max(reachedNs[level], time.startNs)) {
            coveredNs[level] +=
                static_cast<double>(time.endNs - std::max(time.startNs, reachedNs[level]));
            reachedNs[level] = time.endNs;
        }
    }
};

/// Prefill apart from decode, and by batch size where the name gives one.
std::string kindOf(const std::string& name) {
    if (name.starts_with("execute_")) {
        return name.find("context_0") != std::string::npos ? "decode" : "prefill";
    }
    return name.starts_with("step[") ? name.substr(0, name.find(']')) : withoutDigits(name);
}

std::vector<StepOnGpu> spansOf(const StepIndex& index, const std::vector<WorkItem>& work) {
    std::vector<StepOnGpu> parts(index.names.size());
    for (const auto& item : work) {
        if (const auto step = item.isLaunch() ? index.ofLaunch[item.index] : none; step != none) {
            auto& gpu = parts[step].gpu;
            gpu = {gpu.hasStart() ? gpu.startNs : item.startNs, std::max(gpu.endNs, item.endNs)};
        }
    }
    Interval before;
    for (auto& part : parts) {
        part.wall = part.gpu;
        if (before.isWhole()) {
            part.wall.startNs = std::min(part.gpu.startNs, before.endNs);
        }
        before = part.gpu;
    }
    return parts;
}

void addGpu(const Profile& profile, const StepIndex& index, const std::vector<WorkItem>& work,
            std::vector<Step>& steps) {
    auto parts = spansOf(index, work);
    auto current = none;
    for (const auto& item : work) {
        const auto step = item.isLaunch() ? index.ofLaunch[item.index] : current;
        if (step == none || !parts[step].gpu.isWhole()) {
            continue;
        }
        auto& part = parts[current = step];
        part.process = item.isLaunch() ? profile.launches.process[item.index] : part.process;

        const std::size_t levels = item.kind == WorkItem::Kind::Kernel ? 3
                                   : item.isLaunch()                   ? 2
                                                                       : 1;
        for (std::size_t level = 0; level < levels; ++level) {
            part.cover(level, item);
        }
        // A copy after a step's last kernel falls into the next step's wait.
        if (!item.isLaunch() && step + 1 < parts.size() && parts[step + 1].gpu.isWhole()) {
            parts[step + 1].cover(0, item);
        }
    }
    // A step that counting has slowed keeps its launches, but says nothing of how long one takes.
    const auto undisturbed = profile.capture.undisturbed();
    for (auto& part : parts) {
        if (!undisturbed || part.gpu.startNs < undisturbed->startNs ||
            part.gpu.endNs > undisturbed->endNs) {
            part.gpu = {};
        }
    }
    for (std::size_t number = 0; number < steps.size(); ++number) {
        const auto& part = parts[number];
        auto& step = steps[number];
        if (!part.gpu.isWhole() || part.gpu.durationNs() < step.gpu.durationNs()) {
            continue;
        }
        step.gpu = part.gpu;
        step.idleNs = part.wall.durationNs() - part.coveredNs[0];
        step.exposedCommunicationNs = part.coveredNs[1] - part.coveredNs[2];
        step.wallNs =
            number == 0 ? std::nullopt
                        : known(Interval{parts[number - 1].gpu.endNs, part.gpu.endNs}.durationNs());
        const auto& marks = index.marksOfProcess[std::min<std::size_t>(
            part.process, index.marksOfProcess.size() - 1)];
        auto mark =
            marks.begin() + std::min(std::ssize(marks), static_cast<std::ptrdiff_t>(number));
        mark = mark != marks.end() && mark->step == number
                   ? mark
                   : std::ranges::find(marks, number, &StepIndex::Mark::step);
        step.host = mark == marks.end() ? Interval() : mark->host;
    }
}

void markOutliers(const std::vector<Step*>& steps) {
    constexpr std::size_t fewestSteps = 4;
    for (const bool byWall : {false, true}) {
        const auto timeOf = [byWall](const Step* step) {
            return byWall ? step->wallNs.value_or(missing) : step->gpu.durationNs();
        };
        std::vector<double> timesNs(steps.size());
        std::ranges::transform(steps, timesNs.begin(), timeOf);
        std::erase_if(timesNs, [](double timeNs) { return std::isnan(timeNs); });
        const double medianNs = medianOf(timesNs);
        const double limitNs =
            medianNs + std::max(thresholds::outlierStepPct / 100 * medianNs,
                                thresholds::standardErrors * robustSpreadOf(timesNs));
        for (auto* step : steps) {
            step->isOutlier |= timesNs.size() >= fewestSteps && timeOf(step) > limitNs;
        }
    }
}

double meanWallNs(const std::vector<Step*>& steps) {
    double wallNs = 0;
    double spanNs = 0;
    double count = 0;
    for (const auto* step : steps) {
        wallNs += step->wallNs.value_or(0);
        spanNs += step->gpu.durationNs();
        count += step->wallNs ? 1 : 0;
    }
    return count > 0 ? wallNs / count : spanNs / static_cast<double>(steps.size());
}

} // namespace

Steps describeSteps(const Profile& profile, const WorkByDevice& work, const StepIndex& index,
                    std::span<const std::uint32_t> entries) {
    Steps steps;
    if (index.names.empty()) {
        return steps;
    }
    for (std::uint32_t step = 0; step < index.names.size(); ++step) {
        steps.all.push_back({index.names[step], step});
    }
    std::vector<bool> isChosenGpu(profile.devices.size());
    for (const auto entry : entries) {
        isChosenGpu[profile.launches.device[entry]] = true;
        if (const auto step = index.ofLaunch[entry]; step != none) {
            ++steps.all[step].launches;
            steps.all[step].kernelNs += known(profile.launches.durationNs[entry]).value_or(0);
        }
    }
    for (std::size_t device = 0; device < work.size(); ++device) {
        if (isChosenGpu[device]) {
            addGpu(profile, index, work[device], steps.all);
        }
    }
    std::erase_if(steps.all,
                  [](const Step& step) { return step.launches == 0 && !step.gpu.isWhole(); });
    std::map<std::string, std::vector<Step*>> byKind;
    for (auto& step : steps.all) {
        byKind[kindOf(step.name)].push_back(&step);
    }
    double mostNs = 0;
    for (const auto& [kind, ofKind] : byKind) {
        markOutliers(ofKind);
        if (const double totalNs = meanWallNs(ofKind) * static_cast<double>(ofKind.size());
            totalNs > mostNs) {
            mostNs = totalNs;
            steps.stepNs = meanWallNs(ofKind);
        }
    }
    // Only now, so that a filter changes neither the mean nor the outliers.
    std::erase_if(steps.all, [](const Step& step) { return step.launches == 0; });
    return steps;
}

} // namespace rafter
