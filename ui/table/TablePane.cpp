#include "ui/table/TablePane.h"

#include "model/query/RowCommands.h"
#include "ui/look/Layouts.h"
#include "ui/look/Text.h"
#include "ui/table/ColumnChooser.h"
#include "ui/table/FilterBar.h"
#include "ui/table/FilterChips.h"
#include "ui/table/KernelTable.h"
#include "ui/table/SmallTable.h"

#include <QAction>
#include <QHeaderView>

namespace rafter {

TablePane::TablePane(ViewState* state)
    : m_state(state), m_filterBar(new FilterBar(state)), m_table(new KernelTable(state)),
      m_columns(new QAction("&Columns…", this)), m_showOnly(new QAction("Show &Only This", this)),
      m_hide(new QAction("&Hide This", this)),
      m_pairSuggested(new QAction("Pair Re&named Kernels", this)),
      m_pair(new QAction("&Pair These Kernels", this)), m_unpair(new QAction("&Unpair", this)) {
    setObjectName("tables");
    setCornerWidget(filterChips(state));

    auto* kernels = new QWidget;
    auto* layout = flushColumn(kernels);
    layout->addWidget(m_filterBar);
    layout->addWidget(m_table);

    addTab(kernels, "Kernels");

    m_columns->setIconText("Columns");
    m_columns->setStatusTip("Choose the columns, among them any raw counter");
    m_pair->setStatusTip("Compare a removed kernel with an added one: select both first");
    updateActions();
    for (auto* action : {m_pairSuggested, m_pair, m_unpair, m_columns}) {
        m_filterBar->addButton(action);
    }
    m_table->horizontalHeader()->addAction(m_columns);
    m_table->horizontalHeader()->setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(m_filterBar, &FilterBar::left, this, [this] {
        m_table->setFocus();
        m_table->setCurrentIndex(m_table->model()->index(0, 0));
    });
    connect(state, &ViewState::selectionChanged, this, &TablePane::updateActions);
    connect(state, &ViewState::notesChanged, this, &TablePane::showSideTables);
    connect(state, &ViewState::launchesPicked, this, [this] {
        if (m_state->selection().count() > 0 &&
            currentWidget()->objectName() != toQString(runsTableTitle)) {
            showKernels();
        }
    });
    connect(state, &ViewState::runsChanged, this, [this](bool related) {
        while (!related && count() > 1) {
            delete widget(1);
        }
        updateActions();
    });
    connect(this, &QTabWidget::currentChanged, this, &TablePane::nameTabs);
    connect(m_columns, &QAction::triggered, this, &TablePane::chooseColumns);
    connect(m_showOnly, &QAction::triggered, this,
            [state] { state->setFilter(*filterShowingOnly(state->selection())); });
    connect(m_hide, &QAction::triggered, this, [state] {
        const auto filter = *filterHiding(state->selection());
        state->selectLines({});
        state->setFilter(filter);
    });
    connect(m_pair, &QAction::triggered, this, [state] {
        state->setPairs(*pairsJoining(state->selection()));
        state->selectLaunches({.entries = state->selection().entries(false)});
    });
    connect(m_pairSuggested, &QAction::triggered, this,
            [state] { state->setPairs(*pairsAsSuggested(state->selection())); });
    connect(m_unpair, &QAction::triggered, this,
            [state] { state->setPairs(*pairsParting(state->selection())); });
}

CellView* TablePane::shownTable() const {
    return currentIndex() == 0 ? m_table : static_cast<CellView*>(currentWidget());
}

void TablePane::showSideTables() {
    const auto& tables = m_state->notes()->tables;
    const bool hadOnlyKernels = count() == 1;
    for (int index = count() - 1; index > 0; --index) {
        if (std::ranges::count(tables, widget(index)->objectName().toStdString(),
                               &SideTable::title) == 0) {
            delete widget(index);
        }
    }
    int index = 0;
    for (const auto& side : tables) {
        const auto title = toQString(side.title);
        ++index;
        if (index == count() || widget(index)->objectName() != title) {
            addSideTable(index, side);
        }

        static_cast<SmallTable*>(widget(index))
            ->setTable(toCellTable(side.table), side.table.columns[0].numeric ? -1 : 0);
    }
    nameTabs();
    if (hadOnlyKernels && count() > 1 && m_state->query().run->profile().launches.empty()) {
        setCurrentIndex(1);
    }
}

void TablePane::addSideTable(int index, const SideTable& side) {
    const auto title = toQString(side.title);
    auto* view = new SmallTable;
    view->setObjectName(title);
    view->setAccessibleName(title);
    view->setSortingEnabled(true);
    view->viewport()->setCursor(side.places.empty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
    for (const auto signal : {&SmallTable::clicked, &SmallTable::activated}) {
        connect(view, signal, this, [this, view, name = side.title](const QModelIndex& row) {
            followRow(name, view->sourceRow(row));
        });
    }
    insertTab(index, view, title);
    if (side.title == runsTableTitle) {
        connect(view, &SmallTable::doubleClicked, this, [this](const QModelIndex& cell) {
            if (cell.column() > 0) {
                emit runWanted(cell.column() - 1);
            }
        });
        setCurrentIndex(index);
    }
}

/// Only the tab on show has room to say that it does not follow the filter.
void TablePane::nameTabs() {
    for (const auto& side : m_state->notes()->tables) {
        const auto title = toQString(side.title);
        auto* view = findChild<SmallTable*>(title);
        setTabText(indexOf(view),
                   side.ignoresFilter && view == currentWidget() ? title + " (unfiltered)" : title);
    }
}

void TablePane::followRow(const std::string& title, std::size_t row) {
    const auto notes = m_state->notes();
    const auto side = std::ranges::find(notes->tables, title, &SideTable::title);
    if (side != notes->tables.end() && row < side->places.size()) {
        m_state->goTo(side->places[row]);
    }
}

void TablePane::updateActions() {
    const auto& selection = m_state->selection();
    m_columns->setEnabled(m_state->query().run != nullptr);
    m_showOnly->setEnabled(filterShowingOnly(selection).has_value());
    m_hide->setEnabled(filterHiding(selection).has_value());
    m_pairSuggested->setEnabled(pairsAsSuggested(selection).has_value());
    if (m_pairSuggested->isEnabled()) {
        QStringList lines;
        for (const auto& [before, after] : selection.rows->listing->comparison->suggestedPairs) {
            lines << toQString(before) + " → " + toQString(after);
        }
        m_pairSuggested->setIconText(QString("Pair %1 Renamed").arg(lines.size()));
        m_pairSuggested->setStatusTip(plainTooltip(lines.join('\n')));
    }
    m_pair->setEnabled(pairsJoining(selection).has_value());
    m_unpair->setEnabled(pairsParting(selection).has_value());
}

void TablePane::chooseColumns() {
    showKernels();
    auto* chooser = new ColumnChooser(m_state->query(), m_table->columnIds(), this);
    connect(chooser, &ColumnChooser::chosen, m_table, &KernelTable::setColumnIds);
    chooser->open();
}

} // namespace rafter
