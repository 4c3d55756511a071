#pragma once

#include "model/query/Listing.h"

#include <QWidget>

class QPushButton;

namespace rafter {

class RunNames;
class ViewState;

/// The run's name, device, main figures and warnings, and buttons for what is done most.
class RunHeader : public QWidget {
    Q_OBJECT

public:
    explicit RunHeader(const ViewState* state);

    void addButton(QAction* action);

signals:
    void warningsClicked();

private:
    class Figures;

    /// `listing` is null if there is none yet, or the query failed.
    void showRun(const Query& query, const Listing* listing);

    RunNames* m_names;
    Figures* m_figures;
    QPushButton* m_warnings;
};

} // namespace rafter
