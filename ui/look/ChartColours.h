#pragma once

#include "model/analysis/Occupancy.h"
#include "model/profile/metrics/Precision.h"
#include "model/profile/names/Category.h"

#include <QColor>

// Fixed colours that read on white and on dark grey, and under the common colour-blindnesses.
namespace rafter {

/// `reason` indexes stallReasons(). The healthy ones are grey.
QColor stallColour(std::size_t reason);
/// Tells the reason in a print without colour.
char stallLetter(std::size_t reason);

/// The reasons in the order in which bars stack them: related ones together, the healthy last.
std::span<const std::size_t, stallCount> stallOrder();

QColor categoryColour(Category category);
QColor precisionColour(Precision precision);
QColor limiterColour(Limiter limiter);

/// Dark at 0 % and light at 100 %; grey if it is missing.
QColor occupancyColour(std::optional<double> pct);

/// `share` of `colour` over `ground`.
QColor blend(const QColor& colour, const QColor& ground, double share);

} // namespace rafter
