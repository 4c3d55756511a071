#pragma once

#include "model/base/Missing.h"

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace rafter {

/// Strings stored once each, numbered in the order of their first use.
class NameTable {
public:
    std::uint32_t intern(std::string_view name);

    /// `none` if the name is not in the table.
    std::uint32_t find(std::string_view name) const;

    const std::string& operator[](std::uint32_t index) const { return m_names[index]; }
    std::uint32_t size() const { return static_cast<std::uint32_t>(m_names.size()); }
    bool empty() const { return m_names.empty(); }

private:
    struct Hash {
        using is_transparent = void;
        std::size_t operator()(std::string_view name) const {
            return std::hash<std::string_view>{}(name);
        }
    };

    std::vector<std::string> m_names;
    std::unordered_map<std::string, std::uint32_t, Hash, std::equal_to<>> m_indices;
};

} // namespace rafter
