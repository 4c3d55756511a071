#pragma once

#include "ui/record/RecordRequest.h"

#include <QDialog>

#include <optional>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;
class QTabWidget;

namespace rafter {

class CaptureForm;
class CommandForm;
class HostField;
class OutputLog;
class RecorderProcess;
class WorkloadForm;
struct RecordOutcome;

/// Sets up a recording, and runs it through rafter-record. It closes when a recording succeeds, and
/// stays to show the output when one fails. Keep one instance: it remembers the last recording.
class RecordDialog : public QDialog {
    Q_OBJECT

public:
    /// Uses the rafter-record beside the running program.
    explicit RecordDialog(QWidget* parent = nullptr);
    RecordDialog(const QString& recorder, QWidget* parent);

    /// Whether there is a recording to repeat, and none is running.
    bool canRecordAgain() const;

    /// Shows the dialog and repeats the last recording into a new file. Ends in recordedAgain()
    /// instead of recorded().
    void recordAgain();

    /// Stops a running recording instead of closing.
    void reject() override;

signals:
    void runningChanged();
    /// Also for what was saved of a program that crashed or was stopped.
    void recorded(const QString& path);
    void recordedAgain(const QString& earlierPath, const QString& newPath);

private:
    QWidget* buildSettings();
    QLayout* buildCommandLine();
    QLayout* buildFooter();

    Result<RecordTarget> target() const;
    Result<RecordRequest> request() const;
    void suggestOutputPath();
    void showRequest();
    void showStatus(const QString& text, bool isProblem = false);
    void showProgress(qint64 done, qint64 total, const QString& text);
    void showRunning(bool running);

    void recordFromForm();
    void start(const RecordRequest& request, bool again);
    void stop();
    void finish(const RecordOutcome& outcome);

    RecorderProcess* m_recorder;
    QTabWidget* m_targets;
    WorkloadForm* m_workload;
    CommandForm* m_command;
    CaptureForm* m_capture;
    HostField* m_host;
    QLineEdit* m_outputPath;
    QPlainTextEdit* m_commandLine;
    OutputLog* m_log;
    QProgressBar* m_progress;
    QLabel* m_status;
    QPushButton* m_record;
    QPushButton* m_stop;
    QPushButton* m_close;
    QWidget* m_settings = nullptr;

    QString m_outputFolder;
    RecordRequest m_running;
    bool m_runningAgain = false;
    std::optional<RecordRequest> m_last;
};

} // namespace rafter
