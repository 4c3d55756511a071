#pragma once

#include "gpu/recorder/cli/QuietStretch.h"
#include "gpu/recorder/link/Batch.h"
#include "model/profile/ProfileBuilder.h"
#include "model/profile/records/ProfileWriter.h"

namespace rafter::recorder {

/// Merges the batches of all processes into one .rafter stream, written as they come.
class Merger {
public:
    Merger(std::function<void(std::string_view)> sink,
           const std::vector<records::Setting>& settings);

    /// `process` tells the senders apart.
    void add(std::size_t process, Batch batch);
    void warn(std::string_view id, std::string message, std::uint64_t count = 1);

    /// Writes the durations of disturbed launches, the warnings and the end mark.
    void finish(std::vector<records::Setting> settings);

    std::uint64_t launchCount() const { return m_launches; }
    std::size_t kernelCount() const { return m_written.kernels; }

    /// The shares of GPU time, from 0 to 1, by CounterExtent.
    std::array<double, 4> coverage() const;
    const std::vector<Warning>& warnings() { return m_tables.profile().warnings; }

private:
    /// From a process's own indices to those of the file.
    struct Indices {
        std::vector<std::uint16_t> devices;
        std::vector<std::uint32_t> kernels;
        std::vector<std::uint32_t> ranges;
        std::vector<std::uint32_t> groups;
        std::vector<std::uint32_t> sliceLabels;
    };
    struct Group {
        std::uint32_t standIn = none;
        std::uint32_t counterRow = none;
        double counterDurationNs = missing;
        std::vector<double> durationsNs; ///< Of its first undisturbed launches.
        std::uint64_t launches = 0;
        std::uint32_t kernel = none;
        std::uint64_t untimedLaunches = 0;
        double timedNs = 0;
        CounterExtent extent = CounterExtent::Nothing;
        std::vector<double> values; ///< By column, while more may come.
    };

    void addTables(Indices& indices, const Batch& batch);
    void addCounters(const Indices& indices, const CounterEvent& event);
    void addLaunches(std::size_t process, std::vector<LaunchEvent> events);
    void addTransfers(const Indices& indices, std::vector<Transfer> transfers);
    void addSlices(std::size_t process, const Batch& batch);
    void writeNewRows();
    /// For groups with no time at all, takes that of another configuration of the kernel.
    void borrowDurations(std::vector<records::Group>& settled);
    const Group& countedGroup(std::uint32_t id) const;
    records::Group settle(std::uint32_t id) const;
    std::int64_t sinceOrigin(std::int64_t timeNs) const;

    records::ProfileWriter m_writer;
    ProfileBuilder m_tables;
    struct {
        std::size_t devices = 0;
        std::size_t kernels = 0;
        std::size_t configs = 0;
        std::size_t ranges = 0;
    } m_written;
    NameTable m_uuids;
    NameTable m_columns;
    std::map<std::size_t, Indices> m_indices;
    std::vector<Group> m_groups;
    std::vector<SliceKind> m_kindOfLabel;
    std::map<std::pair<std::size_t, std::uint64_t>, records::StoredSlice> m_openRanges;
    QuietStretch m_quiet;
    std::optional<std::int64_t> m_originNs;
    std::uint32_t m_counterRows = 0;
    std::uint64_t m_launches = 0;
    std::uint64_t m_timedLaunches = 0;
    std::uint64_t m_measuredLaunches = 0;
};

} // namespace rafter::recorder
