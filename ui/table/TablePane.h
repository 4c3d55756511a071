#pragma once

#include <QTabWidget>

namespace rafter {

class CellView;
class FilterBar;
class KernelTable;
class ViewState;
struct SideTable;

/// The kernel table under its filters, and the run's other tables behind tabs.
class TablePane : public QTabWidget {
    Q_OBJECT

public:
    explicit TablePane(ViewState* state);
    ~TablePane() override { disconnect(this, nullptr, this, nullptr); }

    KernelTable* table() const { return m_table; }
    /// That of the current tab.
    CellView* shownTable() const;
    FilterBar* filterBar() const { return m_filterBar; }

    /// For menus; each is enabled when it applies.
    QAction* columnsAction() const { return m_columns; }
    QAction* showOnlyAction() const { return m_showOnly; }
    QAction* hideAction() const { return m_hide; }
    QAction* pairSuggestedAction() const { return m_pairSuggested; }
    QAction* pairAction() const { return m_pair; }
    QAction* unpairAction() const { return m_unpair; }

    void showKernels() { setCurrentIndex(0); }

signals:
    /// A cell of this run was double-clicked in the table of runs.
    void runWanted(std::size_t index);

private:
    void addSideTable(int index, const SideTable& side);
    void showSideTables();
    void nameTabs();
    void followRow(const std::string& title, std::size_t row);
    void updateActions();
    void chooseColumns();

    ViewState* m_state;
    FilterBar* m_filterBar;
    KernelTable* m_table;
    QAction* m_columns;
    QAction* m_showOnly;
    QAction* m_hide;
    QAction* m_pairSuggested;
    QAction* m_pair;
    QAction* m_unpair;
};

} // namespace rafter
