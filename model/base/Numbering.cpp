#include "model/base/Numbering.h"

#include <utility>

namespace rafter {

std::uint32_t Numbering::add(std::uint64_t key) {
    if (m_size >= m_slots.size() / 2) {
        const auto old = std::exchange(m_slots, std::vector<Slot>(2 * m_slots.size()));
        ++m_placeBits;
        for (const auto& slot : old) {
            if (slot.number != none) {
                m_slots[placeOf(slot.key)] = slot;
            }
        }
    }
    m_slots[placeOf(key)] = {key, m_size};
    return m_size++;
}

} // namespace rafter
