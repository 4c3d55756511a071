#include "ui/table/CellDelegate.h"

#include "ui/look/Labels.h"
#include "ui/look/Theme.h"
#include "ui/table/Cell.h"

#include <QAbstractItemView>
#include <QPainter>

#include <array>

namespace rafter {
namespace {

constexpr int indentWidth = 16;

QColor colourOf(Cell::Tone tone) {
    switch (tone) {
    case Cell::Tone::Muted:
        return colours().muted;
    case Cell::Tone::Good:
        return colours().good;
    case Cell::Tone::Bad:
        return colours().bad;
    default:
        return colours().text;
    }
}

/// The upper and the lower half of `area`, with a gap between them.
std::pair<QRectF, QRectF> halves(const QRectF& area) {
    const double inset = area.height() / 2 + 0.5;
    return {area.adjusted(0, 0, 0, -inset), area.adjusted(0, inset, 0, 0)};
}

void paintBar(QPainter& painter, QRectF area, std::optional<double> pct, const QColor& colour) {
    if (pct) {
        painter.fillRect(area, withAlpha(colours().muted, 18));
        area.setWidth(area.width() * std::clamp(*pct, 0.0, 100.0) / 100);
        painter.fillRect(area, colour);
    }
}

void paintBars(QPainter& painter, const QRectF& area, const Cell& cell) {
    const auto [upper, lower] = halves(area);
    if (cell.baselineBarPct) {
        const QRectF strip(area.left(), area.top() - 1, area.width(), 3);
        paintBar(painter, strip, cell.baselineBarPct, withAlpha(colours().muted, 170));
    }
    paintBar(painter, area.adjusted(0, cell.baselineBarPct ? 3 : 0, 0, 0), cell.barPct,
             withAlpha(colours().accent, colours().dark ? 88 : 68));
    paintStallBar(painter, upper, cell.baselineStalls);
    paintStallBar(painter, cell.baselineStalls.empty() ? area.adjusted(0, 2, 0, -2) : lower,
                  cell.stalls);
}

void paintArrow(QPainter& painter, const QRectF& area, bool open) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colours().muted, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.translate(area.center());
    painter.rotate(open ? 90 : 0);
    constexpr std::array points{QPointF(-1.5, -3.5), QPointF(2, 0), QPointF(-1.5, 3.5)};
    painter.drawPolyline(points.data(), points.size());
    painter.restore();
}

QStringList namesAround(const QModelIndex& index) {
    constexpr int reach = 20;
    QStringList names;
    for (int row = index.row() - reach; row <= index.row() + reach; ++row) {
        names << index.siblingAtRow(row).data().toString();
    }
    return names;
}

void paintText(QPainter& painter, QRect area, const Cell& cell, const QModelIndex& index) {
    constexpr qsizetype longestVisible = 400;
    const auto metrics = painter.fontMetrics();
    const auto draw = [&](const QString& whole, const QColor& colour, bool isName) {
        const auto text = whole.left(longestVisible);
        auto shown = metrics.elidedText(text, Qt::ElideRight, area.width() + 1);
        if (isName && shown != text) {
            shown = elidedApart(text, namesAround(index), metrics, area.width() + 1);
        }
        painter.setPen(colour);
        painter.drawText(area, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                         shown);
        area.adjust(metrics.horizontalAdvance(shown) + 2 * cellPadding, 0, 0, 0);
    };
    draw(cell.text, colourOf(cell.tone), index.column() == 0);
    if (!cell.detail.isEmpty() && area.width() > indentWidth) {
        draw(cell.detail, colours().muted, false);
    }
}

bool isKeyboardRow(const QStyleOptionViewItem& option, const QModelIndex& index) {
    const auto* view = qobject_cast<const QAbstractItemView*>(option.widget);
    return view != nullptr && view->hasFocus() && view->currentIndex().row() == index.row();
}

} // namespace

QRect CellDelegate::arrowRect(const QRect& cell, int indent) {
    return {cell.left() + indent * indentWidth, cell.top(), indentWidth + cellPadding,
            cell.height()};
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    const auto cell = index.data(cellRole).value<Cell>();
    const bool heading = cell.tone == Cell::Tone::Heading;
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, colours().selection);
    } else if (heading) {
        painter->fillRect(option.rect, colours().window);
    }
    if (option.rect.left() <= 0 && isKeyboardRow(option, index)) {
        painter->fillRect(0, option.rect.top(), 2, option.rect.height(), colours().accent);
    }
    paintBars(*painter, QRectF(option.rect).adjusted(3, 4, -3, -4), cell);

    auto area = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
    if (cell.indent >= 0) {
        const auto arrow = arrowRect(option.rect, cell.indent);
        if (cell.isOpen) {
            paintArrow(*painter, arrow, *cell.isOpen);
        }
        area.setLeft(arrow.right());
    }
    if (cell.stalls.empty() && cell.baselineStalls.empty()) {
        auto font = option.font;
        font.setBold(heading);
        painter->setFont(font);
        paintText(*painter, area, cell, index);
    }
    painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const auto cell = index.data(cellRole).value<Cell>();
    const int lead = (cell.indent + 1) * indentWidth;
    const auto text = cell.detail.isEmpty() ? cell.text : cell.text + "    " + cell.detail;
    return {lead + option.fontMetrics.horizontalAdvance(text) + 3 * cellPadding,
            option.fontMetrics.height() + 10};
}

} // namespace rafter
