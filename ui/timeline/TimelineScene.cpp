#include "ui/timeline/TimelineScene.h"

#include "model/analysis/Filter.h"
#include "model/analysis/Overview.h"
#include "model/profile/GpuWork.h"
#include "ui/look/ChartColours.h"
#include "ui/look/Text.h"

#include <algorithm>
#include <set>

namespace rafter {
namespace {

constexpr QRgb opaque = 0xff000000;
constexpr QRgb copyColour = 0x5B6B7F;
constexpr QRgb graphColour = 0x7C66DC;
constexpr QRgb stepColour = 0xA9B8CC;
constexpr QRgb outlierColour = 0xE5484D;

QRgb idleColour(IdleCause cause) {
    constexpr std::array<QRgb, idleCauseCount> byCause{0xC9B8A0, 0xC3CAD4, 0xE5484D, 0xFF8B3E,
                                                       0xA96BD8, 0xFFDC00, 0x5BC8BE, 0x8093F0,
                                                       0x8B8D98, 0xE87BBE, 0x6F7380, 0x6F7380};
    return byCause[static_cast<std::size_t>(cause)];
}

TimelineBox sliceBox(const Timeline& timeline, std::uint32_t slice) {
    constexpr std::array<QRgb, static_cast<std::size_t>(SliceKind::Overhead) + 1> byKind{
        0x7F93B2, 0x7F93B2, 0x7F93B2, 0x7F93B2, 0x30A46C, 0x9A9FA8,
        0x8E4EC6, 0x00A2C7, 0x3E7BDD, 0xE2A336, 0x8B8D98};
    const auto& label = timeline.label(slice);
    const bool waits = label.role == CallRole::Synchronize || label.role == CallRole::BlockingCopy;
    return {timeline.time(slice), slice, TimelineBox::Kind::Slice,
            opaque | (waits ? idleColour(IdleCause::Sync)
                            : byKind[static_cast<std::size_t>(label.kind)])};
}

std::uint32_t streamOf(const Profile& profile, const WorkItem& work) {
    return work.isLaunch()                         ? profile.launches.stream[work.index]
           : work.kind == WorkItem::Kind::Transfer ? profile.transfers[work.index].stream
                                                   : profile.timeline.graphRuns[work.index].stream;
}

QString trackName(const Track& track) {
    const auto thread = track.thread == none ? QString() : QString(", thread %1").arg(track.thread);
    switch (track.kind) {
    case TrackKind::Thread:
        return QString("Thread %1").arg(track.thread);

    case TrackKind::Profiler:
        return "Profiler";
    default:
        return "Ranges" + thread;
    }
}

void widen(Interval& whole, Interval part) {
    whole = whole.isWhole()
                ? Interval{std::min(whole.startNs, part.startNs), std::max(whole.endNs, part.endNs)}
                : part;
}

} // namespace

class TimelineScene::Builder {
public:
    Builder(TimelineScene& scene, const SceneOptions& options)
        : m_scene(scene), m_run(*scene.m_run), m_profile(m_run.profile()),
          m_timeline(m_profile.timeline), m_options(options) {}

    void build() {
        const auto work = workByDevice(m_profile);
        measureTime(work);
        std::vector<std::uint16_t> devices;
        for (std::size_t index = 0; index < work.size(); ++index) {
            const auto device = static_cast<std::uint16_t>(index);
            if (!work[device].empty() && Scope{m_options.rank}.holds(m_profile, device)) {
                devices.push_back(device);
            }
        }
        std::ranges::stable_sort(devices, {},
                                 [this](std::uint16_t device) { return m_profile.rankOf(device); });
        addSteps();
        for (const auto device : devices) {
            if (devices.size() > 1 && !m_options.rank) {
                addRank(m_profile.rankOf(device), work[device]);
            } else {
                addStreams(work[device]);
                addGaps(device);
            }
        }
        addHost();
        makeLegend();
    }

private:
    void measureTime(const std::vector<std::vector<WorkItem>>& work) {
        auto& active = m_scene.m_activeTime;
        for (const auto& items : work) {
            for (const auto& item : items) {
                const auto call = item.call(m_profile);
                widen(active,
                      {call == none ? item.startNs
                                    : std::min(item.startNs, m_timeline.slices.startNs[call]),
                       item.endNs});
            }
        }
        m_scene.m_extent = active;
        for (std::uint32_t slice = 0; slice < m_timeline.slices.size(); ++slice) {
            widen(m_scene.m_extent, m_timeline.time(slice));
        }
    }

    void addBand(Band band, std::vector<TimelineBox> boxes) {
        if (!boxes.empty()) {
            m_scene.m_bands.push_back(std::move(band));
            addLanes(std::move(boxes));
        }
    }

    void addLanes(std::vector<TimelineBox> boxes) {
        for (auto& lane : stackIntoLanes(std::move(boxes))) {
            m_scene.m_lanes.push_back({m_scene.m_bands.size() - 1, std::move(lane)});
        }
    }

    TimelineBox counted(TimelineBox box, std::string_view meaning) {
        auto& [timeNs, colour] = m_timeByMeaning[{box.kind == TimelineBox::Kind::Gap, meaning}];
        timeNs += box.time.durationNs();
        colour = box.colour |= opaque;
        return box;
    }

    TimelineBox workBox(const WorkItem& work) {
        const Interval time{work.startNs, work.endNs};
        if (work.isLaunch()) {
            const auto category = m_profile.kernels[m_profile.launches.kernel[work.index]].category;
            return counted(
                {time, work.index, TimelineBox::Kind::Launch, categoryColour(category).rgb()},
                categoryId(category));
        }
        return work.kind == WorkItem::Kind::Transfer
                   ? counted({time, work.index, TimelineBox::Kind::Transfer, copyColour},
                             "copy or memset")
                   : counted({time, work.index, TimelineBox::Kind::GraphRun, graphColour}, "graph");
    }

    void addSteps() {
        const auto entries =
            selectEntries(m_run, {.rank = m_options.rank}).value_or(std::vector<std::uint32_t>());
        m_scene.m_steps = describeSteps(m_profile, m_run.work(), m_run.stepIndex(), entries).all;
        std::vector<TimelineBox> boxes;
        for (std::uint32_t index = 0; index < m_scene.m_steps.size(); ++index) {
            if (const auto& step = m_scene.m_steps[index]; step.gpu.isWhole()) {
                boxes.emplace_back(step.gpu, index, TimelineBox::Kind::Step,
                                   opaque | (step.isOutlier ? outlierColour : stepColour));
            }
        }
        addBand({"Steps"}, std::move(boxes));
    }

    /// Communication lies below the rest, so that what it overlaps shows.
    void addRank(std::uint32_t rank, const std::vector<WorkItem>& work) {
        std::array<std::vector<TimelineBox>, 2> boxes;
        for (const auto& item : work) {
            boxes[item.kind == WorkItem::Kind::Communication ? 1 : 0].push_back(workBox(item));
        }
        m_scene.m_bands.push_back({QString("Rank %1").arg(rank), false, rank});
        addLanes(std::move(boxes[0]));
        addLanes(std::move(boxes[1]));
    }

    void addStreams(const std::vector<WorkItem>& work) {
        std::map<std::uint32_t, std::vector<TimelineBox>> streams;
        for (const auto& item : work) {
            streams[streamOf(m_profile, item)].push_back(workBox(item));
            if (item.isLaunch()) {
                m_processes.insert(m_profile.launches.process[item.index]);
            }
        }
        for (auto& [stream, boxes] : streams) {
            addBand({stream == none ? "GPU" : QString("Stream %1").arg(stream)}, std::move(boxes));
        }
    }

    void addGaps(std::uint16_t device) {
        const auto& activity = m_run.activity();
        std::vector<TimelineBox> boxes;
        for (std::uint32_t index = 0; activity && index < activity->gaps.size(); ++index) {
            if (const auto& gap = activity->gaps[index]; gap.device == device) {
                boxes.push_back(
                    counted({gap.time, index, TimelineBox::Kind::Gap, idleColour(gap.cause)},
                            idleCauseLabel(gap.cause)));
            }
        }
        addBand({"GPU idle"}, std::move(boxes));
    }

    /// The calls of all threads come first, next to the work that they launch.
    void addHost() {
        std::vector<TimelineBox> calls;
        std::vector<std::pair<const Track*, std::vector<TimelineBox>>> tracks;
        for (const auto& track : m_timeline.tracks) {
            if (!m_processes.contains(track.process)) {
                continue;
            }
            std::vector<TimelineBox> boxes;
            boxes.reserve(track.end - track.begin);
            const auto callsBefore = calls.size();
            for (auto slice = track.begin; slice < track.end; ++slice) {
                const auto kind = m_timeline.label(slice).kind;
                if (kind != SliceKind::LibraryFrame || m_options.libraryFrames) {
                    boxes.push_back(sliceBox(m_timeline, slice));
                }
                if (kind == SliceKind::Call) {
                    calls.push_back(boxes.back());
                }
            }
            if (boxes.size() > calls.size() - callsBefore) {
                tracks.emplace_back(&track, std::move(boxes));
            }
        }
        addBand({"API calls", true}, std::move(calls));
        std::ranges::stable_sort(tracks, {}, [](const auto& each) {
            return std::pair(!each.first->holdsRanges(), each.first->thread);
        });
        for (auto& [track, boxes] : tracks) {
            addBand({trackName(*track), true}, std::move(boxes));
        }
    }

    void makeLegend() {

        std::multimap<double, std::pair<QString, QColor>, std::greater<>> sorted;
        for (const auto& [meaning, use] : m_timeByMeaning) {
            const auto name = toQString(meaning.second);
            sorted.insert({use.first,
                           {meaning.first ? "idle: " + name.toLower() : name, QColor(use.second)}});
        }
        for (const auto& [timeNs, entry] : sorted) {
            m_scene.m_legend.push_back(entry);
        }
    }

    TimelineScene& m_scene;
    const Run& m_run;
    const Profile& m_profile;
    const Timeline& m_timeline;
    const SceneOptions& m_options;
    std::set<std::uint16_t> m_processes; ///< Those whose streams show.
    /// By whether it is idle time, and its name.
    std::map<std::pair<bool, std::string_view>, std::pair<double, QRgb>> m_timeByMeaning;
};

TimelineScene::TimelineScene(RunPtr run, const SceneOptions& options) : m_run(std::move(run)) {
    Builder(*this, options).build();
}

std::string TimelineScene::nameOf(const TimelineBox& box) const {
    const auto& profile = m_run->profile();
    switch (box.kind) {
    case TimelineBox::Kind::Launch:
        return profile.kernels[profile.launches.kernel[box.item]].shortName;
    case TimelineBox::Kind::Transfer:
        return std::string(transferKindLabel(profile.transfers[box.item].kind));
    case TimelineBox::Kind::GraphRun:
        return "CUDA graph";
    case TimelineBox::Kind::Slice:
        return profile.timeline.label(box.item).name;
    case TimelineBox::Kind::Step:
        return m_steps[box.item].name + (m_steps[box.item].isOutlier ? " (outlier)" : "");
    case TimelineBox::Kind::Gap:
        break;
    }
    const auto& gap = m_run->activity()->gaps[box.item];
    return std::string(idleCauseLabel(gap.cause)) +
           (gap.slice == none ? "" : ": " + profile.timeline.label(gap.slice).name);
}

QString TimelineScene::describe(const TimelineBox& box) const {
    const auto& profile = m_run->profile();
    const auto startNs = box.time.startNs - m_extent.startNs;
    QStringList lines{toQString(nameOf(box)),
                      quantityText(box.time.durationNs(), Unit::Nanoseconds) + ", from " +
                          clockText(startNs, 1000, startNs)};
    const auto call = callOf(box);
    if (box.kind == TimelineBox::Kind::Transfer) {
        lines << quantityText(known(profile.transfers[box.item].bytes), Unit::Bytes);
    } else if (box.kind == TimelineBox::Kind::Launch && profile.launches.op[box.item] != none) {
        lines << "For " + toQString(profile.operators[profile.launches.op[box.item]]);
    }
    if (call && box.kind != TimelineBox::Kind::Gap) {
        lines << "Launched by " + toQString(nameOf(*call)) + ", " +
                     quantityText(static_cast<double>(box.time.startNs - call->time.startNs),
                                  Unit::Nanoseconds) +
                     " earlier";
    }
    const auto slice = call ? call->item : box.kind == TimelineBox::Kind::Slice ? box.item : none;
    lines << capitalised(toQString(placeOf(profile.timeline, slice).text).trimmed());
    lines.removeAll("");
    return lines.join('\n');
}

std::optional<std::size_t> TimelineScene::laneOf(const TimelineBox& box) const {
    const auto isIt = [&](const TimelineBox& other) {
        return other.kind == box.kind && other.item == box.item;
    };
    for (std::size_t lane = 0; lane < m_lanes.size(); ++lane) {
        if (std::ranges::any_of(m_lanes[lane].boxes.within({box.time.startNs, box.time.startNs}),
                                isIt)) {
            return lane;
        }
    }
    return std::nullopt;
}

std::optional<TimelineBox> TimelineScene::callOf(const TimelineBox& box) const {
    const auto& profile = m_run->profile();
    const auto slice =
        box.kind == TimelineBox::Kind::Launch     ? profile.launches.call[box.item]
        : box.kind == TimelineBox::Kind::Transfer ? profile.transfers[box.item].call
        : box.kind == TimelineBox::Kind::GraphRun ? profile.timeline.graphRuns[box.item].call
        : box.kind == TimelineBox::Kind::Gap      ? m_run->activity()->gaps[box.item].slice
                                                  : none;
    return slice == none ? std::nullopt : std::optional(sliceBox(profile.timeline, slice));
}

std::vector<std::uint32_t> TimelineScene::launchesOf(const TimelineBox& box) const {
    if (box.kind == TimelineBox::Kind::Launch) {
        return {box.item};
    }
    const auto& profile = m_run->profile();
    const auto* track =
        box.kind == TimelineBox::Kind::Slice ? &profile.timeline.trackOf(box.item) : nullptr;
    const auto isWithin = [&](std::uint32_t entry) {
        const auto call = profile.launches.call[entry];
        if (track == nullptr || call == none) {
            return box.kind == TimelineBox::Kind::Step &&
                   m_run->stepIndex().ofLaunch[entry] == m_steps[box.item].index;
        }
        const auto startNs = profile.timeline.slices.startNs[call];
        const bool isItsOwn = track->holdsRanges()
                                  ? profile.launches.process[entry] == track->process
                                  : call >= track->begin && call < track->end;
        return isItsOwn && startNs >= box.time.startNs && startNs < box.time.endNs;
    };
    auto entries = allEntries(*m_run);
    std::erase_if(entries, std::not_fn(isWithin));
    return entries;
}

LaunchHighlight TimelineScene::highlight(Entries entries) const {
    std::vector<bool> marked(m_run->profile().launches.size());
    for (const auto entry : entries) {
        marked[entry] = true;
    }
    LaunchHighlight lanes;
    for (std::size_t lane = 0; lane < m_lanes.size() && !m_bands[m_lanes[lane].band].isHost;
         ++lane) {
        const auto boxes = m_lanes[lane].boxes.boxes();
        if (boxes.front().kind <= TimelineBox::Kind::GraphRun) {
            std::vector<TimelineBox> kept;
            std::ranges::copy_if(boxes, std::back_inserter(kept), [&](const TimelineBox& box) {
                return box.kind == TimelineBox::Kind::Launch && marked[box.item];
            });
            lanes.emplace(lane, Lane(std::move(kept)));
        }
    }
    return lanes;
}

} // namespace rafter
