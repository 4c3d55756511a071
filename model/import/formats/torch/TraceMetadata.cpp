#include "model/import/formats/torch/TraceMetadata.h"

#include "model/import/formats/torch/Members.h"
#include "model/import/shared/Limits.h"
#include "model/import/shared/json/JsonCursor.h"
#include "model/import/shared/json/JsonNumber.h"
#include "model/import/shared/json/JsonString.h"

namespace rafter::torch_trace {
namespace {

using namespace json;

/// A cursor at the value of the first member with this name.
std::optional<JsonCursor> findMember(const std::string& json, const std::string& name) {
    const auto key = '"' + name + '"';
    const auto offset = json.find(key);
    if (offset == std::string::npos) {
        return std::nullopt;
    }
    JsonCursor cursor(json.data() + offset + key.size());
    return cursor.consume(':') ? std::optional(cursor) : std::nullopt;
}

Device deviceOf(const Members& properties) {
    Device device{.name = unescape(properties.text("name").substr(0, limits::nameLength.value)),
                  .smCount = properties.count("numSms", "multiProcessorCount")};
    if (const auto bytes = toInteger(properties.text("totalGlobalMem"))) {
        device.memoryBytes = static_cast<double>(*bytes);
    }
    // ROCm puts its own architecture number here, and 9.0 would pass for an H100.
    const bool isAmd = properties.count("warpSize").value_or(32) != 32 ||
                       device.name.starts_with("AMD") || device.name.starts_with("Radeon");
    const auto major = properties.count("computeMajor", "major");
    const auto minor = properties.count("computeMinor", "minor");
    if (major && minor && !isAmd) {
        device.computeCapability = ComputeCapability{*major, *minor};
    }
    return device;
}

void readDevices(JsonCursor cursor, TraceMetadata& metadata) {
    for (bool more = cursor.consume('['); more; more = cursor.consume(',')) {
        Members properties;
        if (!properties.read(cursor)) {
            return;
        }
        const auto position = static_cast<int>(metadata.devices.size());
        metadata.devices[properties.count("id").value_or(position)] = deviceOf(properties);
    }
}

} // namespace

TraceMetadata readMetadata(std::string json) {
    json.append(JsonCursor::padding, '\0');
    TraceMetadata metadata;
    for (const auto* name : {"deviceProperties", "computeProperties"}) {
        if (const auto cursor = findMember(json, name)) {
            readDevices(*cursor, metadata);
        }
    }
    Members job;
    if (auto cursor = findMember(json, "distributedInfo"); cursor && job.read(*cursor)) {
        metadata.rank = job.count("rank");
        metadata.worldSize = job.count("world_size");
    }
    std::string_view text;
    if (auto cursor = findMember(json, "baseTimeNanoseconds"); cursor && cursor->readValue(text)) {
        metadata.baseTimeNs = static_cast<std::int64_t>(
            std::min<std::uint64_t>(toInteger(text).value_or(0), Interval::furthestNs));
    }
    if (auto cursor = findMember(json, "cuda_runtime_version"); cursor && cursor->readValue(text)) {
        if (const auto version = toInteger32(text)) {
            metadata.settings["cuda_version"] =
                std::to_string(*version / 1000) + '.' + std::to_string(*version % 1000 / 10);
        }
    }
    return metadata;
}

} // namespace rafter::torch_trace
