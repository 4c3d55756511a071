#pragma once

#include "model/analysis/Summary.h"

#include <nlohmann/json.hpp>

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
    // NOLINTNEXTLINE(readability-identifier-naming): the library looks for this name.
    static void to_json(ordered_json& json, const std::optional<Value>& value) {
        json = value ? ordered_json(*value) : ordered_json();
    }
};

/// What the JSON documents share. The library is slow to compile, so only this folder includes it.
namespace rafter {

/// Keeps its keys in the order given. An empty optional, a NaN and an infinity become null.
using Json = nlohmann::ordered_json;

/// Raised only when a name changes its meaning; new names do not raise it.
inline constexpr int jsonSchema = 1;

/// An empty object with room for `members`. One that outgrows its room copies all that it holds.
Json jsonObject(std::size_t members);

/// Adds a member without the search for its key, which makes a wide object quadratic.
void appendMember(Json& object, std::string_view key, Json value);

/// An array of what `convert` makes of each item.
template <typename Items, typename Convert>
Json jsonArray(const Items& items, const Convert& convert) {
    auto array = Json::array();
    for (const auto& item : items) {
        array.push_back(convert(item));
    }
    return array;
}

/// Null for an empty text.
Json textOrNull(std::string_view text);

/// Makes whole numbers integers and texts printable, at any depth.
void normaliseJson(Json& json);

/// Normalised and indented, with a final line break.
std::string toJsonText(Json document);

Json devicesJson(const Profile& profile);
Json captureJson(const Capture& capture);
Json warningsJson(std::span<const Warning> warnings);

/// `metrics` and `stalls`. The headline metrics are always there, the rest if the run has them.
void addMetrics(Json& object, const Run& run, const MetricValues& metrics);

} // namespace rafter
