#pragma once

#include "model/analysis/Run.h"
#include "ui/timeline/Lane.h"

#include <QColor>

#include <map>

namespace rafter {

/// Some launches, in the lanes where the scene has them. Has every lane that holds any launch.
using LaunchHighlight = std::map<std::size_t, Lane>;

struct SceneOptions {
    /// Without one, a job of several ranks gets a band for each, and no streams or threads.
    std::optional<std::uint32_t> rank;
    bool libraryFrames = false; ///< The Python functions of PyTorch and of Python itself.

    bool operator==(const SceneOptions&) const = default;
};

/// A run's steps, streams, idle gaps and host threads, laid out in lanes. Immutable, and made on
/// any thread.
class TimelineScene {
public:
    /// Lanes under one name.
    struct Band {
        QString name;
        bool isHost = false;
        std::optional<std::uint32_t> rank; ///< Set if it stands for a whole rank.
    };
    struct BandLane {
        std::size_t band = 0;
        Lane boxes;
    };

    explicit TimelineScene(RunPtr run, const SceneOptions& options = {});

    const RunPtr& run() const { return m_run; }
    /// Of the whole run, whatever the rank. The ruler counts from its start.
    Interval extent() const { return m_extent; }
    /// From the first launch call to the end of the GPU's work: the part to show at first.
    Interval activeTime() const { return m_activeTime; }
    const std::vector<Band>& bands() const { return m_bands; }
    /// From top to bottom.
    const std::vector<BandLane>& lanes() const { return m_lanes; }
    /// What the colours of the GPU's lanes mean, the commonest first.
    const std::vector<std::pair<QString, QColor>>& legend() const { return m_legend; }

    std::string nameOf(const TimelineBox& box) const;
    /// Its name, its time and what led to it, as plain lines.
    QString describe(const TimelineBox& box) const;
    std::optional<std::size_t> laneOf(const TimelineBox& box) const;
    /// The call that launched GPU work, or what the host did during a gap.
    std::optional<TimelineBox> callOf(const TimelineBox& box) const;
    /// The launch itself, or those that were launched within a slice or a step.
    std::vector<std::uint32_t> launchesOf(const TimelineBox& box) const;
    LaunchHighlight highlight(Entries entries) const;

private:
    class Builder;

    RunPtr m_run;
    Interval m_extent;
    Interval m_activeTime;
    std::vector<Step> m_steps;
    std::vector<Band> m_bands;
    std::vector<BandLane> m_lanes;
    std::vector<std::pair<QString, QColor>> m_legend;
};

} // namespace rafter
