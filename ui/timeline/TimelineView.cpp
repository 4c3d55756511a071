#include "ui/timeline/TimelineView.h"

#include "ui/look/Labels.h"
#include "ui/look/Text.h"
#include "ui/work/ViewState.h"

#include <QApplication>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>
#include <QtEvents>

#include <cmath>

namespace rafter {

namespace {

constexpr double shortestZoomNs = 1000;

} // namespace

TimelineView::TimelineView(ViewState* state)
    : m_state(state), m_making(new LatestJob(this)), m_highlighting(new LatestJob(this)) {
    setObjectName("timeline");
    setAccessibleName("Timeline");
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    connect(state, &ViewState::queryChanged, this, &TimelineView::makeScene);
    connect(state, &ViewState::queryChanged, this, &TimelineView::showChoices);
    connect(state, &ViewState::zoomChanged, this, &TimelineView::showChoices);
    connect(state, &ViewState::selectedLaunchesChanged, this, &TimelineView::highlightLaunches);
    connect(state, &ViewState::findingChosen, this, &TimelineView::scrollToFinding);
}

bool TimelineView::isBusy() const {
    return m_making->isBusy() || m_highlighting->isBusy();
}

QPoint TimelineView::pointAt(std::int64_t timeNs, std::size_t lane) const {
    const double share =
        static_cast<double>(timeNs - m_frame.zoom.startNs) / m_frame.zoom.durationNs();
    const double down = static_cast<double>(lane) - verticalScrollBar()->value() + 0.5;
    return (plot().topLeft() + QPointF(share * plot().width(), down * m_painter->laneHeight()))
        .toPoint();
}

bool TimelineView::viewportEvent(QEvent* event) {
    const auto type = event->type();
    if (!m_painter && (type == QEvent::ToolTip || event->isInputEvent())) {
        return true;
    }
    if (type != QEvent::ToolTip) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto& help = *static_cast<QHelpEvent*>(event);
    const auto box = boxAt(help.pos());
    QToolTip::showText(help.globalPos(), box ? plainTooltip(scene()->describe(*box)) : QString(),
                       this);
    return true;
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colours().surface);
    if (m_painter) {
        m_frame.firstLane = verticalScrollBar()->value();
        painter.fillRect(QRectF(0, 0, viewport()->width(), plot().top()), colours().window);
        m_painter->paint(painter, viewport()->rect(), colours(), m_frame);
    }
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
    fitScrollBar();
}

void TimelineView::showEvent(QShowEvent* /*event*/) {
    makeScene();
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    const auto point = event->position().toPoint();
    if (point.x() < plot().left()) {
        QAbstractScrollArea::wheelEvent(event);
    } else if (const auto turn = event->angleDelta(); std::abs(turn.x()) > std::abs(turn.y())) {
        pan(m_frame.zoom, -0.1 * turn.x() / notch);
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        pan(m_frame.zoom, -0.1 * turn.y() / notch);
    } else {
        zoomBy(std::pow(0.75, turn.y() / notch), shareAt(point));
    }
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    const int key = m_painter && event->modifiers() == Qt::NoModifier ? event->key() : 0;
    if (key == Qt::Key_W || key == Qt::Key_S) {
        zoomBy(key == Qt::Key_W ? 0.8 : 1.25,
               underMouse() ? shareAt(viewport()->mapFromGlobal(QCursor::pos())) : 0.5);
    } else if (key == Qt::Key_A || key == Qt::Key_Left) {
        pan(m_frame.zoom, -0.1);
    } else if (key == Qt::Key_D || key == Qt::Key_Right) {
        pan(m_frame.zoom, 0.1);
    } else if (key == Qt::Key_F && m_frame.focus) {
        zoomTo(m_frame.focus->time, 0.5);
    } else if (key == Qt::Key_Home) {
        m_state->setTimeZoom({});
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        const auto point = event->position().toPoint();
        m_drag = {point, m_frame.zoom, verticalScrollBar()->value(),
                  point.y() < plot().top() || event->modifiers().testFlag(Qt::ShiftModifier)};
    }
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    const auto point = event->position().toPoint();
    if (!m_drag) {
        const auto* lane = laneAt(point);
        const bool onRank = lane && point.x() < plot().left() && scene()->bands()[lane->band].rank;
        viewport()->setCursor(onRank                     ? Qt::PointingHandCursor
                              : point.y() < plot().top() ? Qt::IBeamCursor
                                                         : Qt::ArrowCursor);
        return;
    }
    const auto way = point - m_drag->from;
    m_drag->moved = m_drag->moved || way.manhattanLength() >= QApplication::startDragDistance();
    if (m_drag->moved && m_drag->marksStretch) {
        const auto [startNs, endNs] = std::minmax({timeAt(m_drag->from), timeAt(point)});
        m_frame.stretch = {startNs, endNs};
        viewport()->update();
    } else if (m_drag->moved) {
        pan(m_drag->zoom, -way.x() / plot().width());
        verticalScrollBar()->setValue(m_drag->firstLane -
                                      qRound(way.y() / m_painter->laneHeight()));
    }
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event) {
    const auto drag = std::exchange(m_drag, {});
    if (drag && drag->marksStretch) {
        filterTo(drag->moved ? m_frame.stretch : std::nullopt);
    } else if (drag && !drag->moved) {
        click(event->position().toPoint(), event->modifiers().testFlag(Qt::ControlModifier));
    }
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto box = boxAt(event->position().toPoint())) {
        zoomTo(box->time, 0.1);
    } else {
        m_state->setTimeZoom({});
    }
}

void TimelineView::contextMenuEvent(QContextMenuEvent* event) {
    if (!m_painter) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const auto box = boxAt(event->pos())) {
        menu->addAction("&Zoom to This", this, [this, box] { zoomTo(box->time, 0.1); });
    }
    menu->addAction("&Filter to the Time in View", this, [this] { filterTo(m_frame.zoom); });
    menu->addAction("Show the &Whole Run\tHome", this, [this] { m_state->setTimeZoom({}); });
    auto* frames = menu->addAction("Show &Libraries' Python Functions", this, [this] {
        m_libraryFrames = !m_libraryFrames;
        makeScene();
    });
    frames->setCheckable(true);
    frames->setChecked(m_libraryFrames);
    menu->popup(event->globalPos());
}

void TimelineView::makeScene() {
    const auto& query = m_state->query();
    const SceneOptions options{query.filter.rank, m_libraryFrames};
    const auto run = isVisible() || m_run == query.run ? query.run : nullptr;
    if (run == m_run && options == m_options) {
        return;
    }
    m_run = run;
    m_options = options;
    m_making->cancel();
    m_highlighting->cancel();
    m_painter.reset();
    m_frame = {};
    m_drag.reset();
    viewport()->update();
    if (!run) {
        return;
    }
    m_making->start(
        [run, options](const std::stop_token& /*stop*/) {
            return std::make_shared<const TimelineScene>(run, options);
        },
        [this](std::shared_ptr<const TimelineScene> made) {
            m_painter.emplace(std::move(made), scaledFont(font(), 0.9));
            verticalScrollBar()->setValue(0);
            fitScrollBar();
            showChoices();
            highlightLaunches();
            emit sceneChanged();
        });
}

void TimelineView::showChoices() {
    if (m_painter) {
        m_frame.zoom = m_state->choices().timeZoom.value_or(scene()->activeTime());
        m_frame.stretch = m_state->choices().filter.window;
        viewport()->update();
    }
}

/// The selection stands out, or else what passes the filter.
void TimelineView::highlightLaunches() {
    const auto& listing = m_state->listing();
    if (!m_painter || !listing || listing->query.run != m_run) {
        return;
    }
    auto filter = listing->query.filter;
    filter.window.reset();
    filter.rank.reset();
    const bool selected = m_state->selection().count() > 0;
    const auto& entries = selected ? m_state->selectedLaunches().entries : listing->entries;
    if (m_frame.focus && m_frame.focus->kind == TimelineBox::Kind::Launch &&
        (!selected || !std::ranges::binary_search(entries, m_frame.focus->item))) {
        m_frame.focus.reset();
    }
    const auto mark = [scene = m_painter->sharedScene(),
                       entries = selected || filter != Filter{}
                                     ? std::optional(entries)
                                     : std::nullopt](const std::stop_token& /*stop*/) {
        return entries ? std::make_shared<const LaunchHighlight>(scene->highlight(*entries))
                       : nullptr;
    };
    m_highlighting->start(mark, [this](std::shared_ptr<const LaunchHighlight> marked) {
        m_frame.highlight = std::move(marked);
        viewport()->update();
    });
}

void TimelineView::scrollToFinding() {
    const auto rank = m_state->notes()->findings[*m_state->chosenFinding()].rank;
    int first = 0;
    if (m_painter && rank) {
        const auto& lanes = scene()->lanes();
        const auto lane = std::ranges::find(
            lanes, rank, [this](const auto& each) { return scene()->bands()[each.band].rank; });
        first = lane == lanes.end()
                    ? 0
                    : static_cast<int>(lane - lanes.begin()) - verticalScrollBar()->pageStep() / 2;
    }
    verticalScrollBar()->setValue(first);
}

void TimelineView::fitScrollBar() {
    const int fitting =
        m_painter ? std::max(static_cast<int>(plot().height() / m_painter->laneHeight()), 1) : 0;
    verticalScrollBar()->setRange(
        0, m_painter ? std::max(static_cast<int>(scene()->lanes().size()) - fitting, 0) : 0);
    verticalScrollBar()->setPageStep(fitting);
}

void TimelineView::click(QPoint point, bool toggle) {
    if (const auto* lane = laneAt(point); lane && point.x() < plot().left()) {
        auto filter = m_state->choices().filter;
        const auto rank = scene()->bands()[lane->band].rank;
        filter.rank = rank ? rank : filter.rank;
        m_state->setFilter(filter);
        return;
    }
    m_frame.focus = boxAt(point);
    m_state->selectLaunches(
        {m_frame.focus ? scene()->launchesOf(*m_frame.focus) : std::vector<std::uint32_t>()},
        toggle);
    viewport()->update();
}

void TimelineView::filterTo(std::optional<Interval> stretch) {
    auto filter = m_state->choices().filter;
    filter.window = stretch && stretch->durationNs() > 0 ? stretch : std::nullopt;
    m_state->setFilter(filter);
    showChoices();
}

void TimelineView::zoomBy(double factor, double anchor) {
    const double beforeNs = m_frame.zoom.durationNs();
    const double afterNs = std::clamp(beforeNs * factor, std::min(shortestZoomNs, beforeNs),
                                      std::max(scene()->extent().durationNs(), beforeNs));
    const auto startNs = m_frame.zoom.startNs + std::llround((beforeNs - afterNs) * anchor);
    zoomTo({startNs, startNs + std::llround(afterNs)});
}

void TimelineView::zoomTo(Interval time, double margin) {
    const auto whole = scene()->extent();
    const double widthNs = std::max(time.durationNs() * (1 + 2 * margin), shortestZoomNs);
    if (widthNs >= whole.durationNs()) {
        m_state->setTimeZoom(whole);
        return;
    }
    const std::int64_t lengthNs = std::llround(widthNs);
    const auto startNs = std::clamp(time.startNs - (lengthNs - (time.endNs - time.startNs)) / 2,
                                    whole.startNs, whole.endNs - lengthNs);
    m_state->setTimeZoom(Interval{startNs, startNs + lengthNs});
}

void TimelineView::pan(Interval from, double shareOfWidth) {
    const auto byNs = std::llround(from.durationNs() * shareOfWidth);
    zoomTo({from.startNs + byNs, from.endNs + byNs});
}

QRectF TimelineView::plot() const {
    return m_painter->plotArea(viewport()->rect());
}

double TimelineView::shareAt(QPoint point) const {
    return std::clamp((point.x() - plot().left()) / plot().width(), 0.0, 1.0);
}

std::int64_t TimelineView::timeAt(QPoint point) const {
    return m_frame.zoom.startNs + std::llround(shareAt(point) * m_frame.zoom.durationNs());
}

const TimelineScene::BandLane* TimelineView::laneAt(QPoint point) const {
    const double down = (point.y() - plot().top()) / m_painter->laneHeight();
    const auto lane = verticalScrollBar()->value() + static_cast<int>(down);
    return down < 0 || lane >= std::ssize(scene()->lanes()) ? nullptr : &scene()->lanes()[lane];
}

std::optional<TimelineBox> TimelineView::boxAt(QPoint point) const {
    constexpr double reachPixels = 3;
    const auto* lane = point.x() < plot().left() ? nullptr : laneAt(point);
    const auto* box =
        lane ? lane->boxes.nearest(
                   timeAt(point),
                   std::llround(reachPixels * m_frame.zoom.durationNs() / plot().width()))
             : nullptr;
    return box ? std::optional(*box) : std::nullopt;
}

} // namespace rafter
