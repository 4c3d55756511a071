#include "ui/window/Menus.h"

#include "ui/charts/kinds/Charts.h"
#include "ui/charts/panel/ChartPanel.h"
#include "ui/details/DetailsPanel.h"
#include "ui/export/Exporter.h"
#include "ui/header/RunHeader.h"
#include "ui/look/Text.h"
#include "ui/table/FilterBar.h"
#include "ui/table/TablePane.h"
#include "ui/window/AboutDialog.h"
#include "ui/window/ActionMaker.h"
#include "ui/window/MainWindow.h"
#include "ui/window/ManualWindow.h"
#include "ui/window/Opener.h"
#include "ui/window/RunsDialog.h"
#include "ui/window/Workspace.h"
#include "ui/work/Samples.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QLabel>
#include <QMenuBar>
#include <QShortcut>
#include <QTextEdit>
#include <QUndoStack>

namespace rafter {
namespace {

QKeySequence keys(const char* text) {
    return QKeySequence::fromString(text);
}

/// A submenu whose entries are made each time that it opens.
QMenu* addLiveMenu(QMenu* parent, const QString& title, const std::function<void(QMenu*)>& fill) {
    auto* menu = parent->addMenu(title);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        fill(menu);
    });
    return menu;
}

void addWithKeys(QMenu* menu, QAction* action, const char* shortcut) {
    action->setShortcut(keys(shortcut));
    menu->addAction(action);
}

/// Whether `key` copies or selects text in `focused`, rather than rows.
bool actsOnText(const QKeyEvent& key, const QObject* focused) {
    const auto* page = qobject_cast<const QTextEdit*>(focused);
    const auto* label = qobject_cast<const QLabel*>(focused);
    if (key.matches(QKeySequence::Copy)) {
        return (page && page->textCursor().hasSelection()) || (label && label->hasSelectedText());
    }
    return key.matches(QKeySequence::SelectAll) && (page || label);
}

class Menus : public ActionMaker {
public:
    explicit Menus(MainWindow& window) : ActionMaker(&window), m_window(window) {
        addFileMenu();
        addEditMenu();
        addViewMenu();
        addRunMenu();
        auto* help = topMenu("&Help");
        add(help, "&Manual", QKeySequence::HelpContents, [this] {
            m_window.manual()->showPlace(m_isOpen() ? m_workspace.manualPlace() : "window.md");
        });
        add(help, "&About Rafter", {}, [this] { showAbout(&m_window); });
        m_workspace.header()->addButton(m_export);
        new QShortcut(Qt::Key_Escape, &window, &window, &MainWindow::escape);
        connect(&m_loader, &RunLoader::loadingChanged, this, &Menus::refresh);
        connect(&m_loader, &RunLoader::closed, this, &Menus::refresh);
        connect(&m_workspace, &Workspace::changed, this, &Menus::refresh);
        connect(&m_opener, &Opener::canRecordAgainChanged, this, &Menus::refresh);
        connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* now) {
            if (m_window.isAncestorOf(now)) {
                now->installEventFilter(this);
            }
        });
        refresh();
    }

    /// Settles whether the focused widget or the menus get a key. Left to Qt, read-only text would
    /// never get Ctrl+C, and a text box would keep Ctrl+E for "end of line".
    bool eventFilter(QObject* focused, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride) {
            return false;
        }
        const auto& key = *static_cast<QKeyEvent*>(event);
        if (actsOnText(key, focused)) {
            event->accept();
            return true;
        }
        return m_charts.exportChartAction()->shortcut() == key.keyCombination() ||
               (m_filterBar.isAncestorOf(m_window.focusWidget()) &&
                (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo)));
    }

private:
    CellView* tableInUse() const {
        auto* focused = qobject_cast<CellView*>(m_window.focusWidget());
        return focused != nullptr ? focused : m_tables.shownTable();
    }

    QMenu* topMenu(const QString& title) {
        auto* menu = m_window.menuBar()->addMenu(title);
        connect(menu, &QMenu::aboutToShow, this, &Menus::refresh);
        return menu;
    }

    void addFileMenu() {
        auto* menu = topMenu("&File");
        add(menu, "&Open…", QKeySequence::Open, [this] { m_opener.chooseFiles(); });
        add(menu, "Open &Folder…", keys("Ctrl+Shift+O"), [this] { m_opener.chooseFolder(); });
        auto* recent = addLiveMenu(menu, "Open &Recent", [this](QMenu* list) {
            for (const auto& path : m_window.recentFiles()) {
                list->addAction(plainMenuText(path), [this, path] { m_opener.open({path}); });
            }
            list->addSeparator();
            list->addAction("&Clear", &m_window, &MainWindow::clearRecentFiles);
        });
        enableWhen(recent->menuAction(), [this] { return !m_window.recentFiles().isEmpty(); });
        addLiveMenu(menu, "&Samples", [this](QMenu* list) {
            for (const auto& sample : samplesIn(samplesFolder())) {
                list->addAction(plainMenuText(sample.title) + '\t' + sample.kind,
                                [this, sample] { m_loader.open(sample.runs); });
            }
        });
        menu->addSeparator();
        add(
            menu, "&Add Counters…", {}, [this] { m_opener.addCounters(); },
            [this] { return m_isOpen() && m_loader.runs()->current().source.canReload(); });
        add(
            menu, "Re&move Counters", {}, [this] { m_opener.setCounters({}); },
            [this] {
                return m_isOpen() && !m_loader.runs()->current().source.countersPath.empty() &&
                       m_loader.runs()->current().source.canReload();
            });
        add(
            menu, "Re&load", keys("F5"), [this] { m_loader.reload(); },
            [this] { return m_loader.canReload(); });
        addTick(
            menu, "Reload &When the File Changes", {},
            [this] { m_loader.setFollowsFiles(!m_loader.followsFiles()); },
            [this] { return m_loader.followsFiles(); });
        addReadingMenu(menu->addMenu("Reading &Text Files"));
        menu->addSeparator();
        addExportMenu(menu->addMenu("&Export"));
        menu->addSeparator();
        add(menu, "&Close", keys("Ctrl+W"), [this] { m_loader.close(); }, m_isOpen);
        add(menu, "&Quit", keys("Ctrl+Q"), [this] { m_window.close(); });
    }

    void addReadingMenu(QMenu* menu) {
        const auto& reading = m_opener.reading();
        addTick(
            menu, "&Repair Dropped Units", {},
            [&] { m_opener.setReading(!reading.repairUnits, reading.decimalMark); },
            [&reading] { return reading.repairUnits; });
        menu->addSeparator();
        auto* group = new QActionGroup(menu);
        for (const auto& choice : {std::pair("&Detect the Decimal Mark", DecimalMark::Detect),
                                   {"Decimal &Point", DecimalMark::Point},
                                   {"Decimal &Comma", DecimalMark::Comma}}) {
            const auto mark = choice.second;
            group->addAction(addTick(
                menu, choice.first, {},
                [this, &reading, mark] { m_opener.setReading(reading.repairUnits, mark); },
                [&reading, mark] { return reading.decimalMark == mark; }));
        }
    }

    void addExportMenu(QMenu* menu) {
        auto* exporter = m_window.exporter();
        m_export = menu->menuAction();
        enableWhen(m_export, m_isOpen);
        add(
            menu, "&Report…", keys("Ctrl+Shift+E"), [exporter] { exporter->exportReport(); },
            m_isOpen);
        add(
            menu, "&Profile (.rafter, CSV, JSON, SQLite)…", QKeySequence::Save,
            [exporter] { exporter->exportProfile(); }, m_isOpen);
        add(menu, "&Table as CSV…", {}, [exporter] { exporter->exportTable(); }, m_hasRows);
        menu->addSeparator();
        addWithKeys(menu, m_charts.exportChartAction(), "Ctrl+E");
        menu->addActions({m_charts.exportDataAction(), m_charts.exportAllAction()});
    }

    void addEditMenu() {
        auto* menu = topMenu("&Edit");
        addWithKeys(menu, m_state.history()->createUndoAction(this, "&Undo"), "Ctrl+Z");
        addWithKeys(menu, m_state.history()->createRedoAction(this, "&Redo"), "Ctrl+Shift+Z");
        menu->addSeparator();
        const auto copy = [this](CopyFormat format) { tableInUse()->copyRows(format); };
        const QList copies{
            add(
                menu, "&Copy Rows", QKeySequence::Copy, [copy] { copy(CopyFormat::Tsv); },
                m_isOpen),
            add(
                menu, "Copy Rows as &Markdown", keys("Ctrl+Shift+C"),
                [copy] { copy(CopyFormat::Markdown); }, m_isOpen),
            add(
                menu, "Copy &ncu Command", {},
                [this] { QApplication::clipboard()->setText(m_details.ncuCommand()); },
                [this] { return !m_details.ncuCommand().isEmpty(); })};
        addWithKeys(menu, m_charts.copyChartAction(), "Ctrl+Alt+C");
        menu->addSeparator();
        add(
            menu, "Select &All", QKeySequence::SelectAll, [this] { tableInUse()->selectAll(); },
            m_hasRows);
        menu->addSeparator();
        add(
            menu, "&Filter Kernels", QKeySequence::Find,
            [this] {
                m_tables.showKernels();
                m_filterBar.focusText();
            },
            m_isOpen);
        menu->addAction(m_tables.showOnlyAction());
        addWithKeys(menu, m_tables.hideAction(), "Ctrl+H");
        auto* clear = add(
            menu, "C&lear Filters", {}, [this] { m_state.setFilter({}); },
            [this] { return m_state.choices().filter != Filter{}; });
        add(
            menu, "&Search Metrics", keys("Ctrl+Shift+F"),
            [this] {
                m_workspace.showPane(&WindowLayout::showsDetails);
                m_details.searchMetrics();
            },
            [this] { return m_table.selectionModel()->hasSelection(); });
        m_table.setContextMenuPolicy(Qt::ActionsContextMenu);
        m_table.addActions(copies + QList{m_tables.showOnlyAction(), m_tables.hideAction(), clear});
    }

    void addViewMenu() {
        auto* menu = topMenu("&View");
        auto* grouping = menu->addMenu("&Group By");
        auto* exclusive = new QActionGroup(grouping);
        for (const auto& way : groupings()) {
            const auto by = way.by;
            const int digit = static_cast<int>(by) + 1;
            exclusive->addAction(addTick(
                grouping, toQString(way.label),
                digit > 9 ? QKeySequence() : QKeySequence(QString("Ctrl+%1").arg(digit)),
                [this, by] {
                    m_tables.showKernels();
                    m_state.setGroupBy(by);
                },
                [this, by] { return m_state.choices().by == by; },
                [this, by] { return m_isOpen() && m_state.canGroupBy(by); }));
        }
        auto* sorting = addLiveMenu(menu, "&Sort By", [this](QMenu* list) {
            for (int column = 0; column < std::ssize(m_table.columns()); ++column) {
                list->addAction(plainMenuText(m_table.columns()[column].title), [this, column] {
                    m_tables.showKernels();
                    m_table.sortBy(column);
                });
            }
        });
        enableWhen(sorting->menuAction(), m_hasRows);
        addWithKeys(menu, m_tables.columnsAction(), "Ctrl+K");
        menu->addSeparator();
        auto* charts = addLiveMenu(menu, "C&hart", [this](QMenu* list) {
            for (const auto* chart : panelCharts()) {
                list->addAction(toQString(chart->title()), [this, chart] {
                    m_workspace.showPane(&WindowLayout::showsCharts);
                    m_charts.setCurrentChart(toQString(chart->id()));
                });
            }
        });
        enableWhen(charts->menuAction(), m_isOpen);
        menu->addAction(m_charts.customPeaksAction());
        addWithKeys(menu, m_charts.resetZoomAction(), "Ctrl+0");
        menu->addSeparator();
        addLayoutActions(menu);
    }

    void addLayoutActions(QMenu* menu) {
        const auto addPane = [&](const QString& text, const char* shortcut,
                                 bool WindowLayout::* shown) {
            const auto toggle = [this, shown] {
                auto layout = m_workspace.windowLayout();
                layout.*shown = !(layout.*shown);
                m_workspace.setWindowLayout(layout);
            };
            addTick(menu, text, keys(shortcut), toggle,
                    [this, shown] { return m_workspace.windowLayout().*shown; });
        };
        addPane("Show T&imeline", "F7", &WindowLayout::showsTimeline);
        addPane("Show &Details", "F8", &WindowLayout::showsDetails);
        addPane("Show Ch&arts", "F9", &WindowLayout::showsCharts);
        add(menu, "&Next Pane", keys("F6"), [this] { m_workspace.focusNextPane(); }, m_isOpen);
        auto* themes = menu->addMenu("&Theme");
        auto* group = new QActionGroup(themes);
        for (const auto& choice : {std::pair("As the &Desktop", Theme::System),
                                   {"&Light", Theme::Light},
                                   {"Dar&k", Theme::Dark}}) {
            const auto theme = choice.second;
            group->addAction(addTick(
                themes, choice.first, {}, [this, theme] { m_window.setTheme(theme); },
                [this, theme] { return m_window.theme() == theme; }));
        }
        add(menu, "&Reset Layout and Columns", {}, [this] { m_workspace.setWindowLayout({}); });
    }

    void addRunMenu() {
        auto* menu = topMenu("&Run");
        const auto addToHeader = [this](QAction* action, const QString& text, const QString& tip) {
            action->setIconText(text);
            action->setStatusTip(tip);
            m_workspace.header()->addButton(action);
        };
        const auto comparing = [this] {
            return m_isOpen() && m_loader.runs()->baseline() != nullptr;
        };
        addToHeader(add(menu, "&Record…", keys("Ctrl+R"), [this] { m_opener.record(); }), "Record",
                    "Profile a program or a built-in workload");
        addToHeader(add(
                        menu, "Record &Again", keys("Ctrl+Shift+R"),
                        [this] { m_opener.recordAgain(); },
                        [this] { return m_opener.canRecordAgain(); }),
                    "Record Again", "Repeat the last recording, and compare the two");
        menu->addSeparator();
        addToHeader(add(
                        menu, "&Compare With…", keys("Ctrl+D"), [this] { m_opener.compareWith(); },
                        m_isOpen),
                    "Compare", "Add later runs, to compare with the baseline");
        addToHeader(
            add(
                menu, "R&uns…", keys("Ctrl+U"),
                [this] { (new RunsDialog(&m_loader, &m_opener, &m_window))->show(); }, comparing),
            "Runs", "Choose the baseline and the run on show; add, remove, reorder and label runs");
        add(menu, "&Swap Runs", {}, [this] { m_opener.swapRuns(); }, comparing);
        add(menu, "&End Comparison", {}, [this] { m_opener.endComparison(); }, comparing);
        menu->addActions(
            {m_tables.pairSuggestedAction(), m_tables.pairAction(), m_tables.unpairAction()});
    }

    MainWindow& m_window;
    RunLoader& m_loader = *m_window.loader();
    Opener& m_opener = *m_window.opener();
    Workspace& m_workspace = *m_window.workspace();
    ViewState& m_state = *m_workspace.state();
    TablePane& m_tables = *m_workspace.tables();
    KernelTable& m_table = *m_tables.table();
    FilterBar& m_filterBar = *m_tables.filterBar();
    ChartPanel& m_charts = *m_workspace.charts();
    DetailsPanel& m_details = *m_workspace.details();
    Condition m_isOpen = [this] { return m_loader.runs().has_value(); };
    Condition m_hasRows = [this] { return m_table.rows() != nullptr; };
    QAction* m_export = nullptr;
};

} // namespace

void addMenus(MainWindow& window) {
    new Menus(window);
}

} // namespace rafter
