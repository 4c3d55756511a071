#include "model/analysis/compare/MetricChange.h"

#include "model/analysis/metrics/Thresholds.h"

namespace rafter {

MetricChange compareValues(std::optional<double> base, std::optional<double> other, Better better) {
    if (!base || !other) {
        return {.judgement = base || other ? Judgement::Different : Judgement::Same};
    }
    const double delta = *other - *base;
    MetricChange change{delta, delta == 0 ? 0 : known(100 * delta / std::abs(*base))};
    if (100 * std::abs(delta) >
        thresholds::sameValuePct * std::max(std::abs(*base), std::abs(*other))) {
        change.judgement = better == Better::Neither                   ? Judgement::Different
                           : (delta > 0) == (better == Better::Higher) ? Judgement::Better
                                                                       : Judgement::Worse;
    }
    return change;
}

} // namespace rafter
