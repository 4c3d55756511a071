#pragma once

#include "gpu/recorder/metrics/Chip.h"

#include <map>
#include <memory>
#include <span>

struct CUpti_Profiler_Host_Object;

namespace rafter::recorder {

/// CUPTI's host API for one chip. It needs no GPU.
class CuptiChip final : public Chip {
public:
    enum class Use : std::uint8_t { Ranges, Samples };

    /// `availability` says which counters one particular GPU has, and may be empty.
    static Result<std::unique_ptr<CuptiChip>> open(const std::string& name, Use use = Use::Ranges,
                                                   std::vector<std::uint8_t> availability = {});

    /// The same chip, with nothing scheduled.
    Result<std::unique_ptr<CuptiChip>> reopen() const {
        return open(m_name, m_use, m_availability);
    }

    /// The chip of a GPU. Needs the driver, initialised.
    static Result<std::string> nameOfDevice(std::uint32_t device);

    static Result<std::unique_ptr<CuptiChip>> openDevice(std::uint32_t device,
                                                         Use use = Use::Ranges) {
        return nameOfDevice(device).and_then([use](const auto& name) { return open(name, use); });
    }

    CuptiChip(std::string name, Use use, std::vector<std::uint8_t> availability)
        : m_name(std::move(name)), m_use(use), m_availability(std::move(availability)) {}
    CuptiChip(const CuptiChip&) = delete;
    CuptiChip& operator=(const CuptiChip&) = delete;
    ~CuptiChip() override = default;

    const std::string& name() const override { return m_name; }
    const std::vector<std::string>& baseMetrics() const override { return m_baseMetrics; }
    bool has(const std::string& metric) const override;
    std::size_t passesOf(const std::vector<std::string>& metrics) const override;
    Result<std::size_t> schedule(const std::vector<std::string>& metrics) override;

    /// Like schedule(), but each group starts a new pass.
    Result<std::size_t> scheduleEach(const std::vector<std::vector<std::string>>& groups);

    /// Describes what was scheduled.
    std::span<const std::uint8_t> configImage() const { return m_configImage; }

    /// The values of some of the scheduled metrics, in one range or sample.
    Result<std::vector<double>> evaluate(std::span<const char*> metrics,
                                         std::span<const std::uint8_t> counterData,
                                         std::size_t range);

private:
    using Host = std::shared_ptr<CUpti_Profiler_Host_Object>;

    Result<Host> newHost() const;
    Result<void> readBaseMetrics();

    std::string m_name;
    Use m_use;
    std::vector<std::uint8_t> m_availability;
    Host m_host;
    std::vector<std::string> m_baseMetrics;
    std::map<std::string, int> m_typeOfMetric;
    std::vector<std::uint8_t> m_configImage;
};

/// Names as CUPTI takes them; valid as long as `names` is.
std::vector<const char*> cuptiNames(const std::vector<std::string>& names);

} // namespace rafter::recorder
