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

    /// One profile, or a baseline and the run to compare with it. Asks which run of a folder that
    /// holds several.
    void open(const QStringList& paths);
    /// For paths that come in no order: of two files, the older is the baseline.
    void openOldestFirst(QStringList paths);

    void chooseFiles();
    void chooseFolder();

    /// The run on show becomes the baseline.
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
    void refused(const QString& reason);
    void canRecordAgainChanged();

private:
    /// Where file dialogs begin.
    QString folder() const;
    OpenRun unloaded(const QString& path) const;
    void chooseRun(const QString& path, const std::function<void(const QString&)>& then);
    RecordDialog* recordDialog();

    RunLoader* m_loader;
    QWidget* m_window;
    RecordDialog* m_recordDialog = nullptr;
    LoadOptions m_reading;
};

} // namespace rafter
