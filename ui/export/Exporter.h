#pragma once

#include "model/base/Result.h"

#include <QObject>

#include <functional>

namespace rafter {

class ChartPanel;
class KernelTable;
class RunLoader;
class TablePane;
class ViewState;
struct ExportChoice;

/// Asks where to write what is on show, and writes it. Never over a file that is open.
class Exporter : public QObject {
    Q_OBJECT

public:
    Exporter(RunLoader* loader, const ViewState* state, TablePane* tables, ChartPanel* charts,
             QWidget* window);

    void exportReport();
    void exportProfile();
    void exportTable();

    /// The event loop must run until this is false, since a report's charts are drawn in it.
    bool isBusy() const { return m_running > 0; }

signals:
    void started(const QString& path);
    /// `path` is a file, or the folder of a report.
    void wrote(const QString& path);
    void failed(const rafter::Error& error);

private:
    QString proposedStem() const;
    void writeReportTo(const ExportChoice& choice);
    void writeProfileTo(const ExportChoice& choice);
    void writeInBackground(const QString& path, std::function<Result<void>()> write);

    RunLoader* m_loader;
    const ViewState* m_state;
    TablePane* m_tables;
    KernelTable* m_table;
    ChartPanel* m_charts;
    QWidget* m_window;
    QString m_folder; ///< Of the last export.
    int m_running = 0;
};

} // namespace rafter
