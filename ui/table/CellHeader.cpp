#include "ui/table/CellHeader.h"

#include "ui/look/Labels.h"
#include "ui/look/Theme.h"
#include "ui/table/CellDelegate.h"

#include <QPainter>

#include <array>

namespace rafter {

CellHeader::CellHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {
    setSectionsClickable(true);
    setResizeContentsPrecision(0);
    setSortIndicator(-1, Qt::DescendingOrder);
}

void CellHeader::paintSection(QPainter* painter, const QRect& area, int section) const {
    const bool sorted = isSortIndicatorShown() && section == sortIndicatorSection();
    const auto textArea = area.adjusted(cellPadding, 2, -cellPadding, 0);
    const auto title = model()->headerData(section, orientation()).toString();
    painter->fillRect(area, colours().surface);
    painter->fillRect(area.left(), area.bottom(), area.width(), 1, colours().border);
    painter->fillRect(area.right(), area.top() + 8, 1, area.height() - 14,
                      withAlpha(colours().border, 150));
    painter->setPen(sorted ? colours().text : colours().muted);
    QStringList titles;
    for (int other = 0; other < count(); ++other) {
        titles << model()->headerData(other, orientation()).toString();
    }
    QRect drawn;
    painter->drawText(textArea,
                      model()->headerData(section, orientation(), Qt::TextAlignmentRole).toInt() |
                          Qt::TextSingleLine,
                      elidedApart(title, titles, fontMetrics(), textArea.width() + 1), &drawn);
    if (sorted) {
        const QPointF centre(drawn.center().x() + 1, area.top() + 4);
        const double tip = sortIndicatorOrder() == Qt::AscendingOrder ? -1.5 : 1.5;
        const std::array points{centre + QPointF(-3.5, -tip), centre + QPointF(0, tip),
                                centre + QPointF(3.5, -tip)};
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(colours().accent, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->drawPolyline(points.data(), points.size());
    }
}

QSize CellHeader::sectionSizeFromContents(int section) const {
    const auto title = model()->headerData(section, orientation()).toString();
    return {fontMetrics().horizontalAdvance(title) + 2 * cellPadding + 1,
            fontMetrics().height() + 12};
}

} // namespace rafter
