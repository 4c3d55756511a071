#include "model/profile/timeline/CallRole.h"

#include "model/base/Ascii.h"

namespace rafter {

CallRole callRoleOf(std::string_view function) {
    const auto holds = [function](auto... words) { return text::holdsAny(function, {words...}); };
    if (holds("GraphLaunch")) {
        return CallRole::GraphLaunch;
    }
    if (holds("HostFunc", "CallConfiguration", "GraphAdd", "SetParams")) {
        return CallRole::Bookkeeping;
    }
    if (holds("Launch")) {
        return CallRole::Launch;
    }
    if (holds("Memcpy", "Memset")) {
        return holds("Async", "Memset", "DtoD", "Peer") ? CallRole::Copy : CallRole::BlockingCopy;
    }
    if (holds("Synchronize")) {
        return CallRole::Synchronize;
    }
    if (holds("Malloc", "MemAlloc", "HostAlloc", "MemCreate", "MemMap", "MemSetAccess")) {
        return holds("Async") ? CallRole::Bookkeeping : CallRole::Allocate;
    }
    if (holds("Free", "MemRelease", "MemUnmap")) {
        return holds("Async") ? CallRole::Bookkeeping : CallRole::Free;
    }
    if (holds("BeginCapture")) {
        return CallRole::BeginCapture;
    }
    if (holds("EndCapture")) {
        return CallRole::EndCapture;
    }
    if (holds("ProfilerStart")) {
        return CallRole::ResumeProfiler;
    }
    return holds("Get", "Event", "Query", "Capturing", "Error", "Occupancy", "Attribute",
                 "SetDevice")
               ? CallRole::Bookkeeping
               : CallRole::Unknown;
}

} // namespace rafter
