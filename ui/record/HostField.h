#pragma once

#include <QProcess>
#include <QWidget>

class QLabel;
class QLineEdit;

namespace rafter {

/// Chooses the machine to record on, and says whether it can record.
class HostField : public QWidget {
    Q_OBJECT

public:
    explicit HostField(const QString& recorder, QWidget* parent = nullptr);
    ~HostField() override;

    /// Empty for this machine.
    QString host() const;

    void remember() const;

signals:
    void changed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void check();
    void showAnswer(int exitCode);
    void showState(const QString& text, bool isProblem);
    void cancel();

    QLineEdit* m_host;
    QLabel* m_state;
    QProcess m_check;
};

} // namespace rafter
