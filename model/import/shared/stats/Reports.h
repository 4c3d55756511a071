#pragma once

#include "model/profile/ProfileBuilder.h"

#include <deque>

/// What `nsys stats` and nvprof have in common: several tables about one run, which overlap, and
/// perhaps several runs in one log.
namespace rafter::stats {

/// Of two tables that tell as much, the earlier kind is used.
enum class ReportKind {
    GpuTrace,
    LaunchTrace,
    KernelsByShape,
    Kernels,
    GpuOperations,
    ApiAndGpuOperations,
    KernelsByCall,
    KernelMetrics,
    Api,
    ApiTrace,
    TransferTimes,
    TransferSizes,
    Ranges,
    ProjectedRanges,
    RangeKernels,
};

struct MetricValue {
    std::string name;
    std::string unit;
    double value = missing;
    std::string text;
};

/// A launch or a sum of launches. Names are indices into Reports::names.
struct KernelRow {
    std::uint32_t name = none;
    std::uint32_t device = none; ///< "Tesla T4 (0)", or only the number.
    std::uint32_t range = none;
    std::uint32_t stream = none;
    std::int64_t startNs = noTime;
    double durationNs = missing;
    LaunchConfig config;
    std::optional<LaunchSum> sum;
    std::vector<MetricValue> metrics;
};

struct TransferRow {
    Transfer transfer;
    std::uint32_t device = none;
};

struct Report {
    ReportKind kind{};
    std::size_t run = 0;
    std::vector<KernelRow> kernels;
    std::vector<TransferRow> transfers;
    std::vector<ApiTotal> calls;
    std::vector<RangeTotal> ranges;
    /// Start times were printed with too few digits to tell busy from idle.
    bool hasCoarseStarts = false;
};

/// The tables of a log or a folder, in their order.
class Reports {
public:
    NameTable names;
    /// The caller knows that all tables are of one run.
    bool isOneRun = false;

    /// Begins a table. A kind that the run already has begins another run.
    Report& add(ReportKind kind);
    /// Says that the tables which follow are of another run.
    void startRun();
    /// Says which capture the tables that follow come from.
    void noteSource(std::string_view source);

    const std::deque<Report>& all() const { return m_reports; }
    std::size_t size() const { return m_reports.size(); }
    /// Forgets the tables from this one on.
    void dropFrom(std::size_t report) { m_reports.resize(report); }

    /// Whether two runs are known to come from captures of the same name.
    bool shareSource(std::size_t run, std::size_t other) const;

private:
    struct ReportSet {
        std::string source;
        std::uint32_t kinds = 0;
    };

    std::deque<Report> m_reports;
    std::vector<ReportSet> m_runs{1};
};

} // namespace rafter::stats
