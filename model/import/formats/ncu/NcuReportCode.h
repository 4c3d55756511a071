#pragma once

#include "model/profile/Profile.h"

#include <memory>

namespace rafter::ncu_report {

/// Keeps a report's cubins, source files and per-instruction values as they are, to be decoded when
/// a kernel's code is asked for. Throws protozero::exception on a damaged message.
class CodeCollector {
public:
    /// A block's source. Later ones with the same reference add to it.
    void readSource(std::string_view source);

    /// Whether a metric has values that a code profile holds.
    static bool isWanted(std::string_view metricName);

    /// `stub` is the result's reference to its source, and `metrics` are its wanted messages by
    /// name.
    void addLaunch(std::uint32_t kernel, std::string_view symbol, std::string_view stub,
                   std::span<const std::pair<std::string_view, std::string_view>> metrics);

    /// Gives each kernel whose cubin and values are in the report its code.
    void attachTo(std::vector<Kernel>& kernels) &&;

private:
    struct Module;
    struct SampledFunction;

    std::map<std::uint64_t, std::shared_ptr<Module>> m_modules; ///< By reference.
    /// By kernel.
    std::map<std::uint32_t, std::vector<std::shared_ptr<SampledFunction>>> m_functions;
};

} // namespace rafter::ncu_report
