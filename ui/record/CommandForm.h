#pragma once

#include "ui/record/RecordRequest.h"

#include <QWidget>

class QLineEdit;

namespace rafter {

/// Takes a command with its folder and environment.
class CommandForm : public QWidget {
    Q_OBJECT

public:
    /// Starts with the command and folder that were last remembered.
    explicit CommandForm(QWidget* parent = nullptr);

    Result<RecordTarget> target() const;

    /// Whether the command and the folder are those of another machine.
    void setRemote(bool isRemote);

    /// Leaves out the environment, which may hold tokens.
    void remember() const;

signals:
    void changed();

private:
    QLineEdit* m_command;
    QLineEdit* m_folder;
    QLineEdit* m_environment;
    bool m_isRemote = false;
};

} // namespace rafter
