#pragma once

#include "model/profile/Profile.h"

namespace rafter::torch_trace {

/// What the JSON around a trace's events says of the devices and the job. Members are looked for by
/// name, so that invalid JSON in another member does no harm.
struct TraceMetadata {
    std::map<std::int64_t, Device> devices;
    std::map<std::string, std::string> settings;
    std::optional<std::uint32_t> rank;
    std::optional<std::uint32_t> worldSize;
    std::int64_t baseTimeNs = 0;
};

TraceMetadata readMetadata(std::string json);

} // namespace rafter::torch_trace
