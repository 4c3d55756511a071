#pragma once

#include "gpu/recorder/cli/Machine.h"

#include <algorithm>

namespace rafter::test {

/// Has three counters, and takes a pass for each in a replay. In a turn, the duration comes free.
class FakeChip final : public recorder::Chip {
public:
    const std::string& name() const override { return m_name; }
    const std::vector<std::string>& baseMetrics() const override { return m_baseMetrics; }

    bool has(const std::string& metric) const override {
        return std::ranges::any_of(m_baseMetrics,
                                   [&](const auto& base) { return metric == base + ".sum"; });
    }

    std::size_t passesOf(const std::vector<std::string>& metrics) const override {
        const auto others = std::ranges::count_if(
            metrics, [](const auto& name) { return name != "gpu__time_duration.sum"; });
        return std::max<std::size_t>(others, 1);
    }

    Result<std::size_t> schedule(const std::vector<std::string>& metrics) override {
        return metrics.size();
    }

private:
    std::string m_name = "FAKE1";
    std::vector<std::string> m_baseMetrics{"gpu__time_duration", "dram__bytes_read",
                                           "smsp__inst_executed"};
};

/// A machine that can record, and whose every chip is the fake one.
inline recorder::Machine fakeMachine(std::filesystem::path partsFolder) {
    return {[] { return Result<void>(); },
            [](const std::string&) -> Result<std::unique_ptr<recorder::Chip>> {
                return std::make_unique<FakeChip>();
            },
            std::move(partsFolder)};
}

} // namespace rafter::test
