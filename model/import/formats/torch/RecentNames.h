#pragma once

#include "model/import/formats/torch/Event.h"

#include <cstring>
#include <string>
#include <vector>

namespace rafter::torch_trace {

/// Remembers what the names of recent events stand for. A trace repeats a few hundred names
/// millions of times, and unescaping, classifying and hashing a whole name is most of the work of
/// filing an event.
class RecentNames {
public:
    /// What `make` gives, or gave for an earlier event of this kind and name.
    template <typename Make>
    std::uint32_t numberOf(const Event& event, const Make& make) {
        auto& slot = m_slots[placeOf(event.name)];
        if (slot.kind != event.kind || slot.name != event.name) {
            slot.number = make();
            slot.kind = event.name.size() <= longestName ? event.kind : EventKind::Other;
            slot.name = event.name.substr(0, longestName);
        }
        return slot.number;
    }

private:
    static constexpr unsigned placeBits = 11;
    static constexpr std::size_t longestName = 4096;

    struct Slot {
        std::string name;
        EventKind kind = EventKind::Other;
        std::uint32_t number = none;
    };

    /// Reads three words of the name. The JSON is padded, so a short name has a word too.
    static std::size_t placeOf(std::string_view name) {
        constexpr std::size_t wordBytes = sizeof(std::uint64_t);
        std::uint64_t hash = name.size();
        const auto last = std::max(name.size(), wordBytes) - wordBytes;
        for (const auto offset : {last / 4, last / 2, last}) {
            std::uint64_t word = 0;
            if (!name.empty()) {
                std::memcpy(&word, name.data() + offset, wordBytes);
            }
            hash = (hash ^ word) * 0x9E37'79B9'7F4A'7C15;
        }
        return hash >> (64 - placeBits);
    }

    std::vector<Slot> m_slots = std::vector<Slot>(std::size_t{1} << placeBits);
};

} // namespace rafter::torch_trace
