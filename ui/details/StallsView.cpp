#include "ui/details/StallsView.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/ShellCommands.h"
#include "model/analysis/StallRemedy.h"
#include "ui/details/Page.h"
#include "ui/look/ChartColours.h"
#include "ui/look/Layouts.h"
#include "ui/look/StallBar.h"
#include "ui/look/Text.h"
#include "ui/look/Theme.h"

#include <QApplication>
#include <QPainter>

namespace rafter {
namespace {

struct StallColumn {
    QString title;
    MetricValues metrics;
    std::optional<double> cycles = totalStalls(metrics);
    std::vector<StallShare> shares = stallShares(metrics);

    std::optional<double> pctOf(std::size_t reason) const {
        return known(stallSharePct(metrics, reason));
    }
};

using StallColumns = std::vector<StallColumn>;

/// The reasons that matter to any subject: the largest first, and the healthy ones last.
std::vector<std::size_t> reasonsToExplain(const StallColumns& columns) {
    constexpr double smallestPct = 2;
    std::vector<double> largest(stallCount);
    std::vector<std::size_t> reasons;
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        for (const auto& column : columns) {
            largest[reason] = std::max(largest[reason], column.pctOf(reason).value_or(0));
        }
        if (largest[reason] >= smallestPct) {
            reasons.push_back(reason);
        }
    }
    std::ranges::sort(reasons, {}, [&](std::size_t reason) {
        return std::pair(stallReasons()[reason].healthy, -largest[reason]);
    });
    return reasons;
}

QString headingsRow(const StallColumns& columns) {
    constexpr int widest = 96;
    QString html = "<tr><td></td>";
    for (const auto& column : columns) {
        const auto title =
            QFontMetrics(QApplication::font()).elidedText(column.title, Qt::ElideMiddle, widest);
        html += "<td align='right' style='white-space:nowrap; padding-left:10px'>" +
                markup::muted(title.toHtmlEscaped()) + "</td>";
    }
    return html + "</tr>";
}

QString stallsText(const StallColumns& columns, bool canCollect) {
    using namespace markup;
    const auto reasons = reasonsToExplain(columns);
    if (reasons.empty()) {
        return noCounters("stall",
                          canCollect ? collectCommand(std::array{Metric::FirstStall}) : "");
    }
    QString html = "<table cellspacing='0' cellpadding='3'>";
    html += columns.size() > 1 ? headingsRow(columns) : QString();
    for (const auto reason : reasons) {
        const auto& about = stallReasons()[reason];
        html += "<tr><td style='white-space:nowrap'>" + coloured("■ ", stallColour(reason)) +
                "<b>" + plain(about.label) + "</b><br>" + muted(plain(about.id)) + "</td>";
        for (const auto& column : columns) {
            html += "<td align='right' style='white-space:nowrap; padding-left:10px'>" +
                    quantityText(column.pctOf(reason), Unit::Percent) + "</td>";
        }
        const auto remedy = about.healthy ? ""
                                          : "<br>" + muted("Try: ") +
                                                plain(stallRemedy(reason, columns.back().metrics));
        html += "<td style='padding-left:14px'>" + plain(about.meaning) + remedy + "</td></tr>";
    }
    return html + "</table>";
}

} // namespace

class StallBars : public QWidget {
public:
    void setColumns(StallColumns columns) {
        m_columns = std::move(columns);
        setFixedHeight(margin + static_cast<int>(m_columns.size()) * lineHeight());
        setVisible(
            std::ranges::any_of(m_columns, [](const auto& column) { return column.cycles > 0.0; }));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), colours().surface);
        int titleWidth = 0;
        for (const auto& column : m_columns) {
            titleWidth = std::max(titleWidth, fontMetrics().horizontalAdvance(column.title) + 1);
        }
        titleWidth = std::min(titleWidth, width() / 4);
        const QString unit = " cycles per instruction";
        const int barLeft = titleWidth + 2 * margin;
        const int room = width() - barLeft - fontMetrics().horizontalAdvance("0,000" + unit) - 20;
        int top = margin;
        for (const auto& column : m_columns) {
            const QRectF bar(barLeft, top + 3, column.shares.empty() ? 0 : room, lineHeight() - 6);
            paintStallBar(painter, bar, column.shares);
            painter.setPen(colours().text);
            painter.drawText(QRect(margin, top, titleWidth, lineHeight()), Qt::AlignVCenter,
                             fontMetrics().elidedText(column.title, Qt::ElideRight, titleWidth));
            painter.setPen(colours().muted);
            painter.drawText(QRectF(bar.right() + 8, top, width(), lineHeight()), Qt::AlignVCenter,
                             quantityText(column.cycles, Unit::Ratio) + unit);
            top += lineHeight();
        }
    }

private:
    static constexpr int margin = 12;

    int lineHeight() const { return fontMetrics().height() + 8; }

    StallColumns m_columns;
};

StallsView::StallsView(QWidget* parent) : QWidget(parent), m_bars(new StallBars), m_page(new Page) {
    m_page->setObjectName("stalls");
    auto* layout = flushColumn(this);
    layout->addWidget(m_bars);
    layout->addWidget(m_page);
}

void StallsView::setSubjects(const std::vector<DetailSubject>& subjects) {
    StallColumns columns;
    for (const auto& subject : subjects) {
        columns.push_back({toQString(subject.title), subject.summary.metrics});
    }
    m_bars->setColumns(columns);
    m_page->setWriter([columns, canCollect = mayBeOfNvidia(subjects)] {
        return stallsText(columns, canCollect);
    });
}

} // namespace rafter
