#pragma once

#include "ui/window/Settings.h"

#include <QMainWindow>

class QStackedWidget;

namespace rafter {

class Banner;
class Exporter;
class ManualWindow;
class Opener;
class RunLoader;
class StartPage;
class Workspace;

/// Names the application, and gives it its icon and its remembered theme. Call it once, first.
void setUpApplication();

/// Shows what a loader holds: the start page, or the views of its runs.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The loader may be loading already, and outlives the window.
    explicit MainWindow(RunLoader* loader);

    /// Whether nothing is being loaded, computed or written.
    bool isIdle() const;

    RunLoader* loader() const { return m_loader; }
    Workspace* workspace() const { return m_workspace; }
    Opener* opener() const { return m_opener; }
    Exporter* exporter() const { return m_exporter; }

    ManualWindow* manual();

    const QStringList& recentFiles() const { return m_settings.recentFiles; }
    void clearRecentFiles();

    Theme theme() const { return m_settings.theme; }
    void setTheme(Theme theme);

    /// Ends the most recent thing: a load, typed text, a message, the selection, the filter.
    void escape();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void connectMessages();
    void showRuns(bool related);
    void showPage();
    void rememberFiles();
    void saveSettings();

    RunLoader* m_loader;
    WindowSettings m_settings;
    Banner* m_banner;
    QStackedWidget* m_pages;
    Workspace* m_workspace;
    StartPage* m_startPage = nullptr;
    ManualWindow* m_manual = nullptr;
    Opener* m_opener;
    Exporter* m_exporter;
    bool m_closesAfterExport = false;
};

} // namespace rafter
