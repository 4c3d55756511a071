#include "ui/work/ViewState.h"

#include <QElapsedTimer>
#include <QUndoStack>

#include <utility>

namespace rafter {
namespace {

/// Qt tests each cell that it paints against every selected range, so a larger selection is not
/// scattered over a new order: it ends.
constexpr std::size_t mostKeptRows = 5000;

// Each of these is one step to undo, for as long as it goes on.
const QString typing = "Typing";
const QString zooming = "Zoom";
constexpr int longestPauseMs = 1500;

std::optional<Interval> zoomAround(std::optional<Interval> time) {
    constexpr std::int64_t leastMarginNs = 50'000;
    if (!time || !time->isWhole()) {
        return std::nullopt;
    }
    const auto marginNs = std::max((time->endNs - time->startNs) / 2, leastMarginNs);
    return Interval{time->startNs - marginNs, time->endNs + marginNs};
}

std::string labelOf(const RunPtr& run) {
    return run ? run->label() : "";
}

} // namespace

class ViewState::Change : public QUndoCommand {
public:
    Change(ViewState& state, const QString& action, ViewChoices after)
        : QUndoCommand(action), m_state(state), m_before(state.choices()),
          m_after(std::move(after)) {
        m_since.start();
    }

    void undo() override { m_state.apply(m_before); }
    void redo() override { m_state.apply(m_after); }
    int id() const override { return 0; }

    bool mergeWith(const QUndoCommand* next) override {
        const bool goesOn =
            text() == typing || (text() == zooming && m_since.restart() < longestPauseMs);
        if (next->text() != text() || !goesOn) {
            return false;
        }
        m_after = static_cast<const Change*>(next)->m_after;
        return true;
    }

private:
    ViewState& m_state;
    ViewChoices m_before;
    ViewChoices m_after;
    QElapsedTimer m_since;
};

ViewState::ViewState(QObject* parent) : QObject(parent), m_history(new QUndoStack(this)) {}

void ViewState::setRuns(const Query& runs, bool related) {
    const auto& run = runs.run;
    const auto& baseline = runs.baseline;
    auto choices = related ? m_choices : ViewChoices();
    const auto before = std::pair(labelOf(m_query.run), labelOf(m_query.baseline));
    if (!related || before != std::pair(labelOf(run), labelOf(baseline))) {
        // Times and ranks are those of one run.
        if (before.first != labelOf(run)) {
            choices.filter.window.reset();
            choices.filter.rank.reset();
            choices.timeZoom.reset();
        }
        m_history->clear();
        if (before == std::pair(labelOf(baseline), labelOf(run))) {
            for (auto& pair : choices.pairs) {
                std::swap(pair.first, pair.second);
            }
        } else if (before.second != labelOf(baseline)) {
            choices.pairs.clear();
        }
    }
    if (!related) {
        m_arrangement = {};
        m_selectedKeys.clear();
    }
    m_pick.reset();
    m_query = runs;
    m_groupings = rafter::possibleGroupings(m_query);
    choices.chartZoom = {};
    emit runsChanged(related);
    m_hasNewRuns = true;
    apply(choices);
}

bool ViewState::isBusy() const {
    return m_arranging->isBusy() || m_noting->isBusy() || m_picking->isBusy() ||
           m_collecting->isBusy();
}

void ViewState::setFilter(const Filter& filter) {
    auto choices = m_choices;
    choices.filter.kernelRegex = filter.kernelRegex;
    const auto added = std::ssize(filter.kernelRegex) - std::ssize(m_choices.filter.kernelRegex);
    const bool typed = choices.filter == filter && std::abs(added) == 1;
    choices.filter = filter;
    const bool hides = filter.excludeRegex.size() > m_choices.filter.excludeRegex.size();
    choose(typed ? typing : hides ? "Hiding" : "Filter", choices);
}

void ViewState::setGroupBy(GroupBy by) {
    auto choices = m_choices;
    choices.by = canGroupBy(by) ? by : choices.by;
    choose("Grouping", choices);
}

void ViewState::setPairs(const KernelPairs& pairs) {
    auto choices = m_choices;
    choices.pairs = pairs;
    choose("Pairing", choices);
}

void ViewState::setTimeZoom(std::optional<Interval> zoom) {
    auto choices = m_choices;
    choices.timeZoom = zoom;
    choose(zooming, choices);
}

void ViewState::setChartZoom(const ChartZoom& zoom) {
    auto choices = m_choices;
    choices.chartZoom = zoom;
    choose(zooming, choices);
}

void ViewState::goTo(const RunPlace& place) {
    auto choices = m_choices;
    if (place.rank) {
        choices.filter.rank = place.rank;
    }
    choices.timeZoom = place.time ? zoomAround(place.time) : choices.timeZoom;
    choose("Jump", choices);
    if (!place.kernels.empty()) {
        selectLaunches({.kernels = place.kernels});
    }
}

void ViewState::restore(const ViewChoices& choices, std::vector<RowKey> selectedKeys) {
    m_selectedKeys = std::move(selectedKeys);
    m_history->clear();
    apply(choices);
}

void ViewState::setOrder(std::optional<RowOrder> order) {
    m_arrangement.order = std::move(order);
    arrange();
}

void ViewState::toggleRow(RowKey key) {
    if (m_arrangement.toggled.erase(key) == 0) {
        m_arrangement.toggled.insert(key);
    }
    arrange();
}

void ViewState::selectLines(std::vector<LineRange> lines) {
    m_selection.ranges = std::move(lines);
    m_selectedKeys.clear();
    if (m_selection.count() <= mostKeptRows) {
        for (const auto& line : m_selection.lines()) {
            m_selectedKeys.push_back(line.key);
        }
    }
    announceSelection({});
}

void ViewState::selectLaunches(LaunchPick pick, bool toggle) {
    m_pick = {std::move(pick), toggle};
    findPick();
}

void ViewState::chooseFinding(std::size_t index) {
    // Until the new findings arrive, those on show may be of another run.
    if (!m_noting->isBusy() && m_listing && m_listing->query.selectsSameAs(m_query)) {
        const auto& finding = m_notes->findings[index];
        auto choices = m_choices;
        choices.by = finding.kernels.empty() ? choices.by : GroupBy::Kernel;
        choices.timeZoom = zoomAround(finding.where);
        choose("Jump", choices);
        m_pick = {{.kernels = finding.kernels}, false, index};
        findPick();
    }
}

void ViewState::choose(const QString& action, ViewChoices choices) {
    if (choices.filter != m_choices.filter || choices.by != m_choices.by ||
        choices.pairs != m_choices.pairs) {
        choices.chartZoom = {};
    }
    if (choices != m_choices) {
        m_history->push(new Change(*this, action, choices));
    }
}

void ViewState::apply(const ViewChoices& choices) {
    m_choices = choices;
    m_choices.by = canGroupBy(choices.by) ? choices.by : GroupBy::Kernel;
    auto query = m_query;
    query.filter = m_choices.filter;
    query.by = m_choices.by;
    query.pairs = m_choices.pairs;
    if (std::exchange(m_hasNewRuns, false) || query != m_query) {
        m_query = query;
        emit queryChanged();
        arrange();
    }
    emit zoomChanged();
}

void ViewState::arrange() {
    m_picking->cancel();
    if (!m_query.run) {
        m_arranging->cancel();
        takeRows(RowsPtr());
        return;
    }
    const auto work = [query = m_query, last = m_listing,
                       arrangement = m_arrangement](const std::stop_token& stop) {
        const auto listed = last && last->query == query ? last : makeListing(query);
        return listed.map(
            [&](const ListingPtr& all) { return arrangeRows(all, arrangement, stop); });
    };
    m_arranging->start(work, [this](const Result<RowsPtr>& arranged) { takeRows(arranged); });
}

void ViewState::takeRows(const Result<RowsPtr>& arranged) {
    const auto before = std::exchange(m_selection, {arranged.value_or(nullptr), {}});
    m_error = arranged ? std::nullopt : std::optional(arranged.error());
    if (rows()) {
        m_selection.ranges = linesWithKeys(*rows(), m_selectedKeys);
    }
    emit rowsChanged();
    const auto listing = rows() ? rows()->listing : nullptr;
    if (listing ? listing != m_listing : !m_listing || !m_listing->query.hasRunsOf(m_query)) {
        takeListing(listing);
    }
    if (!before.rows || before.rows->listing != listing || before.count() != m_selection.count()) {
        announceSelection({});
    }
    findPick();
}

void ViewState::takeListing(const ListingPtr& listing) {
    const auto before = std::exchange(m_listing, listing);
    m_selectedLaunches = {};
    emit listingChanged();
    if (!listing) {
        m_noting->cancel();
        takeNotes({});
    } else if (!before || !before->query.selectsSameAs(listing->query)) {
        m_noting->start([listing](const std::stop_token& /*stop*/) { return notesOf(*listing); },
                        [this](RunNotes notes) { takeNotes(std::move(notes)); });
    }
}

void ViewState::takeNotes(RunNotes notes) {
    m_chosenFinding.reset();
    m_notes = std::make_shared<const RunNotes>(std::move(notes));
    emit notesChanged();
}

void ViewState::findPick() {
    if (!m_pick || m_arranging->isBusy()) {
        return;
    }
    if (!rows()) {
        m_pick.reset();
        return;
    }
    const auto find = [listed = rows(), pick = m_pick->launches](const std::stop_token& /*stop*/) {
        return rowsHolding(*listed, pick);
    };
    m_picking->start(find, [this](std::vector<RowKey> keys) {
        const auto pick = *std::exchange(m_pick, {});
        keys.resize(std::min(keys.size(), mostKeptRows));
        if (!pick.toggles) {
            m_selectedKeys.clear();
        }
        for (const auto key : keys) {
            if (std::erase(m_selectedKeys, key) == 0) {
                m_selectedKeys.push_back(key);
            }
        }
        m_selection.ranges = linesWithKeys(*rows(), m_selectedKeys);
        announceSelection(pick.finding);
        emit launchesPicked();
        if (pick.finding) {
            emit findingChosen();
        }
    });
}

void ViewState::announceSelection(std::optional<std::size_t> finding) {
    m_chosenFinding = finding;
    emit selectionChanged();
    const auto collect = [selection = m_selection](const std::stop_token& /*stop*/) {
        return selection.ranges.empty()
                   ? LaunchPick()
                   : LaunchPick{selection.entries(false), selection.entries(true), {}};
    };
    m_collecting->start(collect, [this](LaunchPick launches) {
        m_selectedLaunches = std::move(launches);
        emit selectedLaunchesChanged();
    });
}

} // namespace rafter
