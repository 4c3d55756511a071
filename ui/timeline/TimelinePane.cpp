#include "ui/timeline/TimelinePane.h"

#include "ui/look/Labels.h"
#include "ui/look/Layouts.h"
#include "ui/timeline/TimelineView.h"

#include <QPainter>

namespace rafter {
namespace {

/// As many of the legend's entries as fit, and a hint on how to move.
class TimelineKey : public QWidget {
public:
    explicit TimelineKey(const TimelineView* view) : m_view(view) {
        setFont(scaledFont(font(), 0.9));
        setFixedHeight(fontMetrics().height() + 8);
        setToolTip("Wheel, or W and S: zoom\nDrag, or A and D: pan\nDrag along the ruler, or with "
                   "Shift: filter to a stretch\n"
                   "Click: select\nDouble-click, or F: zoom to it\nHome: the whole run");
        connect(view, &TimelineView::sceneChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (m_view->scene() == nullptr) {
            return;
        }
        constexpr int swatch = 9;
        QPainter painter(this);
        auto room = rect().adjusted(8, 0, -8, 0);
        const QString hint = "Wheel zooms · drag pans · drag the ruler to filter";
        painter.setPen(colours().muted);
        painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight, hint);
        room.adjust(0, 0, -fontMetrics().horizontalAdvance(hint) - 16, 0);
        for (const auto& [name, colour] : m_view->scene()->legend()) {
            const int width = swatch + 4 + fontMetrics().horizontalAdvance(name);
            if (width > room.width()) {
                break;
            }
            painter.fillRect(room.left(), room.center().y() - swatch / 2, swatch, swatch, colour);
            painter.setPen(colours().text);
            painter.drawText(room.adjusted(swatch + 4, 0, 0, 0), Qt::AlignVCenter, name);
            room.adjust(width + 12, 0, 0, 0);
        }
    }

private:
    const TimelineView* m_view;
};

} // namespace

TimelinePane::TimelinePane(ViewState* state) : m_view(new TimelineView(state)) {
    auto* layout = flushColumn(this);
    layout->addWidget(m_view, 1);
    layout->addWidget(new TimelineKey(m_view));
    setFocusProxy(m_view);
}

} // namespace rafter
