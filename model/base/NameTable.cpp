#include "model/base/NameTable.h"

namespace rafter {

std::uint32_t NameTable::intern(std::string_view name) {
    if (const auto index = find(name); index != none) {
        return index;
    }
    m_indices.emplace(name, size());
    m_names.emplace_back(name);
    return size() - 1;
}

std::uint32_t NameTable::find(std::string_view name) const {
    const auto found = m_indices.find(name);
    return found == m_indices.end() ? none : found->second;
}

} // namespace rafter
