#pragma once

#include "ui/look/Theme.h"
#include "ui/timeline/TimelineScene.h"

#include <QFontMetricsF>
#include <QHash>
#include <QStaticText>

class QPainter;

namespace rafter {

/// Which part of a scene is drawn, and what is marked in it.
struct TimelineFrame {
    Interval zoom;
    std::size_t firstLane = 0;
    /// The filter's time window. What lies outside is veiled.
    std::optional<Interval> stretch;
    /// If set, these launches stand out and the others fade.
    std::shared_ptr<const LaunchHighlight> highlight;
    /// Gets an outline, and if it is GPU work, an arrow from the call that launched it.
    std::optional<TimelineBox> focus;
};

/// Draws a scene with a ruler above and the bands' names on the left. It needs no widget and no
/// clipping, so it also draws into files.
class TimelinePainter {
public:
    TimelinePainter(std::shared_ptr<const TimelineScene> scene, const QFont& font);

    const TimelineScene& scene() const { return *m_scene; }
    const std::shared_ptr<const TimelineScene>& sharedScene() const { return m_scene; }
    /// With all lanes.
    double wholeHeight() const;
    /// The part of `area` that the lanes get.
    QRectF plotArea(const QRectF& area) const;
    double laneHeight() const { return m_laneHeight; }

    /// Draws as many whole lanes as fit. One thread at a time may call it.
    void paint(QPainter& painter, const QRectF& area, const Colours& scheme,
               const TimelineFrame& frame) const;

private:
    class Pass;

    std::shared_ptr<const TimelineScene> m_scene;
    QFont m_font;
    QFontMetricsF m_metrics;
    double m_laneHeight;
    double m_namesWidth = 0;
    /// By name and room. Laying out text anew would take most of a frame.
    mutable QHash<std::pair<QByteArray, int>, QStaticText> m_labels;
};

} // namespace rafter
