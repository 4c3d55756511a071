#include "gpu/workloads/reference/ResultCheck.h"

#include <cmath>

namespace rafter::workloads {

void ResultCheck::compare(std::string_view what, std::span<const float> actual,
                          std::span<const float> expected, double tolerance) {
    if (!m_result) {
        return;
    }
    if (actual.size() != expected.size()) {
        m_result =
            fail(std::string(what) + " has " + std::to_string(actual.size()) +
                 " values on the GPU and " + std::to_string(expected.size()) + " on the CPU");
        return;
    }
    double squares = 0;
    for (const double value : expected) {
        squares += value * value;
    }
    const double typical = std::sqrt(squares / static_cast<double>(expected.size()));
    for (std::size_t index = 0; index < actual.size(); ++index) {
        const double allowed = tolerance * (std::abs(expected[index]) + typical);
        if (!(std::abs(actual[index] - expected[index]) <= allowed)) {
            m_result = fail("value " + std::to_string(index) + " of " + std::string(what) + " is " +
                            std::to_string(actual[index]) + " on the GPU and " +
                            std::to_string(expected[index]) + " on the CPU");
            return;
        }
    }
    *m_result += actual.size();
}

} // namespace rafter::workloads
