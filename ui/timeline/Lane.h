#pragma once

#include "model/base/Interval.h"

#include <QRgb>

#include <span>
#include <vector>

namespace rafter {

/// One thing on the timeline, or many small ones drawn as one.
struct TimelineBox {
    enum class Kind : std::uint32_t { Launch, Transfer, GraphRun, Slice, Step, Gap };

    // GCC 12 cannot initialise a bit-field of a scoped enum as part of an aggregate.
    TimelineBox(Interval when = {}, std::uint32_t index = 0, Kind what = Kind::Launch,
                QRgb fill = 0)
        : time(when), item(index), kind(what), colour(fill) {}

    Interval time;
    std::uint32_t item : 29; ///< An index into the table of its kind.
    Kind kind : 3;
    QRgb colour; ///< Its alpha is the share of `time` that is covered.
};

/// Boxes that do not overlap, with ever coarser copies of them, so that a frame costs the same
/// however many there are.
class Lane {
public:
    /// `boxes` are in order of time.
    explicit Lane(std::vector<TimelineBox> boxes);

    std::span<const TimelineBox> boxes() const { return m_levels.front().boxes; }
    /// Those that touch `time`. Neighbours within `resolutionNs` may come as one.
    std::span<const TimelineBox> within(Interval time, double resolutionNs = 0) const;
    /// Null if none is within `reachNs`.
    const TimelineBox* nearest(std::int64_t timeNs, std::int64_t reachNs) const;

private:
    struct Coarseness {
        std::int64_t resolutionNs = 0;
        std::vector<TimelineBox> boxes;
    };

    std::vector<Coarseness> m_levels;
};

/// Puts each box into the first lane that has room, so that none hides another. What is nested
/// comes to lie below what holds it.
std::vector<Lane> stackIntoLanes(std::vector<TimelineBox> boxes);

} // namespace rafter
