#include "model/import/formats/torch/TraceMetadata.h"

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

class Properties {
public:
    bool read(JsonCursor& cursor) {
        return cursor.readObject([&](auto key) { return cursor.readValue(m_values[key]); });
    }

    std::string_view text(std::string_view key) const {
        const auto found = m_values.find(key);
        return found == m_values.end() ? "" : found->second;
    }

    /// `oldKey` is the name in traces from before 2021.
    std::optional<int> count(std::string_view key, std::string_view oldKey = {}) const {
        const auto value = toInteger32(text(m_values.contains(key) ? key : oldKey));
        return value && *value <= std::numeric_limits<int>::max() ? std::optional<int>(*value)
                                                                  : std::nullopt;
    }

private:
    std::map<std::string_view, std::string_view> m_values;
};

Device deviceOf(const Properties& properties) {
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
        Properties properties;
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
    std::string_view text;
    if (auto cursor = findMember(json, "cuda_runtime_version"); cursor && cursor->readValue(text)) {
        if (const auto version = toInteger32(text)) {
            metadata.settings["cuda_version"] =
                std::to_string(*version / 1000) + '.' + std::to_string(*version % 1000 / 10);
        }
    }
    return metadata;
}

} // namespace rafter::torch_trace
