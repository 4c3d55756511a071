#include "model/profile/Capture.h"

#include <initializer_list>
#include <sstream>
#include <string_view>

namespace rafter {
namespace {

template <typename Fact>
Fact factFromWord(std::string_view word,
                  std::initializer_list<std::pair<std::string_view, Fact>> meanings) {
    for (const auto& [spelling, fact] : meanings) {
        if (word == spelling) {
            return fact;
        }
    }
    return Fact::Unknown;
}

} // namespace

Profiler Capture::profiler() const {
    return factFromWord<Profiler>(tool, {{"ncu", Profiler::Ncu},
                                         {"nsys", Profiler::Nsys},
                                         {"pytorch", Profiler::Pytorch},
                                         {"nvprof", Profiler::Nvprof},
                                         {"rafter", Profiler::Rafter},
                                         {"xla", Profiler::Xla},
                                         {"rocprof", Profiler::Rocprof}});
}

Timing Capture::timing() const {
    const auto stated = factFromWord<Timing>(
        setting("timing"),
        {{"traced", Timing::Traced}, {"replayed", Timing::Replayed}, {"mixed", Timing::Mixed}});
    return stated == Timing::Unknown && profiler() == Profiler::Ncu ? Timing::Replayed : stated;
}

std::optional<Interval> Capture::undisturbed() const {
    Interval time{-Interval::furthestNs, Interval::furthestNs};
    if (timing() != Timing::Mixed && timing() != Timing::Replayed) {
        return time;
    }
    std::istringstream text(setting("undisturbed_ns"));
    const bool isStated = text >> time.startNs >> time.endNs && time.startNs < time.endNs;
    return isStated ? std::optional(time) : std::nullopt;
}

CacheControl Capture::cacheControl() const {
    return factFromWord<CacheControl>(
        setting("cache_control"), {{"all", CacheControl::Flushed}, {"none", CacheControl::Kept}});
}

bool Capture::hasInferredUnits() const {
    return setting("units") == "inferred";
}

std::string Capture::setting(const std::string& key) const {
    const auto found = settings.find(key);
    return found == settings.end() ? std::string() : found->second;
}

} // namespace rafter
