#pragma once

#include "ui/timeline/TimelinePainter.h"

#include <QAbstractScrollArea>

namespace rafter {

class LatestJob;
class ViewState;

/// The timeline of the state's run, with its zoom, its filter and its selection.
class TimelineView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TimelineView(ViewState* state);

    bool isBusy() const;
    /// Null until the scene is made, which waits until the view is shown.
    const TimelineScene* scene() const { return m_painter ? &m_painter->scene() : nullptr; }
    const TimelineFrame& frame() const { return m_frame; }
    /// Where a time is in a lane, in the viewport.
    QPoint pointAt(std::int64_t timeNs, std::size_t lane) const;

signals:
    void sceneChanged();

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Drag {
        QPoint from;
        Interval zoom;
        int firstLane = 0;
        bool marksStretch = false;
        bool moved = false;
    };

    void makeScene();
    void showChoices();
    void highlightLaunches();

    void scrollToFinding();
    void fitScrollBar();
    void click(QPoint point, bool toggle);
    void filterTo(std::optional<Interval> stretch);
    /// Keeps the time at `anchor`, a share of the width, in its place.
    void zoomBy(double factor, double anchor);
    void zoomTo(Interval time, double margin = 0);
    void pan(Interval from, double shareOfWidth);

    QRectF plot() const;
    double shareAt(QPoint point) const;
    std::int64_t timeAt(QPoint point) const;
    const TimelineScene::BandLane* laneAt(QPoint point) const;
    std::optional<TimelineBox> boxAt(QPoint point) const;

    ViewState* m_state;
    LatestJob* m_making;
    LatestJob* m_highlighting;
    RunPtr m_run; ///< Of the scene that is on show or being made.
    SceneOptions m_options;
    bool m_libraryFrames = false;
    std::optional<TimelinePainter> m_painter;
    TimelineFrame m_frame;
    std::optional<Drag> m_drag;
};

} // namespace rafter
