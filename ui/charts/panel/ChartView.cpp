#include "ui/charts/panel/ChartView.h"

#include "ui/charts/export/ChartExport.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>

namespace rafter {

/// Lies over the figure, and marks what the pointer or the keyboard is on.
class ChartView::Outline : public QWidget {
public:
    explicit Outline(QWidget* view) : QWidget(view) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
    }

    void surround(const std::optional<Target>& target) {
        if (target.value_or(Target()).box != m_target.box) {
            m_target = target.value_or(Target());
            update();
        }
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (parentWidget()->hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
            painter.setPen(palette().color(QPalette::Link));
            painter.drawRect(rect().adjusted(0, 0, -1, -1));
        }
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(palette().color(QPalette::Text), m_target.round ? 1.5 : 1));
        const double corner = m_target.round ? m_target.box.width() / 2 : 2;
        painter.drawRoundedRect(m_target.box, corner, corner);
    }

private:
    Target m_target;
};

ChartView::ChartView(QWidget* parent) : QWidget(parent), m_outline(new Outline(this)) {
    setObjectName("chartView");
    setFocusPolicy(Qt::StrongFocus);
}

ChartView::~ChartView() {
    m_figure.reset();
}

void ChartView::setChart(std::shared_ptr<const ChartData> chart, std::vector<bool> selected,
                         const std::optional<Viewport>& zoom) {
    m_figure.reset();
    m_zoom = zoom;
    m_data = std::move(chart);
    m_selected = std::move(selected);
    m_cursor.reset();
    m_press.reset();
    makeFigure();
    setAccessibleName(QString::fromStdString(m_data->title));
    setAccessibleDescription(captionOf(*m_data));
}

void ChartView::makeFigure() {
    m_outline->surround({});
    m_figure = figureOf(*m_data, panelStyle(palette(), font()));
    if (!m_figure) {
        return;
    }
    auto& widget = m_figure->widget();
    widget.setParent(this);
    widget.setFocusProxy(this);
    // For the context menu.
    widget.setAttribute(Qt::WA_NoMousePropagation, false);
    widget.stackUnder(m_outline);
    const auto* scrolled = qobject_cast<QAbstractScrollArea*>(&widget);
    auto* surface = scrolled != nullptr ? scrolled->viewport() : &widget;
    surface->setMouseTracking(true);
    surface->installEventFilter(this);
    m_figure->setSelected(m_selected);
    m_figure->arrange(size().expandedTo(minimumSizeHint()));
    if (m_zoom) {
        m_figure->setZoom(m_zoom);
    }
    m_zoom = m_figure->zoom();
    m_figure->observeZoom([this] {
        if (std::exchange(m_zoom, m_figure->zoom()) != m_figure->zoom()) {
            m_outline->surround({});
            emit zoomChanged();
        }
    });
    widget.show();
}

void ChartView::setSelected(std::vector<bool> selected) {
    m_selected = std::move(selected);
    if (!m_figure) {
        return;
    }
    m_figure->setSelected(m_selected);
    std::optional<std::size_t> first;
    for (auto item = m_selected.size(); item-- > 0;) {
        if (m_selected[item] && m_figure->targetOf(item)) {
            return;
        }
        first = m_selected[item] ? item : first;
    }
    if (first) {
        const QSignalBlocker quiet(this);
        m_figure->scrollTo(*first);
    }
}

void ChartView::setZoom(const std::optional<Viewport>& zoom) {
    if (m_figure && zoom != m_zoom) {
        m_figure->setZoom(zoom);
    }
}

QSize ChartView::minimumSizeHint() const {
    return {320, 220};
}

bool ChartView::event(QEvent* event) {
    const auto type = event->type();
    if (type == QEvent::Resize) {
        m_outline->resize(size());
    }
    if (type == QEvent::Resize || type == QEvent::Leave || type == QEvent::FocusOut) {
        m_outline->surround({});
    }
    if (m_figure && type == QEvent::Resize) {
        const QSignalBlocker quiet(this);
        m_figure->arrange(size().expandedTo(minimumSizeHint()));
    } else if (m_figure && (type == QEvent::PaletteChange || type == QEvent::FontChange)) {
        // Qt is walking over the children, of which the figure's widget is one.
        QMetaObject::invokeMethod(this, [this] { makeFigure(); }, Qt::QueuedConnection);
    }
    return followPointer(event) || QWidget::event(event);
}

bool ChartView::eventFilter(QObject* /*watched*/, QEvent* event) {
    return followPointer(event);
}

bool ChartView::followPointer(QEvent* event) {
    if (!m_figure) {
        return false;
    }
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    switch (event->type()) {
    case QEvent::ToolTip:
        showTooltip(static_cast<QHelpEvent*>(event)->pos());
        return true;
    case QEvent::MouseButtonPress:
        m_press =
            mouse->button() == Qt::LeftButton ? std::optional(mouse->position()) : std::nullopt;
        return false;
    case QEvent::MouseMove:
        if (m_press &&
            (mouse->position() - *m_press).manhattanLength() >= QApplication::startDragDistance()) {
            m_press.reset();
        }
        m_outline->surround(m_figure->targetAt(mouse->position()));
        if (QToolTip::isVisible()) {
            // After the figure has seen the move.
            QMetaObject::invokeMethod(
                this, [this, point = mouse->position().toPoint()] { showTooltip(point); },
                Qt::QueuedConnection);
        }
        return false;
    case QEvent::MouseButtonRelease:
        if (std::exchange(m_press, std::nullopt)) {
            const auto target = m_figure->targetAt(mouse->position());
            m_cursor = target ? std::optional(target->item) : std::nullopt;
            emit picked(target ? &m_data->items[target->item] : nullptr,
                        mouse->modifiers().testFlag(Qt::ControlModifier));
        }
        return false;
    case QEvent::MouseButtonDblClick:
        setZoom(std::nullopt);
        return true;
    default:
        return false;
    }
}

void ChartView::showTooltip(QPoint point) {
    QString text;
    if (const auto target = m_figure ? m_figure->targetAt(point) : std::nullopt) {
        text = tooltipHtml(QString::fromStdString(target->tooltip));
    } else if (m_figure && m_figure->lettering().isOnCaption(point)) {
        text = tooltipHtml(QString::fromStdString(m_data->title) + '\n' + captionOf(*m_data));
    }
    QToolTip::showText(mapToGlobal(point), text, this);
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    if (!m_figure) {
        event->ignore();
        return;
    }
    const int key = event->key();
    const QPoint steps(int{key == Qt::Key_Right} - int{key == Qt::Key_Left},
                       int{key == Qt::Key_Down} - int{key == Qt::Key_Up});
    if (!steps.isNull() && event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_figure->pan(steps);
    } else if (!steps.isNull()) {
        moveCursor(steps.x() + steps.y());
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        const auto target = m_cursor ? m_figure->targetOf(*m_cursor) : std::nullopt;
        m_figure->zoomAbout((target ? target->box : m_figure->dataArea()).center(),
                            key == Qt::Key_Minus ? 1 / zoomStep : zoomStep);
    } else if (key == Qt::Key_0 || key == Qt::Key_Home) {
        setZoom(std::nullopt);
    } else if (m_cursor &&
               (key == Qt::Key_Space || key == Qt::Key_Return || key == Qt::Key_Enter)) {
        emit picked(&m_data->items[*m_cursor], event->modifiers().testFlag(Qt::ControlModifier));
    } else if (key == Qt::Key_Escape && !m_selected.empty()) {
        emit picked(nullptr, false);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ChartView::moveCursor(int steps) {
    const auto count = m_data->items.size();
    auto item = m_cursor.value_or(steps > 0 ? count - 1 : 0);
    for (std::size_t tries = 0; tries < count; ++tries) {
        item = (item + count + steps) % count;
        m_figure->scrollTo(item);
        if (const auto target = m_figure->targetOf(item)) {
            m_cursor = item;
            m_outline->surround(target);
            QToolTip::showText(mapToGlobal(target->box.center().toPoint()),
                               tooltipHtml(QString::fromStdString(target->tooltip)), this);
            return;
        }
    }
}

QString tooltipHtml(const QString& text) {
    auto lines = text.toHtmlEscaped().split('\n');
    lines.front() = "<b>" + lines.front() + "</b>";
    for (auto& line : lines) {
        // Only sentences wrap; a wrapped "Time: 3 µs" is hard to read.
        line = line.size() < 70 ? "<nobr>" + line + "</nobr>" : line;
    }
    return "<qt>" + lines.join("<br>") + "</qt>";
}

} // namespace rafter
