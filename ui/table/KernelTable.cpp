#include "ui/table/KernelTable.h"

#include "ui/look/Text.h"
#include "ui/table/RowsAsText.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace rafter {

KernelTable::KernelTable(ViewState* state) : m_state(state) {
    setObjectName("kernels");
    setAccessibleName("Kernels");
    CellView::setModel(m_model);
    auto* header = horizontalHeader();
    header->setSortIndicatorShown(true);
    header->setSectionsMovable(true);
    // QTableView would select the whole column.
    disconnect(header, &QHeaderView::sectionPressed, this, nullptr);
    disconnect(header, &QHeaderView::sectionEntered, this, nullptr);

    connect(m_model, &KernelTableModel::dataChanged, this, &KernelTable::fitColumns);
    connect(header, &QHeaderView::sectionClicked, this, &KernelTable::sortBy);
    connect(header, &QHeaderView::sectionMoved, this, &KernelTable::moveColumn,
            Qt::QueuedConnection);
    connect(state, &ViewState::runsChanged, this, [this](bool related) {
        if (!related) {
            forgetWidths();
            m_scrollsToTop = true;
        }
    });
    connect(state, &ViewState::queryChanged, this, &KernelTable::dropLostOrder);
    connect(state, &ViewState::rowsChanged, this, &KernelTable::showRows);
    connect(state, &ViewState::selectionChanged, this, &KernelTable::showSelection);
    connect(state, &ViewState::launchesPicked, this, [this] {
        moveTo(m_state->selection().ranges);
        scrollTo(currentIndex());
    });
}

void KernelTable::sortBy(int column) {
    const auto& chosen = columns()[column];
    const bool wasAscending = m_state->order() && m_state->order()->ascending;
    m_scrollsToTop = true;
    m_state->setOrder(
        orderBy(chosen, chosen.id == sortedColumnId() ? !wasAscending : !chosen.numeric));
    showSortOrder();
}

void KernelTable::restoreOrder(const QString& id, bool ascending) {
    const auto all = columnsFor(m_state->query(), columnIds());
    if (const auto found = std::ranges::find(all, id, &Column::id); found != all.end()) {
        m_state->setOrder(orderBy(*found, ascending));
    }
}

void KernelTable::setColumnChoices(ColumnChoices choices) {
    m_choices = std::move(choices);
    showRows();
}

QStringList KernelTable::columnIds() const {
    return columnIds(m_state->query());
}

void KernelTable::setColumnIds(const QStringList& ids) {
    if (!m_state->query().run) {
        return;
    }
    const bool appended = !ids.isEmpty() && ids.first(ids.size() - 1) == columnIds();
    m_choices[static_cast<std::size_t>(tableKindOf(m_state->query()))] = ids;
    showRows();
    if (appended) {
        horizontalScrollBar()->setValue(horizontalScrollBar()->maximum());
    }
}

void KernelTable::copyRows(CopyFormat format) {
    if (!rows()) {
        return;
    }
    m_copying->start(
        [chosen = m_state->selection(), shown = columns(), format](const std::stop_token& stop) {
            const auto lines = chosen.ranges.empty() ? chosen.rows->lines : chosen.lines();
            return toClipboardText(rowsAsText(*chosen.rows, lines, shown, stop), format);
        },
        [](const QString& text) { QApplication::clipboard()->setText(text); });
}

void KernelTable::selectionChanged(const QItemSelection& added, const QItemSelection& removed) {
    TreeTableView::selectionChanged(added, removed);
    if (m_syncing) {
        return;
    }
    std::vector<LineRange> lines;
    for (const auto& range : selectionModel()->selection()) {
        if (range.left() == 0) {
            lines.push_back({range.top(), range.bottom()});
        }
    }
    std::ranges::sort(lines, {}, &LineRange::first);
    const QScopedValueRollback syncing(m_syncing, true);
    m_state->selectLines(std::move(lines));
}

QStringList KernelTable::columnIds(const Query& query) const {
    const auto kind = query.run ? tableKindOf(query) : TableKind::Counters;
    return m_choices[static_cast<std::size_t>(kind)].value_or(defaultColumnIds(kind));
}

/// A column can read only the kind of rows that it was made for.
void KernelTable::dropLostOrder() {
    const auto& query = m_state->query();
    if (query.run && m_state->order() &&
        std::ranges::count(columnsFor(query, columnIds()), sortedColumnId(), &Column::id) == 0) {
        m_state->setOrder({});
    }
}

void KernelTable::showRows() {
    const auto& shown = m_state->rows();
    const auto query = shown ? shown->listing->query : Query();
    const bool keepsPlace = !std::exchange(m_scrollsToTop, false) && rows() && shown &&
                            rows()->listing->query.filter == query.filter &&
                            rows()->listing->query.by == query.by;
    const QPoint scroll(horizontalScrollBar()->value(),
                        keepsPlace ? verticalScrollBar()->value() : 0);
    const auto current = keepsPlace && currentIndex().isValid()
                             ? linesWithKeys(*shown, {rows()->lines[currentIndex().row()].key})
                             : m_state->selection().ranges;
    {
        const QScopedValueRollback syncing(m_syncing, true);
        selectionModel()->clear();
        m_model->setRows(shown,
                         shown ? columnsFor(query, columnIds(query)) : std::vector<Column>());
    }
    setPlaceholder(m_state->error()           ? errorText(*m_state->error())
                   : query.filter == Filter{} ? "This profile holds no kernel launches."
                                              : "No kernel passes the filter.");
    fitColumns();
    showSortOrder();
    showSelection();
    moveTo(current);
    updateGeometries();
    horizontalScrollBar()->setValue(scroll.x());
    verticalScrollBar()->setValue(scroll.y());
}

void KernelTable::showSelection() {
    if (m_syncing) {
        return;
    }
    QItemSelection selected;
    for (const auto& range : m_state->selection().ranges) {
        selected.select(m_model->index(range.first, 0),
                        m_model->index(range.last, m_model->columnCount() - 1));
    }
    const QScopedValueRollback syncing(m_syncing, true);
    selectionModel()->select(selected, QItemSelectionModel::ClearAndSelect);
}

void KernelTable::moveTo(const std::vector<LineRange>& lines) {
    if (!lines.empty()) {
        selectionModel()->setCurrentIndex(m_model->index(lines.front().first, 0),
                                          QItemSelectionModel::NoUpdate);
    }
}

QString KernelTable::sortedColumnId() const {
    if (m_state->order()) {
        return toQString(m_state->order()->column);
    }
    return m_state->query().baseline ? "" : "duration_ns";
}

void KernelTable::showSortOrder() {
    const bool ascending = m_state->order() && m_state->order()->ascending;
    horizontalHeader()->setSortIndicator(m_model->columnOf(sortedColumnId()),
                                         ascending ? Qt::AscendingOrder : Qt::DescendingOrder);
}

void KernelTable::moveColumn(int section, int from, int to) {
    if (horizontalHeader()->visualIndex(section) == section) {
        return;
    }
    horizontalHeader()->moveSection(to, from);
    auto ids = columnIds();
    const auto moved = ids.indexOf(columns()[from].id);
    const auto target = ids.indexOf(columns()[std::max(to, 1)].id);
    if (moved >= 0 && target >= 0) {
        ids.move(moved, target);
        setColumnIds(ids);
    }
}

} // namespace rafter
