#include "ui/table/CellView.h"

#include "ui/look/Text.h"
#include "ui/look/Theme.h"
#include "ui/table/CellDelegate.h"
#include "ui/table/CellHeader.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QPainter>

namespace rafter {

QString toClipboardText(const TextTable& table, CopyFormat format) {
    return toQString(format == CopyFormat::Tsv ? toTsv(table) : toMarkdownTable(table));
}

CellView::CellView(QWidget* parent) : QTableView(parent) {
    setItemDelegate(new CellDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(ExtendedSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    setHorizontalHeader(new CellHeader(this));
}

void CellView::setModel(QAbstractItemModel* model) {
    QTableView::setModel(model);
    // A header that shares the selection visits every selected row each time it paints.
    auto* nothing = new QItemSelectionModel(model, this);
    horizontalHeader()->setSelectionModel(nothing);
    verticalHeader()->setSelectionModel(nothing);
}

void CellView::setPlaceholder(const QString& text) {
    m_placeholder = text;
    viewport()->update();
}

void CellView::copyRows(CopyFormat format) {
    TextTable table;
    for (int column = 0; column < model()->columnCount(); ++column) {
        const auto alignment = model()->headerData(column, Qt::Horizontal, Qt::TextAlignmentRole);
        table.columns.push_back(
            {model()->headerData(column, Qt::Horizontal).toString().toStdString(),
             (alignment.toInt() & Qt::AlignRight) != 0});
    }
    for (int row = 0; row < model()->rowCount(); ++row) {
        if (!selectionModel()->hasSelection() || selectionModel()->isRowSelected(row)) {
            auto& cells = table.rows.emplace_back().cells;
            for (int column = 0; column < model()->columnCount(); ++column) {
                cells.emplace_back(model()->index(row, column).data().toString().toStdString());
            }
        }
    }
    QApplication::clipboard()->setText(toClipboardText(table, format));
}

void CellView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model() != nullptr && model()->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(colours().muted);
        painter.drawText(viewport()->rect().adjusted(40, 0, -40, 0),
                         Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
    }
}

void CellView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    viewport()->update();
}

QModelIndex CellView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) {
    if (action == MoveHome || action == MoveEnd) {
        return model()->index(action == MoveHome ? 0 : model()->rowCount() - 1, 0);
    }
    return QTableView::moveCursor(action, modifiers);
}

} // namespace rafter
