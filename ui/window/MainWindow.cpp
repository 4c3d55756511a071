#include "ui/window/MainWindow.h"

#include "ui/charts/panel/ChartPanel.h"
#include "ui/details/DetailsPanel.h"
#include "ui/export/Exporter.h"
#include "ui/look/Layouts.h"
#include "ui/look/Text.h"
#include "ui/table/FilterBar.h"
#include "ui/table/TablePane.h"
#include "ui/window/Banner.h"
#include "ui/window/LoadIndicator.h"
#include "ui/window/ManualWindow.h"
#include "ui/window/Menus.h"
#include "ui/window/Opener.h"
#include "ui/window/StartPage.h"
#include "ui/window/Workspace.h"
#include "ui/work/Samples.h"

#include <QApplication>
#include <QDesktopServices>
#include <QDropEvent>
#include <QFileInfo>
#include <QLineEdit>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace rafter {
namespace {

QStringList localFiles(const QMimeData& dropped) {
    QStringList paths;
    for (const auto& url : dropped.urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

} // namespace

void setUpApplication() {
    QApplication::setOrganizationName("rafter");
    QApplication::setApplicationName("rafter");
    QApplication::setApplicationDisplayName("Rafter");
    QApplication::setDesktopFileName("rafter");
    applyTheme(readSettings(QSettings()).theme);
    QApplication::setWindowIcon(QIcon(":/icons/rafter.svg"));
}

MainWindow::MainWindow(RunLoader* loader)
    : m_loader(loader), m_settings(readSettings(QSettings())), m_banner(new Banner),
      m_pages(new QStackedWidget), m_workspace(new Workspace), m_opener(new Opener(loader, this)),
      m_exporter(new Exporter(loader, m_workspace->state(), m_workspace->tables(),
                              m_workspace->charts(), this)) {
    setAcceptDrops(true);
    m_pages->addWidget(new QWidget); // Shown while the first file loads.
    m_pages->addWidget(m_workspace);
    setCentralWidget(new QWidget);
    auto* layout = flushColumn(centralWidget());
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_banner);
    layout->addWidget(loadIndicator(loader));
    loader->setFollowsFiles(m_settings.followsFiles);
    m_workspace->setWindowLayout(m_settings.layout);
    addMenus(*this);
    if (!restoreGeometry(m_settings.geometry)) {
        constexpr QSize roomy(1600, 950);
        constexpr QSize titleBar(0, 30);
        resize(roomy.boundedTo(screen()->availableSize() - titleBar));
    }

    connect(loader, &RunLoader::opened, this, &MainWindow::showRuns);
    connect(loader, &RunLoader::closed, this, [this] { showRuns(false); });
    connect(loader, &RunLoader::loadingChanged, this, &MainWindow::showPage);
    connect(m_workspace->tables(), &TablePane::runWanted, this, [loader](std::size_t index) {
        if (!loader->isLoading() && index < loader->runs()->all().size() &&
            index != loader->runs()->baselineIndex()) {
            loader->change([index](OpenRuns& runs) { runs.show(index); });
        }
    });
    connect(m_workspace->details(), &DetailsPanel::explanationWanted, this,
            [this](const QString& id) { manual()->showFinding(id); });
    connectMessages();
    connect(m_exporter, &Exporter::failed, this, [this] { m_closesAfterExport = false; });
    connect(m_exporter, &Exporter::wrote, this, [this] {
        if (std::exchange(m_closesAfterExport, false)) {
            close();
        }
    });
    showPage();
}

bool MainWindow::isIdle() const {
    return !m_loader->isLoading() && !m_workspace->isBusy() && !m_exporter->isBusy();
}

ManualWindow* MainWindow::manual() {
    if (m_manual == nullptr) {
        m_manual = new ManualWindow(this);
    }
    return m_manual;
}

void MainWindow::clearRecentFiles() {
    m_settings.recentFiles.clear();
    saveSettings();
    showPage();
}

void MainWindow::setTheme(Theme theme) {
    m_settings.theme = theme;
    applyTheme(theme);
    saveSettings();
}

void MainWindow::escape() {
    auto* state = m_workspace->state();
    auto* search = qobject_cast<QLineEdit*>(focusWidget());
    if (m_loader->isLoading()) {
        m_loader->cancel();
    } else if (search != nullptr && !search->text().isEmpty()) {
        search->clear();
    } else if (m_banner->isVisible()) {
        m_banner->hide();
    } else if ((state->selection().count() > 0 || state->chosenFinding()) &&
               !m_workspace->tables()->filterBar()->isAncestorOf(focusWidget())) {
        state->selectLines({});
    } else {
        state->setFilter({});
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (m_exporter->isBusy()) {
        m_banner->showNews("The window closes once the export is written.");
        m_closesAfterExport = true;
        event->ignore();
        return;
    }
    m_workspace->rememberView();
    saveSettings();
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFiles(*event->mimeData()).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_opener->openOldestFirst(localFiles(*event->mimeData()));
}

void MainWindow::connectMessages() {
    const auto showError = [this](const Error& error) { m_banner->showError(errorText(error)); };
    const auto showNews = [this](const QString& text) { m_banner->showNews(text); };
    connect(m_loader, &RunLoader::failed, this, showError);
    connect(m_exporter, &Exporter::failed, this, showError);

    connect(m_workspace->charts(), &ChartPanel::message, this, showNews);
    connect(m_exporter, &Exporter::started, this,
            [showNews](const QString& path) { showNews("Writing " + path + "…"); });
    connect(m_exporter, &Exporter::wrote, this, [this, showNews](const QString& path) {
        if (!QFileInfo(path).isDir()) {
            showNews("Wrote " + path);
            return;
        }
        m_banner->showOffer("Wrote the report to " + path, "Show in Browser", [path] {
            QDesktopServices::openUrl(QUrl::fromLocalFile(path + "/report.html"));
        });
    });
}

void MainWindow::showRuns(bool related) {
    const auto& runs = m_loader->runs();
    m_banner->hide();
    m_workspace->setRuns(runs ? &*runs : nullptr, related);
    QString title;
    if (runs) {
        const auto before = runs->baseline() ? runs->baseline()->run->label() + " → " : "";
        // Qt reads "[*]" in a title as the place of a "modified" mark, unless it is doubled.
        title = toQString(before + runs->current().run->label()).replace("[*]", "[*][*]");
        rememberFiles();
    }
    setWindowTitle(title);
    showPage();
    if (runs && !related) {
        m_workspace->tables()->table()->setFocus();
    }
}

void MainWindow::showPage() {
    if (m_loader->runs()) {
        m_pages->setCurrentWidget(m_workspace);
    } else if (!m_loader->isLoading()) {
        if (m_startPage == nullptr) {
            m_startPage = new StartPage(m_loader, m_opener);
            m_pages->addWidget(m_startPage);
        }
        m_startPage->setRecentFiles(m_settings.recentFiles);
        m_pages->setCurrentWidget(m_startPage);
    }
}

void MainWindow::rememberFiles() {
    constexpr qsizetype mostRecentFiles = 12;

    // Another window may have added to the list.
    auto recent = readSettings(QSettings()).recentFiles;
    const auto& runs = *m_loader->runs();
    for (const auto index : {runs.baselineIndex(), runs.currentIndex()}) {
        const auto& source = runs.all()[index].source;
        const QFileInfo file(fromPath(source.path));
        if (source.canReload() && file.absolutePath() != samplesFolder()) {
            recent.removeAll(file.absoluteFilePath());
            recent.prepend(file.absoluteFilePath());
        }
    }
    m_settings.recentFiles = recent.mid(0, mostRecentFiles);
    saveSettings();
}

void MainWindow::saveSettings() {
    m_settings.layout = m_workspace->windowLayout();
    m_settings.geometry = saveGeometry();
    m_settings.followsFiles = m_loader->followsFiles();
    QSettings store;
    writeSettings(store, m_settings);
}

} // namespace rafter
