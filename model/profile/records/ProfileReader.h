#pragma once

#include "model/base/Result.h"
#include "model/profile/ProfileBuilder.h"
#include "model/profile/code/KernelCode.h"
#include "model/profile/records/Framing.h"
#include "model/profile/records/HostSideReader.h"
#include "model/profile/records/Layout.h"

namespace rafter::records {

/// Decodes an uncompressed .rafter file that arrives in pieces of any size.
class ProfileReader {
public:
    /// Fails for a foreign, a newer or a damaged file.
    Result<void> feed(std::string_view bytes);

    /// The size of the record that feed() has left incomplete.
    std::uint64_t pendingRecordSize() const { return m_splitter.pendingSize(); }

    /// A file that lacks its end mark gives what it holds, with the warning `truncated`.
    Result<Profile> finish() &&;

private:
    Result<void> checkHead() const;

    // Each returns false if the record breaks the format.
    bool apply(RecordType type, FieldReader& fields);
    bool add(const CounterColumn& column);
    bool add(CounterRow row);
    bool add(const Range& range);
    bool add(const Group& group);
    bool add(const Transfer& transfer);
    bool addLaunches(const LaunchBlock& block);
    bool addCode(FieldReader& fields);
    bool isValid(const Launch& launch);

    void fillFromGroups();

    std::string m_head;
    RecordSplitter m_splitter;
    ProfileBuilder m_builder;
    HostSideReader m_hostSide;
    std::vector<std::uint32_t> m_operators;
    std::vector<std::uint32_t> m_groupOfLaunch; ///< May be shorter than the launches.
    std::unordered_map<std::uint32_t, Group> m_groups;
    std::map<std::uint32_t, CodeProfiles> m_code; ///< By kernel.
    bool m_ended = false;
};

} // namespace rafter::records
