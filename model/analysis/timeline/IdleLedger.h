#pragma once

#include "model/analysis/timeline/HostMarks.h"
#include "model/base/Numbering.h"
#include "model/profile/GpuWork.h"

namespace rafter {

/// Books each idle gap into an Activity: by part, by cause, and to what the host was doing.
class IdleLedger {
public:
    IdleLedger(const Profile& profile, Activity& activity)
        : m_profile(profile), m_timeline(profile.timeline), m_marks(profile), m_activity(activity),
          m_lastAfter(m_timeline.tracks.size()), m_isNumbered(m_timeline.labels.size()) {}

    /// The gap between two pieces of work. Only its part within `shown` is booked. `isHeldUp` says
    /// that some later work had been submitted before the gap began.
    void addGap(std::uint16_t device, const WorkItem& before, const WorkItem& next, Interval shown,
                bool isHeldUp);

private:
    struct Reason {
        IdleCause cause;
        std::uint32_t slice = none;
    };

    /// Why the host was late, where no mark says.
    Reason reasonFor(const WorkItem& before, const WorkItem& next, std::uint32_t call,
                     std::uint16_t process) const;
    const Transfer* hostCopy(const WorkItem& item) const;
    std::uint32_t culprit(std::uint32_t slice) const;
    std::uint32_t firstAfter(const Track& track, std::int64_t timeNs);
    bool isNumberedRange(std::uint32_t label);
    void findOpenTracks(const Track& track, Interval time);
    std::uint32_t culpritAt(std::int64_t timeNs) const;
    void bookHostTime(Interval time, Reason reason, std::uint32_t call);
    void book(Interval time, Reason reason);
    double shownNs(Interval time) const;

    const Profile& m_profile;
    const Timeline& m_timeline;
    HostMarks m_marks;
    Activity& m_activity;
    Numbering m_blamed;
    std::uint16_t m_device = 0;
    Interval m_shown;
    std::vector<Track> m_openTracks; ///< Cut down to the time that is being booked.
    std::vector<std::int64_t> m_cuts;
    std::vector<std::uint32_t> m_lastAfter;        ///< By track: what firstAfter() gave last.
    std::vector<std::optional<bool>> m_isNumbered; ///< By label.
};

} // namespace rafter
