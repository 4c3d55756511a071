#pragma once

#include "ui/work/RunLoader.h"

class QWidget;

namespace rafter {

class RecordDialog;

/// Every way of getting runs into the loader: dialogs, paths and recordings.
class Opener : public QObject {
    Q_OBJECT

public:
    Opener(RunLoader* loader, QWidget* window);

    /// The first is the baseline of the others. A folder of several runs stands for them all.
    void open(const QStringList& paths);
    /// For paths that come in no order: the oldest is the baseline.
    void openOldestFirst(const QStringList& paths);

    void chooseFiles();
    void chooseFolder();

    /// Asks for runs that are not open yet. The baseline stays, and a single run becomes one.
    void compareWith();
    void swapRuns();
    void endComparison();

    void addCounters();
    /// An empty path removes them.
    void setCounters(const std::filesystem::path& path);

    void record();
    void recordAgain();
    bool canRecordAgain() const;

    /// How text files are read; its paths are empty. A change reads the open files again, or with
    /// none open, those that failed.
    const LoadOptions& reading() const { return m_reading; }
    void setReading(bool repairUnits, DecimalMark decimalMark);

signals:

    void canRecordAgainChanged();

private:
    /// Where file dialogs begin.
    QString folder() const;
    std::vector<RunSource> sourcesOf(const QStringList& paths) const;
    void add(const QStringList& paths);
    RecordDialog* recordDialog();

    RunLoader* m_loader;
    QWidget* m_window;
    RecordDialog* m_recordDialog = nullptr;
    LoadOptions m_reading;
};

} // namespace rafter
