#include "model/analysis/timeline/Collectives.h"

#include "model/base/Ascii.h"

#include <algorithm>

namespace rafter {
namespace {

/// Empty if the name spells none.
std::string_view collectiveIn(std::string_view name) {
    static constexpr auto kinds = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"allreduce", "all_reduce"},
         {"crossdevicereduce", "all_reduce"},
         {"allgather", "all_gather"},
         {"reducescatter", "reduce_scatter"},
         {"alltoall", "all_to_all"},
         {"deepep", "all_to_all"},
         {"broadcast", "broadcast"},
         {"barrier", "barrier"},
         {"sendrecv", "send_recv"},
         {"send", "send"},
         {"recv", "recv"},
         {"reduce", "reduce"},
         {"gather", "gather"},
         {"scatter", "scatter"}});
    std::string key;
    for (const char letter : name.substr(0, name.find('(', 24))) {
        if (text::isLetter(letter)) {
            key += static_cast<char>(letter | ' ');
        }
    }
    const auto* found =
        std::ranges::find_if(kinds, [&](const auto& kind) { return text::holds(key, kind.first); });
    return found == kinds.end() ? "" : found->second;
}

const CollectiveCall* statedCall(const Profile& profile, std::uint32_t entry) {
    const auto& timeline = profile.timeline;
    const auto own =
        std::ranges::lower_bound(timeline.launchDetails, entry, {}, &LaunchDetail::launch);
    const auto* detail = own != timeline.launchDetails.end() && own->launch == entry
                             ? &timeline.details[own->detail]
                             : nullptr;
    for (auto slice = profile.launches.call[entry];
         slice != none && (detail == nullptr || !detail->collective);
         slice = timeline.slices.parent[slice]) {
        detail = timeline.detail(slice);
    }
    return detail != nullptr && detail->collective ? &*detail->collective : nullptr;
}

/// Older traces have only the shapes on a range such as "nccl:all_reduce".
void readFromRange(const Timeline& timeline, std::uint32_t call, CollectivePart& part) {
    const auto* ranges = call == none
                             ? nullptr
                             : timeline.findTrack(TrackKind::Ranges, timeline.trackOf(call).thread);
    const auto range =
        ranges == nullptr
            ? none
            : timeline.enclosing(timeline.innermostAt(*ranges, timeline.time(call).middleNs()),
                                 [](const SliceLabel& label) {
                                     return label.name.starts_with("nccl") &&
                                            !collectiveIn(label.name).empty();
                                 });
    if (range == none) {
        return;
    }
    part.kind = collectiveIn(timeline.label(range).name);
    if (const auto* detail = timeline.detail(range);
        detail != nullptr && !detail->arguments.empty() && !detail->arguments[0].dims.empty()) {
        part.bytes = detail->arguments[0].bytes() *
                     (part.kind == "all_gather" ? part.groupSize.value_or(1) : 1);
    }
}

} // namespace

std::vector<CollectivePart> collectiveParts(const Profile& profile) {
    const auto& launches = profile.launches;
    std::vector<CollectivePart> parts;
    for (std::uint32_t entry = 0; entry < launches.size(); ++entry) {
        const auto& kernel = profile.kernels[launches.kernel[entry]];
        if (kernel.category != Category::Communication || !profile.timeOf(entry).isWhole()) {
            continue;
        }
        // A kernel's name is the last resort: NCCL runs several collectives with one kernel.
        CollectivePart part{.entry = entry,
                            .device = launches.device[entry],
                            .kind = std::string(collectiveIn(kernel.name)),
                            .groupSize = profile.job.worldSize};
        if (const auto* call = statedCall(profile, entry)) {
            part.kind = collectiveIn(call->kind).empty() ? part.kind : collectiveIn(call->kind);
            part.bytes = part.kind == "all_gather" || part.kind == "recv" ? call->outputBytes
                                                                          : call->inputBytes;
            part.group = call->group;
            part.groupSize = call->groupSize ? call->groupSize : part.groupSize;
        } else {
            readFromRange(profile.timeline, launches.call[entry], part);
        }
        part.kind = part.kind.empty() ? "other" : part.kind;
        parts.push_back(std::move(part));
    }
    std::ranges::stable_sort(parts, {}, [&](const CollectivePart& part) {
        const auto call = launches.call[part.entry];
        return std::tuple(part.device,
                          call == none ? noTime : profile.timeline.slices.startNs[call],
                          launches.startNs[part.entry]);
    });
    return parts;
}

double busFactor(std::string_view kind, double members) {
    const double others = (members - 1) / members;
    return kind == "all_reduce"                                                  ? 2 * others
           : text::isOneOf(kind, {"all_gather", "reduce_scatter", "all_to_all"}) ? others
                                                                                 : 1;
}

} // namespace rafter
