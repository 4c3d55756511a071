#include "ui/window/Workspace.h"

#include "ui/charts/panel/ChartPanel.h"
#include "ui/details/DetailsPanel.h"
#include "ui/header/FixFirstBar.h"
#include "ui/header/RunHeader.h"
#include "ui/look/Labels.h"
#include "ui/look/Layouts.h"
#include "ui/look/Text.h"
#include "ui/table/TablePane.h"
#include "ui/timeline/TimelinePane.h"
#include "ui/timeline/TimelineView.h"
#include "ui/work/OpenRuns.h"

#include <QApplication>
#include <QFileInfo>
#include <QScopedValueRollback>
#include <QSettings>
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

QStringList filesOnShow(const OpenRuns& runs) {
    QStringList files;
    for (const auto index : {runs.baselineIndex(), runs.currentIndex()}) {
        const auto& source = runs.all()[index].source;
        if (!source.canReload()) {
            return {};
        }
        files << QFileInfo(fromPath(source.path)).absoluteFilePath();
    }
    return files;
}

void setSecondShare(QSplitter& splitter, double share) {
    constexpr int whole = 100'000;
    splitter.setSizes({qRound((1 - share) * whole), qRound(share * whole)});
}

} // namespace

Workspace::Workspace(QWidget* parent)
    : QWidget(parent), m_header(new RunHeader(m_state)), m_fixFirst(new FixFirstBar(m_state)),
      m_tables(new TablePane(m_state)), m_charts(new ChartPanel), m_details(new DetailsPanel),
      m_timeline(new TimelinePane(m_state)) {
    auto* top = new QFrame;
    setTone(top, "header");
    auto* topLayout = flushColumn(top);
    topLayout->addWidget(m_header);
    topLayout->addWidget(m_fixFirst);
    auto* layout = flushColumn(this);
    layout->addWidget(top);
    m_down = makeSplitter(Qt::Vertical, m_tables, m_details);
    m_across = makeSplitter(Qt::Horizontal, m_down, m_charts);
    m_overTimeline = makeSplitter(Qt::Vertical, m_across, m_timeline);
    layout->addWidget(m_overTimeline, 1);

    connectCharts();
    connectDetails();
    connect(m_state, &ViewState::listingChanged, this, &Workspace::showPanes);
    connect(m_state, &ViewState::queryChanged, this, &Workspace::changed);
    connect(m_state, &ViewState::selectionChanged, this, &Workspace::changed);
    connect(m_across, &QSplitter::splitterMoved, this,
            [this] { m_layout.chartShare = secondShare(*m_across); });
    connect(m_overTimeline, &QSplitter::splitterMoved, this,
            [this] { m_layout.timelineShare = secondShare(*m_overTimeline); });
    connect(m_down, &QSplitter::splitterMoved, this,
            [this] { m_layout.detailsShare = secondShare(*m_down); });
}

void Workspace::setRuns(const OpenRuns* runs, bool related) {
    const auto run = runs ? runs->current().run : nullptr;
    m_hasKernels = !run || !run->profile().launches.empty();
    m_charts->setGuard(runs ? runs->guard() : guardOf({}));
    m_chartOrigin = {.trendSources = runs ? runs->sources() : std::vector<RunSource>()};
    for (const auto* open :
         {runs ? runs->baseline() : nullptr, runs ? &runs->current() : nullptr}) {
        if (open != nullptr) {
            m_chartOrigin.sources.push_back(open->source);
        }
    }
    if (!related && m_state->query().run) {
        m_charts->forgetCustomPeaks();
    }
    rememberView();
    m_state->setRuns(runs ? runs->query() : Query(), related);
    m_stamp =
        runs ? toQString(runs->current().stamp + runs->all()[runs->baselineIndex()].stamp) : "";
    const auto files = runs ? filesOnShow(*runs) : QStringList();
    if (std::exchange(m_files, files) != files) {
        restoreView(related);
    }
    showPanes();
}

void Workspace::rememberView() const {
    if (m_files.isEmpty()) {
        return;
    }
    const auto order = m_state->order().value_or(RowOrder());
    RememberedView view{m_state->choices(), m_state->selectedKeys(), toQString(order.column),
                        order.ascending, m_stamp};
    if (m_state->error()) {
        view.choices.filter = {};
    }
    QSettings store;
    writeView(store, m_files, view);
}

/// Files that were written anew keep only their pairs, since the rest may now hide something else.
/// So do those that join the runs on show, whose filter stays.
void Workspace::restoreView(bool related) {
    const auto view = readView(QSettings(), m_files);
    if (view && !related && view->stamp == m_stamp) {
        m_state->restore(view->choices, view->selectedKeys);
        m_tables->table()->restoreOrder(view->sortedColumn, view->ascending);
    } else if (view && m_state->choices().pairs.empty()) {
        auto choices = m_state->choices();
        choices.pairs = view->choices.pairs;
        m_state->restore(choices, m_state->selectedKeys());
    }
}

bool Workspace::isBusy() const {
    return m_tables->table()->isBusy() || m_state->isBusy() || m_details->isBusy() ||
           m_timeline->view()->isBusy() || m_charts->isBusy();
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
    setSecondShare(*m_overTimeline, layout.timelineShare);
}

void Workspace::showPane(bool WindowLayout::* shown) {
    m_layout.*shown = true;
    showPanes();
}

void Workspace::focusNextPane() {
    QList<QWidget*> panes{m_tables, m_details, m_charts, m_timeline};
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

QString Workspace::manualPlace() const {
    const auto* focused = window()->focusWidget();
    if (m_charts->isAncestorOf(focused)) {
        return "charts.md#" + m_charts->currentChart();
    }
    if (m_timeline->isAncestorOf(focused)) {
        return "window.md#the-timeline";
    }
    if (m_details->isAncestorOf(focused)) {
        const auto tab = m_details->tabText(m_details->currentIndex());
        return tab == "Findings" ? "findings.md"
               : tab == "Source" ? "source.md"
                                 : "window.md#details";
    }
    const auto tab = m_tables->currentWidget()->objectName();
    if (tab == "Ranks" || tab == "Collectives" || tab == "Steps" || tab == "Idle") {
        return tab == "Steps" || tab == "Idle" ? "window.md#the-timeline" : "window.md#ranks";
    }
    return m_state->query().baseline ? "window.md#comparing" : "window.md#the-table";
}

void Workspace::connectCharts() {
    connect(m_state, &ViewState::listingChanged, this, [this] {
        const auto& listing = m_state->listing();
        const auto by = m_state->query().by;
        // A run that lacks the remembered chart opens with another, which is not the user's choice.

        const QScopedValueRollback remembered(m_layout.chart);
        const auto& query = listing ? listing->query : m_state->query();
        m_chartOrigin.pairs = query.pairs;
        m_charts->setOrigin(m_chartOrigin);
        auto input = listing ? ChartInput{query.run, listing->entries, by, listing->comparison}
                             : ChartInput{query.run};
        input.filter = query.filter;
        input.trend = listing ? listing->trend : nullptr;
        const bool hasTrend = input.trend != nullptr;
        if (m_hasTrend && !hasTrend) {
            m_charts->setCurrentChart(m_layout.chart);
        }
        m_charts->setInput(std::move(input));
        if (!std::exchange(m_hasTrend, hasTrend) && hasTrend) {
            m_charts->setCurrentChart("trend");
        }
        if (std::exchange(m_breakdown, breakdownFor(by)) != breakdownFor(by)) {
            auto options = m_charts->options();
            options.breakdown = m_breakdown;
            m_charts->setOptions(options);
        }
    });
    connect(m_state, &ViewState::selectedLaunchesChanged, this, [this] {
        m_charts->setSelection(m_state->selectedLaunches().entries,
                               m_state->selectedLaunches().baseEntries);
    });
    connect(m_charts, &ChartPanel::zoomed, this,
            [this] { m_state->setChartZoom({m_charts->currentChart(), m_charts->zoom()}); });
    connect(m_charts, &ChartPanel::drawn, this, [this] {
        // The panel ends a zoom when one of its options changes.
        if (const auto& zoom = m_state->choices().chartZoom;
            zoom.chart == m_charts->currentChart() && !zoom.panes.empty() &&
            m_charts->zoom().empty()) {
            m_state->setChartZoom({});
        }
    });
    connect(m_charts, &ChartPanel::currentChartChanged, this, &Workspace::showChartZoom);
    connect(m_state, &ViewState::zoomChanged, this, &Workspace::showChartZoom);
    connect(m_state, &ViewState::listingChanged, this, &Workspace::showChartZoom);
    connect(m_charts, &ChartPanel::picked, this, [this](const ChartPick& pick) {
        m_state->selectLaunches({pick.entries, pick.baseEntries, {}}, pick.extend);
    });
    connect(m_charts, &ChartPanel::rankPicked, this, [this](std::optional<std::uint32_t> rank) {
        auto filter = m_state->choices().filter;
        filter.rank = rank;
        m_state->setFilter(filter);
    });
    connect(m_charts, &ChartPanel::currentChartChanged, this,
            [this](const QString& id) { m_layout.chart = id; });
}

void Workspace::showChartZoom() {
    const auto& zoom = m_state->choices().chartZoom;
    const auto panes = zoom.chart == m_charts->currentChart() ? zoom.panes : QList<QRectF>();
    if (m_charts->zoom() != panes) {
        m_charts->setZoom(panes);
    }
}

void Workspace::connectDetails() {
    connect(m_state, &ViewState::notesChanged, this,
            [this] { m_details->setRunNotes(m_state->notes()); });
    connect(m_state, &ViewState::selectionChanged, this, [this] {
        const auto chosen = m_state->chosenFinding();
        m_details->setSelection(m_state->selection(),
                                chosen ? std::optional(m_state->notes()->findings[*chosen])
                                       : std::nullopt);
    });
    connect(m_state, &ViewState::findingChosen, this, [this] {
        showPane(&WindowLayout::showsDetails);
        m_tables->table()->setFocus();
    });
    connect(m_details, &DetailsPanel::findingChosen, m_state, &ViewState::chooseFinding);
    connect(m_details, &DetailsPanel::shown, this, &Workspace::changed);
    connect(m_details, &QTabWidget::currentChanged, this, [this, wasSource = false]() mutable {
        constexpr double shareForSource = 0.72;
        const bool isSource = m_details->showsSource();
        if (std::exchange(wasSource, isSource) != isSource) {
            showPanes();
            setSecondShare(*m_down, std::max(m_layout.detailsShare, isSource ? shareForSource : 0));
        }
    });
    const auto showRunNotes = [this] {
        showPane(&WindowLayout::showsDetails);
        m_state->selectLines({});
    };
    connect(m_header, &RunHeader::warningsClicked, this, showRunNotes);
    connect(m_fixFirst, &FixFirstBar::allWanted, this, showRunNotes);
}

void Workspace::showPanes() {
    const bool showsSource = m_layout.showsDetails && m_details->showsSource();
    m_charts->setVisible(m_layout.showsCharts && m_hasKernels && !showsSource);
    m_details->setVisible(m_layout.showsDetails);
    m_fixFirst->setVisible(m_hasKernels);
    const auto& listing = m_state->listing();
    m_timeline->setVisible(m_layout.showsTimeline && !showsSource && listing &&
                           !listing->comparison && listing->query.run->activity());
}

} // namespace rafter
