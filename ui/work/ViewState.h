#pragma once

#include "model/query/ArrangeRows.h"
#include "model/query/FindRows.h"
#include "model/query/RunNotes.h"
#include "ui/work/LatestJob.h"

#include <QList>
#include <QRectF>

#include <algorithm>

class QUndoStack;

namespace rafter {

struct ChartZoom {
    QString chart;
    QList<QRectF> panes; ///< As ChartPanel gives them; empty for the whole chart.

    bool operator==(const ChartZoom&) const = default;
};

/// What undo puts back.
struct ViewChoices {
    Filter filter;
    GroupBy by = GroupBy::Kernel;
    KernelPairs pairs;
    std::optional<Interval> timeZoom; ///< Empty for the whole run.
    ChartZoom chartZoom;              ///< Ends when the chart gets other launches.

    bool operator==(const ViewChoices&) const = default;
};

/// What the user has chosen to look at, and the answer to it. Views observe it and ask it to
/// change; none calls another. Answers are made on workers, and the old ones stay until then.
class ViewState : public QObject {
    Q_OBJECT

public:
    explicit ViewState(QObject* parent = nullptr);

    /// Takes only the runs of the query, which may have none. Unless `related`, all choices are
    /// dropped.
    void setRuns(const Query& runs, bool related);
    const Query& query() const { return m_query; }
    const std::vector<GroupBy>& possibleGroupings() const { return m_groupings; }
    bool canGroupBy(GroupBy by) const { return std::ranges::count(m_groupings, by) > 0; }
    bool isBusy() const;

    const ViewChoices& choices() const { return m_choices; }
    void setFilter(const Filter& filter);
    void setGroupBy(GroupBy by);
    void setPairs(const KernelPairs& pairs);
    void setTimeZoom(std::optional<Interval> zoom);
    void setChartZoom(const ChartZoom& zoom);
    /// Narrows to its rank, zooms to its time, and selects its kernels.
    void goTo(const RunPlace& place);
    /// Takes choices that were made earlier, and so are not undone.
    void restore(const ViewChoices& choices, std::vector<RowKey> selectedKeys);
    QUndoStack* history() const { return m_history; }

    const std::optional<RowOrder>& order() const { return m_arrangement.order; }
    void setOrder(std::optional<RowOrder> order);
    void toggleRow(RowKey key);

    /// Null if there is no run, or the query failed.
    const RowsPtr& rows() const { return m_selection.rows; }
    const std::optional<Error>& error() const { return m_error; }
    /// The last that these runs gave, so that a half-typed filter empties only the table. May be
    /// null.
    const ListingPtr& listing() const { return m_listing; }
    const std::shared_ptr<const RunNotes>& notes() const { return m_notes; }

    const RowSelection& selection() const { return m_selection; }
    /// Also of rows that the filter hides.
    const std::vector<RowKey>& selectedKeys() const { return m_selectedKeys; }
    /// Those of the selected rows.
    const LaunchPick& selectedLaunches() const { return m_selectedLaunches; }
    void selectLines(std::vector<LineRange> lines);
    /// Takes effect once the rows of the latest query are there.
    void selectLaunches(LaunchPick pick, bool toggle = false);
    /// Selects the kernels of one of the notes' findings, and zooms to where it happens.
    void chooseFinding(std::size_t index);
    /// The finding that led to the selection.
    std::optional<std::size_t> chosenFinding() const { return m_chosenFinding; }

signals:
    void runsChanged(bool related);
    /// The answer is still to come.
    void queryChanged();
    void zoomChanged();
    void rowsChanged();
    void listingChanged();
    void notesChanged();
    void selectionChanged();
    void selectedLaunchesChanged();
    /// The selection comes from selectLaunches(), and may be out of sight.
    void launchesPicked();
    void findingChosen();

private:
    class Change;
    struct PendingPick {
        LaunchPick launches;
        bool toggles = false;
        std::optional<std::size_t> finding;
    };

    void choose(const QString& action, ViewChoices choices);
    void apply(const ViewChoices& choices);
    void arrange();
    void takeRows(const Result<RowsPtr>& arranged);
    void takeListing(const ListingPtr& listing);
    void takeNotes(RunNotes notes);
    void findPick();
    void announceSelection(std::optional<std::size_t> finding);

    QUndoStack* m_history;
    LatestJob* m_arranging = new LatestJob(this);
    LatestJob* m_noting = new LatestJob(this);
    LatestJob* m_picking = new LatestJob(this);
    LatestJob* m_collecting = new LatestJob(this);

    ViewChoices m_choices;
    Query m_query;
    bool m_hasNewRuns = false;
    std::vector<GroupBy> m_groupings;
    Arrangement m_arrangement;
    std::vector<RowKey> m_selectedKeys;
    std::optional<PendingPick> m_pick;
    std::optional<std::size_t> m_chosenFinding;

    std::optional<Error> m_error;
    ListingPtr m_listing;
    std::shared_ptr<const RunNotes> m_notes = std::make_shared<RunNotes>();
    RowSelection m_selection;
    LaunchPick m_selectedLaunches;
};

} // namespace rafter
