#pragma once

#include "model/export/file/RafterFile.h"
#include "model/profile/ProfileBuilder.h"
#include "tests/support/TestFiles.h"
#include "ui/charts/panel/ChartPanel.h"
#include "ui/details/DetailsPanel.h"
#include "ui/look/Text.h"
#include "ui/table/TablePane.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Opener.h"
#include "ui/window/Workspace.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTest>
#include <QTextBrowser>

namespace rafter::test {

inline QString sample(std::string_view name) {
    return fromPath(sampleFile(name));
}

inline QString scratch(std::string_view name) {
    return fromPath(scratchPath(name));
}

/// Writes a .rafter file with one launch for each name and duration.
inline QString writeRun(std::string_view file,
                        const std::vector<std::pair<std::string, double>>& launches) {
    ProfileBuilder builder;
    for (const auto& [name, durationNs] : launches) {
        builder.profile().launches.append(
            {.kernel = builder.kernel(name), .durationNs = durationNs});
    }
    return fromPath(writeScratch(file, toRafterFile(std::move(builder).finish()).value()));
}

/// Keeps the user's own settings out of reach.
inline void setUpTestApplication() {
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratch("settings"));
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    setUpApplication();
}

/// The real window, worked as a person would. Each step waits until the window is idle again.
class DrivenWindow {
public:
    explicit DrivenWindow(const QStringList& paths = {}) {
        window.resize(1366, 740);
        window.show();
        activate();
        open(paths);
    }

    void settle() {
        constexpr int patienceMs = 60'000;
        QVERIFY(QTest::qWaitFor([this] { return window.isIdle(); }, patienceMs));
        for (const auto* view : window.findChildren<CellView*>()) {
            if (view->model()->findChild<QAbstractItemModelTester*>() == nullptr) {
                new QAbstractItemModelTester(view->model(), view->model());
            }
        }
    }

    void activate() {
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
    }

    void open(const QStringList& paths) {
        window.opener()->open(paths);
        settle();
    }

    template <typename Widget>
    Widget& find(const QString& name = {}) const {
        auto* found = window.findChild<Widget*>(name);
        if (found == nullptr) {
            qFatal("There is no %s \"%s\"", Widget::staticMetaObject.className(), qPrintable(name));
        }
        return *found;
    }

    ViewState& state() const { return *window.workspace()->state(); }
    TablePane& tables() const { return *window.workspace()->tables(); }
    KernelTable& table() const { return *tables().table(); }
    ChartPanel& charts() const { return *window.workspace()->charts(); }
    DetailsPanel& details() const { return *window.workspace()->details(); }
    QString findings() const { return find<QTextBrowser>("findings").toPlainText(); }
    QString figures() const { return find<QWidget>("figures").accessibleDescription(); }

    QString banner() const {
        const auto& label = find<QLabel>("banner");
        return label.isVisible() ? label.text() : QString();
    }

    /// Ends the program if there is no such tab, be it in sight or not.
    static int tabOf(const QTabWidget& tabs, const QString& title) {
        for (int index = 0; index < tabs.count(); ++index) {
            if (tabs.tabText(index) == title) {
                return index;
            }
        }
        qFatal("There is no tab \"%s\"", qPrintable(title));
    }

    static int columnOf(const QTableView& view, const QString& title) {
        int column = view.model()->columnCount() - 1;
        while (column >= 0 && view.model()->headerData(column, Qt::Horizontal) != title) {
            --column;
        }
        return column;
    }

    /// From top to bottom; the first column if there is no title.
    static QStringList texts(const QTableView& view, const QString& title = {}) {
        const int column = title.isEmpty() ? 0 : columnOf(view, title);
        QStringList found;
        for (int row = 0; row < view.model()->rowCount() && column >= 0; ++row) {
            found << view.model()->index(row, column).data().toString();
        }
        return found;
    }

    static QString cell(const QTableView& view, const QString& row, const QString& title) {
        return texts(view, title).value(texts(view).indexOf(row));
    }

    QStringList names() const { return texts(table()); }
    QString cell(const QString& row, const QString& title) const {
        return cell(table(), row, title);
    }

    QStringList selectedNames() const {
        QStringList found;
        for (const auto& index : table().selectionModel()->selectedRows()) {
            found << index.data().toString();
        }
        found.sort();
        return found;
    }

    void clickRow(qsizetype row, Qt::KeyboardModifiers modifiers = {}) {
        const auto index = table().model()->index(static_cast<int>(row), 0);
        QVERIFY(index.isValid());
        table().scrollTo(index);
        QTest::mouseClick(table().viewport(), Qt::LeftButton, modifiers,
                          table().visualRect(index).center());
        settle();
    }

    void click(const QString& row, Qt::KeyboardModifiers modifiers = {}) {
        clickRow(names().indexOf(row), modifiers);
    }

    void clickHeading(QTableView& view, const QString& title) {
        const auto* header = view.horizontalHeader();
        const int column = columnOf(view, title);
        QVERIFY(column >= 0);
        view.scrollTo(view.model()->index(0, column));
        QTest::mouseClick(
            header->viewport(), Qt::LeftButton, {},
            {header->sectionViewportPosition(column) + header->sectionSize(column) / 2, 10});
        settle();
    }

    void showTab(QTabWidget& tabs, const QString& title) {
        const int index = tabOf(tabs, title);
        if (!tabs.isTabVisible(index)) {
            qFatal("The tab \"%s\" is hidden", qPrintable(title));
        }
        tabs.setCurrentIndex(index);
        settle();
        QCOMPARE(tabs.currentIndex(), index);
    }

    void showDetails(const QString& title) { showTab(details(), title); }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(window.focusWidget() ? window.focusWidget() : &window, key, modifiers);
        settle();
    }

    void type(const QString& text) {
        QTest::keyClicks(window.focusWidget(), text);
        settle();
    }

    void choose(const QString& box, const QString& value) {
        auto& list = find<QComboBox>(box);
        QVERIFY(list.findData(value) >= 0);
        list.setCurrentIndex(list.findData(value));
        emit list.activated(list.currentIndex());
        settle();
    }

    /// By its text in the menu.
    QAction& action(const QString& text) const {
        for (auto* found : window.findChildren<QAction*>()) {
            if (found->text().remove('&') == text) {
                return *found;
            }
        }
        qFatal("There is no action \"%s\"", qPrintable(text));
    }

    void trigger(const QString& text) {
        QVERIFY2(action(text).isEnabled(), qPrintable(text));
        action(text).trigger();
        settle();
    }

    /// Accepts the open dialog.
    void accept(QDialog& dialog) {
        dialog.accept();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        activate();
        settle();
    }

    void answerFileDialog(const QString& path) {
        auto& dialog = find<QFileDialog>();
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        accept(dialog);
    }

    void compareWith(const QString& path) {
        trigger("Compare With…");
        answerFileDialog(path);
    }

    RunLoader loader;
    MainWindow window{&loader};
};

} // namespace rafter::test
