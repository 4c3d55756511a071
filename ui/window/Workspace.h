#pragma once

#include "ui/charts/ChartInput.h"
#include "ui/charts/export/PlotCommandLine.h"
#include "ui/window/Settings.h"
#include "ui/work/ViewState.h"

class QSplitter;

namespace rafter {

class ChartPanel;
class DetailsPanel;
class FixFirstBar;
class RunHeader;
class TablePane;
class TimelinePane;
class OpenRuns;

/// Lays out the views of the open runs around the one ViewState that they share.
class Workspace : public QWidget {
    Q_OBJECT

public:
    explicit Workspace(QWidget* parent = nullptr);

    /// Null empties the views. See RunLoader::opened() for `related`.
    void setRuns(const OpenRuns* runs, bool related);

    /// Stores how the open files are looked at, for when they are next opened.
    void rememberView() const;
    /// Whether any view still waits for a worker.
    bool isBusy() const;

    WindowLayout windowLayout() const;
    void setWindowLayout(const WindowLayout& layout);

    void showPane(bool WindowLayout::* shown);

    /// Moves the keyboard on to the table, the details, the charts or the timeline.
    void focusNextPane();
    /// Where the manual tells of the view that has the keyboard.
    QString manualPlace() const;

    ViewState* state() const { return m_state; }
    RunHeader* header() const { return m_header; }
    TablePane* tables() const { return m_tables; }
    TimelinePane* timeline() const { return m_timeline; }
    ChartPanel* charts() const { return m_charts; }
    DetailsPanel* details() const { return m_details; }

signals:
    /// The rows or the selection did, and with them what the menus can do.
    void changed();

private:
    void restoreView(bool related);
    void connectCharts();
    void showChartZoom();
    void connectDetails();
    void showPanes();

    ViewState* m_state = new ViewState(this);

    RunHeader* m_header;
    FixFirstBar* m_fixFirst;
    TablePane* m_tables;
    ChartPanel* m_charts;
    DetailsPanel* m_details;
    TimelinePane* m_timeline;
    QSplitter* m_overTimeline;
    QSplitter* m_across;
    QSplitter* m_down;

    WindowLayout m_layout;
    QStringList m_files; ///< Of the runs on show. Empty if one cannot be opened again.
    QString m_stamp;
    bool m_hasKernels = true;
    bool m_hasTrend = false;
    ChartOrigin m_chartOrigin;
    GroupBy m_breakdown = GroupBy::Category; ///< As the table's grouping implies.
};

} // namespace rafter
