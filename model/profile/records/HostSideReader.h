#pragma once

#include "model/profile/records/Layout.h"
#include "model/profile/timeline/TimelineBuilder.h"

namespace rafter::records {

/// Decodes the records that hold the timeline, the job and the SMs of green contexts, and ties GPU
/// work to its calls.
class HostSideReader {
public:
    /// False if the record breaks the format. Passes over a type that is not its own.
    bool apply(RecordType type, FieldReader& fields, Profile& profile);

    /// A recording has no totals of its ranges and calls, so they are made here.
    void finish(Profile& profile) &&;

private:
    bool addSlices(const std::vector<StoredSlice>& rows);

    TimelineBuilder m_builder;
    std::vector<std::uint32_t> m_labels;
    std::vector<std::uint64_t> m_launchKeys;
    std::vector<TransferOrigin> m_origins;
    std::vector<StoredGraphRun> m_graphs;
};

} // namespace rafter::records
