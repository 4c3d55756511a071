#include "ui/window/Workspace.h"

#include "ui/charts/panel/ChartPanel.h"
#include "ui/details/DetailsPanel.h"
#include "ui/header/FixFirstBar.h"
#include "ui/header/RunHeader.h"
#include "ui/look/Labels.h"
#include "ui/look/Layouts.h"
#include "ui/table/FilterBar.h"
#include "ui/table/TablePane.h"
#include "ui/work/OpenRuns.h"

#include <QApplication>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QTabBar>

namespace rafter {
namespace {

QSplitter* makeSplitter(Qt::Orientation orientation, QWidget* first, QWidget* second) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    return splitter;
}

double secondShare(const QSplitter& splitter) {
    const auto sizes = splitter.sizes();
    return static_cast<double>(sizes[1]) / (sizes[0] + sizes[1]);
}

void setSecondShare(QSplitter& splitter, double share) {
    constexpr int whole = 100'000;
    splitter.setSizes({qRound((1 - share) * whole), qRound(share * whole)});
}

} // namespace

Workspace::Workspace(QWidget* parent)
    : QWidget(parent), m_header(new RunHeader), m_fixFirst(new FixFirstBar),
      m_tables(new TablePane), m_charts(new ChartPanel), m_details(new DetailsPanel) {
    auto* top = new QFrame;
    setTone(top, "header");
    auto* topLayout = flushColumn(top);
    topLayout->addWidget(m_header);
    topLayout->addWidget(m_fixFirst);
    auto* layout = flushColumn(this);
    layout->addWidget(top);
    m_down = makeSplitter(Qt::Vertical, m_tables, m_details);
    m_across = makeSplitter(Qt::Horizontal, m_down, m_charts);
    layout->addWidget(m_across, 1);

    auto* table = m_tables->table();
    connect(table, &KernelTable::listingChanged, this, &Workspace::followListing);
    connect(table, &KernelTable::rowsSelected, this, &Workspace::followSelection);
    connect(m_charts, &ChartPanel::picked, this, [this, table](const ChartPick& pick) {
        m_tables->showKernels();
        table->selectLaunches({pick.entries, pick.baseEntries, {}}, pick.extend);
    });
    connect(m_fixFirst, &FixFirstBar::chosen, this, &Workspace::chooseFinding);
    connect(m_details, &DetailsPanel::findingChosen, this, &Workspace::chooseFinding);
    connect(m_details, &DetailsPanel::shown, this, &Workspace::changed);
    const auto showRunNotes = [this, table] {
        showPane(&WindowLayout::showsDetails);
        table->clearSelection();
    };
    connect(m_header, &RunHeader::warningsClicked, this, showRunNotes);
    connect(m_fixFirst, &FixFirstBar::allWanted, this, showRunNotes);
    connect(m_charts, &ChartPanel::currentChartChanged, this,
            [this](const QString& id) { m_layout.chart = id; });
    connect(m_across, &QSplitter::splitterMoved, this,
            [this] { m_layout.chartShare = secondShare(*m_across); });
    connect(m_down, &QSplitter::splitterMoved, this,
            [this] { m_layout.detailsShare = secondShare(*m_down); });
}

void Workspace::setRuns(const OpenRuns* runs, bool related) {
    const auto run = runs ? runs->current.run : nullptr;
    m_hasKernels = !run || !run->profile().launches.empty();
    m_charts->setGuard(runs ? runs->guard() : guardOf({}));
    if (!related && m_tables->table()->query().run) {
        m_charts->forgetCustomPeaks();
    }
    m_tables->setRuns(run, runs && runs->baseline ? runs->baseline->run : nullptr, related);
    if (run && !related) {
        m_header->showRun(m_tables->table()->query(), nullptr);
    } else if (!m_tables->table()->listing()) {
        followListing();
    }
    showPanes();
}

bool Workspace::isBusy() const {
    return m_tables->table()->isBusy() || m_notesJob->isBusy() || m_highlightJob->isBusy() ||
           m_details->isBusy() || m_charts->isBusy();
}

WindowLayout Workspace::windowLayout() const {
    auto layout = m_layout;
    layout.columns = m_tables->table()->columnChoices();
    layout.columnWidths = m_tables->table()->chosenWidths();
    return layout;
}

void Workspace::setWindowLayout(const WindowLayout& layout) {
    if (layout.chart != m_layout.chart) {
        m_charts->setCurrentChart(layout.chart);
    }
    m_layout = layout;
    m_tables->table()->setColumnChoices(layout.columns);
    m_tables->table()->setChosenWidths(layout.columnWidths);
    showPanes();
    setSecondShare(*m_across, layout.chartShare);
    setSecondShare(*m_down, layout.detailsShare);
}

void Workspace::showPane(bool WindowLayout::* shown) {
    m_layout.*shown = true;
    showPanes();
}

void Workspace::focusNextPane() {
    QList<QWidget*> panes{m_tables, m_details, m_charts};
    panes.removeIf([](const QWidget* pane) { return pane->isHidden(); });
    const auto focused = std::ranges::find_if(
        panes, [](const QWidget* pane) { return pane->isAncestorOf(QApplication::focusWidget()); });
    auto* next = focused == panes.end() ? panes.front()
                                        : panes[(focused - panes.begin() + 1) % panes.size()];
    if (next == m_tables) {
        next = m_tables->shownTable();
    } else if (next == m_charts) {
        next = m_charts->findChild<QTabBar*>();
    }
    next->setFocus(Qt::TabFocusReason);
}

void Workspace::followListing() {
    const auto& query = m_tables->table()->query();
    const auto listing = m_tables->table()->listing();
    // While the filter is half typed, only the table says so.
    if (!listing && query.run && query.run == m_notesQuery.run &&
        query.baseline == m_notesQuery.baseline) {
        return;
    }
    if (query.run) {
        m_header->showRun(query, listing.get());
    }
    if (!listing) {
        m_notesQuery = {};
        m_notesJob->cancel();
        feedCharts({query.run});
        showNotes({});
        return;
    }
    feedCharts({query.run, listing->entries, query.by, listing->comparison});
    if (m_notesQuery.selectsSameAs(query)) {
        return;
    }
    m_notesQuery = query;
    m_chosenFinding.reset();
    using Made = std::pair<RunNotes, std::vector<RunTable>>;
    m_notesJob->start(
        [listing](const std::stop_token& /*stop*/) {
            return Made(notesOf(*listing), runTables(*listing));
        },
        [this](Made made) {
            showNotes(std::move(made.first));
            m_tables->setRunTables(std::move(made.second));
        });
}

void Workspace::feedCharts(ChartInput input) {
    // A run that lacks the remembered chart opens with another, which is not the user's choice.
    const QScopedValueRollback remembered(m_layout.chart);
    const auto breakdown = breakdownFor(input.by);
    m_charts->setInput(std::move(input));
    if (std::exchange(m_breakdown, breakdown) != breakdown) {
        auto options = m_charts->options();
        options.breakdown = breakdown;
        m_charts->setOptions(options);
    }
}

void Workspace::followSelection() {
    auto* table = m_tables->table();
    const auto selection = table->selection();
    const auto chosen = table->isPickPending() ? std::nullopt : std::exchange(m_chosenFinding, {});
    m_fixFirst->setChosen(chosen);
    m_details->setSelection(selection, chosen ? std::optional(m_findings[*chosen]) : std::nullopt);
    if (selection.ranges.empty()) {
        m_highlightJob->cancel();
        m_charts->setSelection({});
    } else {
        m_highlightJob->start(
            [selection](const std::stop_token& /*stop*/) {
                return LaunchPick{selection.entries(false), selection.entries(true), {}};
            },
            [this](const LaunchPick& pick) {
                m_charts->setSelection(pick.entries, pick.baseEntries);
            });
    }
    emit changed();
}

void Workspace::showNotes(RunNotes notes) {
    m_chosenFinding.reset();
    m_findings = notes.findings;
    m_fixFirst->setFindings(m_findings, notes.hasKernels);
    m_details->setRunNotes(std::move(notes));
}

void Workspace::chooseFinding(std::size_t index) {
    // Until the new findings arrive, those on show may be of another run.
    if (m_notesJob->isBusy() || !m_notesQuery.selectsSameAs(m_tables->table()->query())) {
        return;
    }
    showPane(&WindowLayout::showsDetails);
    m_tables->showKernels();
    m_tables->filterBar()->setGroupBy(GroupBy::Kernel);
    m_tables->table()->selectLaunches({.kernels = m_findings[index].kernels});
    m_tables->table()->setFocus();
    m_chosenFinding = index;
}

void Workspace::showPanes() {
    m_charts->setVisible(m_layout.showsCharts && m_hasKernels);
    m_details->setVisible(m_layout.showsDetails);
    m_fixFirst->setVisible(m_hasKernels);
}

} // namespace rafter
