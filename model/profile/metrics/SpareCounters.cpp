#include "model/profile/metrics/SpareCounters.h"

#include "model/base/Ascii.h"
#include "model/profile/metrics/Catalogue.h"

#include <set>

namespace rafter {

bool isSpareCounter(std::string_view name) {
    static const auto named = [] {
        std::set<std::string_view> names;
        for (const auto& entry : catalogue()) {
            names.insert(entry.counters.begin(), entry.counters.end());
            for (const auto& alternatives : entry.inputs) {
                names.insert(alternatives.begin(), alternatives.end());
            }
        }
        return names;
    }();
    return text::holdsAny(name, {".min", ".max", ".pct_of_peak", ".avg.per_cycle", ".avg.peak"}) &&
           !named.contains(name);
}

} // namespace rafter
