#pragma once

#include <QWidget>

namespace rafter {

class Opener;
class RunLoader;
class SmallTable;

/// What the window shows while nothing is open: ways to open or record, recent files and samples.
class StartPage : public QWidget {
public:
    StartPage(RunLoader* loader, Opener* opener);

    void setRecentFiles(const QStringList& paths);

private:
    QStringList m_recentFiles;
    SmallTable* m_recent;
};

} // namespace rafter
