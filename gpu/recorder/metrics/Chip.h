#pragma once

#include "model/base/Result.h"

#include <string>
#include <vector>

namespace rafter::recorder {

/// What one model of GPU can count.
class Chip {
public:
    virtual ~Chip() = default;

    /// "GH100"
    virtual const std::string& name() const = 0;

    /// Every metric, without a suffix such as ".sum".
    virtual const std::vector<std::string>& baseMetrics() const = 0;

    /// Whether it has a metric of this full name.
    virtual bool has(const std::string& metric) const = 0;

    /// How many passes the metrics would take; 0 if the chip lacks one. Takes a few milliseconds.
    virtual std::size_t passesOf(const std::vector<std::string>& metrics) const = 0;

    /// Spreads the metrics over passes, and says how many that takes. Call it once, and only with
    /// metrics that the chip has: one unknown name spoils the object.
    virtual Result<std::size_t> schedule(const std::vector<std::string>& metrics) = 0;
};

} // namespace rafter::recorder
