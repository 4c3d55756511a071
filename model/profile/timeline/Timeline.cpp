#include "model/profile/timeline/Timeline.h"

#include "model/base/Ascii.h"
#include "model/profile/names/NameWords.h"

#include <algorithm>

namespace rafter {

const SliceDetail* Timeline::detail(std::uint32_t slice) const {
    const auto kind = label(slice).kind;
    const bool has =
        slices.link[slice] != none && kind != SliceKind::Backward && kind != SliceKind::SharedRange;
    return has ? &details[slices.link[slice]] : nullptr;
}

const Track& Timeline::trackOf(std::uint32_t slice) const {
    return *std::ranges::upper_bound(tracks, slice, {}, &Track::end);
}

const Track* Timeline::findTrack(TrackKind kind, std::uint32_t thread) const {
    const auto found =
        std::ranges::lower_bound(tracks, std::pair(kind, thread), {}, [](const Track& track) {
            return std::pair(track.kind, track.thread);
        });
    return found != tracks.end() && found->kind == kind && found->thread == thread ? &*found
                                                                                   : nullptr;
}

std::uint32_t Timeline::firstAfter(const Track& track, std::int64_t timeNs) const {
    const auto first = slices.startNs.begin();
    return static_cast<std::uint32_t>(
        std::upper_bound(first + track.begin, first + track.end, timeNs) - first);
}

std::uint32_t Timeline::innermostAt(const Track& track, std::int64_t timeNs) const {
    const auto after = firstAfter(track, timeNs);
    auto slice = after == track.begin ? none : after - 1;
    while (slice != none && slices.endNs[slice] < timeNs) {
        slice = slices.parent[slice];
    }
    return slice;
}

std::uint32_t Timeline::origin(std::uint32_t slice, SliceKind kind) const {
    const auto isWanted = [kind](const SliceLabel& around) { return around.kind == kind; };
    for (; slice != none && !isWanted(label(slice)); slice = slices.parent[slice]) {
        if (label(slice).kind == SliceKind::Backward && slices.link[slice] != none) {
            return enclosing(slices.link[slice], isWanted);
        }
    }
    return slice;
}

std::string withoutDigits(std::string name) {
    std::erase_if(name, text::isDigit);
    return name;
}

bool isNamedLikeStep(std::string_view name) {
    const NameWords words(withoutDigits(std::string(name)));
    return name.starts_with("execute_") ||
           (words.hasAny("=step =iter =iteration =batch =minibatch") &&
            !words.hasAny("optim scheduler scaler norm =load =next =get"));
}

bool isLibraryDomain(std::string_view domain) {
    return text::isOneOf(domain, {"NCCL", "CCCL", "cuBLAS", "cuDNN", "cuFFT", "cuSPARSE",
                                  "cuSOLVER", "cuTENSOR", "MPI", "UCX", "NVSHMEM", "TensorRT",
                                  "libcudf", "librmm", "DALI"});
}

} // namespace rafter
