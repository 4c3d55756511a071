#pragma once

#include <QDialog>

class QTreeWidget;

namespace rafter {

class OpenRuns;
class Opener;
class RunLoader;

/// Lists the open runs, to add, remove, reorder and label them, and to choose the two on show.
/// Each change takes effect at once.
class RunsDialog : public QDialog {
    Q_OBJECT

public:
    RunsDialog(RunLoader* loader, Opener* opener, QWidget* parent);

private:
    void listRuns();
    /// `edit` gets the index of the selected run.
    void change(const std::function<void(OpenRuns&, std::size_t)>& edit);
    void moveBy(int places);

    RunLoader* m_loader;
    QTreeWidget* m_list;
    int m_row = 0;
};

} // namespace rafter
