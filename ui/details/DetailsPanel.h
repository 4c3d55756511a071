#pragma once

#include "ui/details/FindingsText.h"
#include "ui/work/LatestJob.h"

#include <QTabWidget>

namespace rafter {

class DurationsView;
class MemoryView;
class MetricsView;
class OccupancyView;
class Page;
class PipesView;
class SourceView;
class StallsView;

/// Everything about the selected rows, behind tabs; with none selected, about the run.
class DetailsPanel : public QTabWidget {
    Q_OBJECT

public:
    explicit DetailsPanel(QWidget* parent = nullptr);

    void setRunNotes(std::shared_ptr<const RunNotes> notes);

    /// `chosen` is the run's finding that led to this selection.
    void setSelection(RowSelection selection, std::optional<Finding> chosen);

    bool isBusy() const;

    /// Whether the tab in sight needs more room than the others.
    bool showsSource() const;

    /// Empty unless one kernel is selected.
    const QString& ncuCommand() const { return m_ncuCommand; }

    void searchMetrics();

signals:
    /// Indexes the findings of the run's notes.
    void findingChosen(std::size_t index);
    void explanationWanted(const QString& findingId);
    void shown();

private:
    struct Prepared;

    void followLineLink(const QString& numbers);
    void showLineOf(const Finding& finding, const Run& run);
    void showRunNotes();
    void showDetails(Prepared prepared, const std::optional<Finding>& chosen);
    void showTabs(const QList<QWidget*>& tabs, QWidget* wanted);

    LatestJob* m_job = new LatestJob(this);
    Page* m_findings;
    SourceView* m_source;
    MetricsView* m_metrics;
    StallsView* m_stalls;
    PipesView* m_pipes;
    MemoryView* m_memory;
    OccupancyView* m_occupancy;
    DurationsView* m_durations;
    std::shared_ptr<const RunNotes> m_notes = std::make_shared<RunNotes>();
    std::shared_ptr<const Details> m_details; ///< Null while the run's notes are shown.
    std::optional<Finding> m_chosen;
    bool m_wantsChosenLine = false;
    QString m_ncuCommand;
    bool m_hasSelection = false;
    bool m_severalRows = false;
    /// The user's last choices, for one row and for several.
    QWidget* m_tabForOne;
    QWidget* m_tabForSeveral;
    bool m_showingTabs = false;
};

} // namespace rafter
