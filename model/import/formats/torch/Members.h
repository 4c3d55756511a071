#pragma once

#include "model/import/shared/json/JsonCursor.h"
#include "model/import/shared/json/JsonNumber.h"

#include <algorithm>
#include <vector>

namespace rafter::torch_trace {

/// The members of one JSON object, as they stand in the text.
class Members {
public:
    Members() = default;
    /// `object` lies in text that is padded as JsonCursor asks. It may be empty.
    explicit Members(std::string_view object) {
        if (json::JsonCursor cursor(std::to_address(object.begin())); !object.empty()) {
            read(cursor);
        }
    }

    bool read(json::JsonCursor& cursor) {
        return cursor.readObject(
            [&](auto key) { return cursor.readValue(m_members.emplace_back(key, "").second); });
    }

    /// `oldKey` is the name in older traces. Empty if there is neither.
    std::string_view text(std::string_view key, std::string_view oldKey = {}) const {
        const auto found = std::ranges::find_if(m_members, [&](const auto& member) {
            return member.first == key || (!oldKey.empty() && member.first == oldKey);
        });
        return found == m_members.end() ? "" : found->second;
    }

    std::optional<int> count(std::string_view key, std::string_view oldKey = {}) const {
        const auto value = json::toInteger32(text(key, oldKey));
        return value && *value <= std::numeric_limits<int>::max() ? std::optional<int>(*value)
                                                                  : std::nullopt;
    }

private:
    std::vector<std::pair<std::string_view, std::string_view>> m_members;
};

} // namespace rafter::torch_trace
