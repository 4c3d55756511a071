#pragma once

#include "model/base/Missing.h"

#include <vector>

namespace rafter {

/// Numbers integer keys from 0, in the order of their first use. For work that is done once for
/// each launch, where std::unordered_map would take most of the time.
class Numbering {
public:
    /// A key is new if its number is what size() was before.
    std::uint32_t number(std::uint64_t key) {
        auto& slot = m_slots[placeOf(key)];
        return slot.number != none ? slot.number : add(key);
    }

    /// `none` for a key that has no number.
    std::uint32_t find(std::uint64_t key) const { return m_slots[placeOf(key)].number; }

    std::uint32_t size() const { return m_size; }

private:
    struct Slot {
        std::uint64_t key = 0;
        std::uint32_t number = none;
    };

    /// The key's slot, or the free one where it belongs.
    std::size_t placeOf(std::uint64_t key) const {
        constexpr std::uint64_t goldenRatio = 0x9E37'79B9'7F4A'7C15;
        auto place = (key ^ key >> 29U) * goldenRatio >> (64 - m_placeBits);
        while (m_slots[place].number != none && m_slots[place].key != key) {
            place = (place + 1) & (m_slots.size() - 1);
        }
        return place;
    }

    std::uint32_t add(std::uint64_t key);

    unsigned m_placeBits = 3;
    std::vector<Slot> m_slots = std::vector<Slot>(std::size_t{1} << m_placeBits);
    std::uint32_t m_size = 0;
};

/// Two indices as one key.
constexpr std::uint64_t pairKey(std::uint32_t high, std::uint32_t low) {
    return std::uint64_t{high} << 32U | low;
}

} // namespace rafter
