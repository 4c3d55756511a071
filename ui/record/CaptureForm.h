#pragma once

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace rafter {

class PassCounter;

/// Chooses which counters to read, and of which launches.
class CaptureForm : public QWidget {
    Q_OBJECT

public:
    explicit CaptureForm(const QString& recorder, QWidget* parent = nullptr);

    /// The recorder's options that differ from its defaults.
    QStringList options() const;

    /// The built-in workloads mark their own steps and start, so only a command takes those fields.
    void setRecordsCommand(bool recordsCommand);

signals:
    void changed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* buildMetrics();
    QWidget* buildFilters();
    void enableWhatApplies();
    void showPasses(const QString& set, int passes, const QString& chip);

    PassCounter* m_passCounter;
    QComboBox* m_set;
    QLabel* m_setDescription;
    QComboBox* m_method;
    QSpinBox* m_budget;
    QCheckBox* m_importSource;
    QCheckBox* m_flushCaches;
    QLineEdit* m_kernel;
    QSpinBox* m_launchSkip;
    QSpinBox* m_launchCount;
    QLineEdit* m_stepRange;
    QCheckBox* m_waitForStart;
    bool m_recordsCommand = false;
    bool m_askedForPasses = false;
};

} // namespace rafter
