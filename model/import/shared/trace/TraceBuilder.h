#pragma once

#include "model/base/Interval.h"
#include "model/import/shared/trace/Attribution.h"

namespace rafter {

/// Where and when a kernel, a copy or a memset ran, and which call it came from.
struct GpuWork {
    Interval time;
    std::uint16_t device = 0;
    std::uint16_t process = 0;
    std::uint32_t stream = none;
    std::optional<std::uint64_t> correlation;
    bool isPlaced = true; ///< False if `time` tells only how long it took.

    std::int64_t startNs() const { return isPlaced && time.hasStart() ? time.startNs : noTime; }
};

/// Makes a Profile from the events of a trace, which may come in any order.
class TraceBuilder {
public:
    ProfileBuilder& builder() { return m_builder; }

    std::uint32_t thread(std::uint16_t process, std::int64_t sourceId) {
        return m_attribution.thread(process, sourceId);
    }

    /// A range with no end stays open to the end of the trace.
    void addRange(std::uint32_t thread, std::string_view name, Interval time);
    void addOperator(std::uint32_t thread, std::string_view name, Interval time);

    /// The number by which addCall() knows an API function.
    std::uint32_t apiFunction(std::string_view name);
    void addCall(std::uint32_t function, std::uint32_t thread, Interval time,
                 std::optional<std::uint64_t> correlation);

    void reserveLaunches(std::size_t count);
    void addLaunch(std::uint32_t kernel, const LaunchConfig& config, const GpuWork& work);
    void addTransfer(TransferKind kind, double bytes, const GpuWork& work);

    Result<Profile> finish(std::string tool, const std::stop_token& stop) &&;

private:
    struct ApiFunction {
        bool mayLaunch = false;
        std::uint64_t calls = 0;
        double totalNs = 0;
        double minNs = std::numeric_limits<double>::infinity();
        double maxNs = 0;
    };

    std::uint32_t configIndex(const LaunchConfig& config);
    void placeGpuWork();
    void addApiTotals();

    ProfileBuilder m_builder;
    Attribution m_attribution;
    NameTable m_apiNames;
    std::vector<ApiFunction> m_apiFunctions;
    std::vector<std::uint64_t> m_launchKeys;
    std::vector<std::uint64_t> m_transferKeys;
    /// Indices of configurations by hash, which spares most launches the builder's search.
    std::vector<std::uint32_t> m_recentConfigs = std::vector<std::uint32_t>(4096, none);
};

} // namespace rafter
