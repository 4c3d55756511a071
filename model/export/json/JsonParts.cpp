#include "model/export/json/JsonParts.h"

#include "model/base/Utf8.h"
#include "model/profile/metrics/Catalogue.h"

#include <algorithm>

namespace rafter {

Json jsonObject(std::size_t members) {
    auto object = Json::object();
    object.get_ref<Json::object_t&>().reserve(members);
    return object;
}

void appendMember(Json& object, std::string_view key, Json value) {
    auto& members = object.get_ref<Json::object_t&>();
    members.emplace_back(printableUtf8(key), std::move(value));
}

Json textOrNull(std::string_view text) {
    return text.empty() ? Json() : Json(text);
}

void normaliseJson(Json& json) {
    if (json.is_structured()) {
        for (auto& inner : json) {
            normaliseJson(inner);
        }
    } else if (json.is_string()) {
        if (auto& text = json.get_ref<std::string&>(); !isPrintableAscii(text)) {
            text = printableUtf8(text);
        }
    } else if (json.is_number_float()) {
        const auto value = json.get<double>();
        if (value == std::floor(value) && std::abs(value) < 1e18) {
            json = static_cast<std::int64_t>(value);
        }
    }
}

std::string toJsonText(Json document) {
    normaliseJson(document);
    return document.dump(2) + '\n';
}

Json devicesJson(const Profile& profile) {
    return jsonArray(profile.devices, [](const Device& device) {
        return Json{{"name", textOrNull(device.name)},
                    {"compute_capability",
                     textOrNull(device.computeCapability ? device.computeCapability->text() : "")},
                    {"sm_count", device.smCount},
                    {"sm_clock_hz", device.smClockHz},
                    {"dram_bytes_per_s", device.dramBytesPerS},
                    {"l2_bytes", device.l2Bytes},
                    {"memory_bytes", device.memoryBytes}};
    });
}

Json captureJson(const Capture& capture) {
    Json json{{"tool", textOrNull(capture.tool)}};
    for (const auto& [key, value] : capture.settings) {
        if (key != "tool") {
            appendMember(json, key, value);
        }
    }
    return json;
}

Json warningsJson(std::span<const Warning> warnings) {
    return jsonArray(warnings, [](const Warning& warning) {
        return Json{{"id", warning.id}, {"message", warning.message}, {"count", warning.count}};
    });
}

void addMetrics(Json& object, const Run& run, const MetricValues& metrics) {
    using enum Metric;
    constexpr std::array headline{
        ComputePct, MemoryPct,       DramPct,      DramBytesPerS,
        DramBytes,  TensorActivePct, OccupancyPct, TheoreticalOccupancyPct,
        FlopPerS,   FlopPerDramByte};
    auto values = jsonObject(run.hasCounters() ? metricCount : 2 * headline.size());
    for (const auto& entry : catalogue()) {
        if (!isStall(entry.metric) &&
            (run.has(entry.metric) || std::ranges::count(headline, entry.metric) > 0)) {
            appendMember(values, entry.id, metrics[entry.metric]);
        }
    }
    auto stalls = jsonObject(run.hasCounters() ? stallCount : 0);
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        if (run.has(stallMetric(reason))) {
            appendMember(stalls, stallReasons()[reason].id, metrics[stallMetric(reason)]);
        }
    }
    object["metrics"] = std::move(values);
    object["stalls"] = std::move(stalls);
    if (metrics.hasEstimates()) {
        auto& estimated = object["estimated"] = Json::array();
        for (const auto& entry : catalogue()) {
            if (metrics.isEstimate(entry.metric) && metrics[entry.metric]) {
                estimated.push_back(entry.id);
            }
        }
    }
}

} // namespace rafter
