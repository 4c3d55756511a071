#include "ui/details/MemoryView.h"

#include "model/analysis/ShellCommands.h"
#include "model/export/document/UnitTables.h"
#include "model/profile/metrics/Catalogue.h"
#include "ui/details/Page.h"
#include "ui/look/Labels.h"
#include "ui/look/Layouts.h"
#include "ui/look/Text.h"
#include "ui/look/Theme.h"
#include "ui/table/SmallTable.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollArea>

namespace rafter {
namespace {

struct MemoryFigure {
    const char* label;
    Metric metric;
};

struct MemoryStage {
    const char* name;
    Metric busyPct;
    MemoryFigure figure;
};

struct Link {
    MemoryFigure towardsSm;
    MemoryFigure towardsDram;
};

constexpr std::array<MemoryStage, 4> levels{{
    {"SM", Metric::ComputePct, {"Shared memory", Metric::SharedBytes}},
    {"L1", Metric::L1ElapsedPct, {"Hit rate", Metric::L1HitPct}},
    {"L2", Metric::L2Pct, {"Hit rate", Metric::L2HitPct}},
    {"DRAM", Metric::DramPct, {"Bandwidth", Metric::DramBytesPerS}},
}};

constexpr std::array<Link, 3> links{{
    {{"Load requests", Metric::LoadRequests}, {"Store requests", Metric::StoreRequests}},
    {{"Read", Metric::L2ToL1Bytes}, {"Written", Metric::L1ToL2Bytes}},
    {{"Read", Metric::DramReadBytes}, {"Written", Metric::DramWriteBytes}},
}};

constexpr std::array neededMetrics{Metric::L1HitPct, Metric::L2HitPct, Metric::L2ToL1Bytes,
                                   Metric::DramReadBytes, Metric::DramBytesPerS};

} // namespace

class MemoryDiagram : public QWidget {
public:
    void setValues(std::vector<MetricValues> values, const QString& caption) {
        m_values = std::move(values);
        m_caption = caption;
        QStringList spoken;
        for (const auto metric : neededMetrics) {
            spoken << toQString(info(metric).label) + ": " + valueText(metric);
        }
        setAccessibleDescription(spoken.join(", "));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), colours().surface);
        painter.setRenderHint(QPainter::Antialiasing);
        const int line = fontMetrics().height();
        const double slot = std::min(width() - 24, 1200) / 7.0;
        const double boxHeight = 8.5 * line;
        const double top = std::max(6.0, (height() - boxHeight - 2 * line) / 2);
        QRectF area((width() - 7 * slot) / 2, top, slot, boxHeight);
        for (std::size_t index = 0; index < levels.size(); ++index) {
            paintLevel(painter, area, levels[index]);
            if (index < links.size()) {
                const auto gap = area.translated(slot, 0);
                paintFlow(painter, gap, gap.center().y() - line, links[index].towardsSm, -1);
                paintFlow(painter, gap, gap.center().y() + line, links[index].towardsDram, 1);
            }
            area.translate(2 * slot, 0);
        }
        paintLine(painter, QRectF(0, 0, width(), 0), top + boxHeight + 0.7 * line, m_caption,
                  colours().muted);
    }

private:
    QString valueText(Metric metric) const {
        QStringList texts;
        for (const auto& values : m_values) {
            texts << quantityText(values[metric], info(metric).unit);
        }
        return texts.join(" → ");
    }

    /// Centred in `column`, and smaller if it would not fit.
    void paintLine(QPainter& painter, const QRectF& column, double top, const QString& text,
                   const QColor& colour, bool bold = false) const {
        const double room = column.width() - 8;
        const double needed = QFontMetricsF(scaledFont(font(), 1, bold)).horizontalAdvance(text);
        painter.setFont(scaledFont(font(), std::clamp(room / (needed + 1), 0.7, 1.0), bold));
        painter.setPen(colour);
        painter.drawText(QRectF(column.left(), top, column.width(), fontMetrics().height()),
                         Qt::AlignCenter | Qt::TextSingleLine, text);
    }

    void paintLevel(QPainter& painter, const QRectF& box, const MemoryStage& level) const {
        const double line = fontMetrics().height();
        painter.setPen(colours().border);
        painter.setBrush(colours().window);
        painter.drawRoundedRect(box, 7, 7);
        paintLine(painter, box, box.top() + 0.6 * line, level.name, colours().text, true);
        paintLine(painter, box, box.top() + 2.2 * line, level.figure.label, colours().muted);
        paintLine(painter, box, box.top() + 3.2 * line, valueText(level.figure.metric),
                  colours().text);
        paintLine(painter, box, box.top() + 4.8 * line, "Busy", colours().muted);
        paintLine(painter, box, box.top() + 5.8 * line, valueText(level.busyPct), colours().text);
        QRectF bar(box.left() + 10, box.top() + 7.2 * line, box.width() - 20, 4);
        for (const auto& values : m_values) {
            painter.fillRect(bar, colours().border);
            const double share = std::clamp(values[level.busyPct].value_or(0) / 100, 0.0, 1.0);
            painter.fillRect(QRectF(bar.topLeft(), QSizeF(bar.width() * share, bar.height())),
                             &values == &m_values.back() ? colours().accent : colours().muted);
            bar.translate(0, 6);
        }
    }

    /// `direction` is -1 towards the SM, with the text above the arrow, and 1 towards DRAM.
    void paintFlow(QPainter& painter, const QRectF& gap, double y, const MemoryFigure& figure,
                   int direction) const {
        const double line = fontMetrics().height();
        const bool flows = m_values.back()[figure.metric].value_or(0) > 0;
        const QPointF tip(gap.center().x() + direction * (gap.width() / 2 - 7), y);
        painter.setPen(QPen(flows ? colours().accent : colours().border, 2, Qt::SolidLine,
                            Qt::RoundCap, Qt::RoundJoin));
        painter.drawLine(QPointF(2 * gap.center().x() - tip.x(), y), tip);
        const std::array head{tip + QPointF(-6 * direction, -5), tip,
                              tip + QPointF(-6 * direction, 5)};
        painter.drawPolyline(head.data(), head.size());
        const double top = direction < 0 ? y - 2.4 * line : y + 0.4 * line;
        paintLine(painter, gap, top, figure.label, colours().muted);
        paintLine(painter, gap, top + line, valueText(figure.metric), colours().text);
    }

    std::vector<MetricValues> m_values{1};
    QString m_caption;
};

MemoryView::MemoryView(QWidget* parent)
    : QStackedWidget(parent), m_diagram(new MemoryDiagram), m_accesses(new SmallTable),
      m_lacking(new Page) {
    m_diagram->setObjectName("memory");
    m_diagram->setAccessibleName("Memory traffic");
    m_diagram->setMinimumHeight(11 * fontMetrics().height());
    m_accesses->setObjectName("accesses");
    m_accesses->setAccessibleName("Accesses by memory space");
    auto* both = new QWidget;
    auto* layout = flushColumn(both);
    layout->addWidget(m_diagram, 1);
    layout->addWidget(m_accesses);
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(both);
    addWidget(scroller);
    addWidget(m_lacking);
}

void MemoryView::setSubjects(const std::vector<DetailSubject>& subjects) {
    std::vector<MetricValues> values;
    QStringList titles;
    bool any = false;
    for (const auto& subject : subjects) {
        const auto& metrics = values.emplace_back(subject.summary.metrics);
        titles << toQString(subject.title).left(60);
        any = any || std::ranges::any_of(
                         neededMetrics, [&](Metric metric) { return metrics[metric].has_value(); });
    }
    const auto accesses = accessTable(values);
    m_accesses->setTable(toCellTable(accesses), -1);
    m_accesses->setVisible(!accesses.rows.empty());
    m_accesses->setFixedHeight(m_accesses->horizontalHeader()->sizeHint().height() +
                               m_accesses->verticalHeader()->length() + 2);
    m_diagram->setValues(std::move(values), titles.join(" → ") + ". Totals over all launches.");
    m_lacking->setWriter([canCollect = mayBeOfNvidia(subjects)] {
        return markup::noCounters("memory", canCollect ? collectCommand(neededMetrics) : "");
    });
    setCurrentIndex(any ? 0 : 1);
}

} // namespace rafter
