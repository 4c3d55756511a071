#include "tests/ui/window/DrivenWindow.h"
#include "ui/header/RunNames.h"
#include "ui/look/Labels.h"
#include "ui/window/ManualWindow.h"

#include <QTextBlock>

using namespace rafter;
using namespace rafter::test;

namespace {

void installSettings(std::string_view content) {
    const auto file = QSettings().fileName();
    writeScratch(QDir(scratch("")).relativeFilePath(file).toStdString(), content);
    QSettings().sync();
}

} // namespace

class WindowLayoutTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { setUpTestApplication(); }
    void init() { QSettings().clear(); }

    void shortensComparedNamesOnlyAsFarAsItMust() {
        const QStringList names{"a_training_run_before", "a_training_run_after"};
        const DrivenWindow driven({writeRun(names[0].toStdString() + ".rafter", {{"k", 2000}}),
                                   writeRun(names[1].toStdString() + ".rafter", {{"k", 1000}})});
        const auto& shown = driven.find<QWidget>("runNames");
        QTRY_COMPARE(shown.width(), shown.maximumWidth());
        const auto metrics = shown.fontMetrics();
        const auto cut = fittedNames(names, metrics, metrics.horizontalAdvance(names.join("")));
        QVERIFY2(cut.contains(QRegularExpression("^a_t.*….*before → a_t.*….*after$")),
                 qPrintable(cut));
    }

    void readsSettingsOfVersion1AndResetsThem() {
        installSettings(readFile(dataFile("settings/version-1.conf")));
        {
            DrivenWindow driven({sample("kernels-before.ncu-repz")});
            QCOMPARE(driven.window.theme(), Theme::Dark);
            QCOMPARE(driven.window.recentFiles().back(), "/data/b, c.rafter");
            QVERIFY(!driven.loader.followsFiles());
            QCOMPARE(driven.table().model()->columnCount(), 4);
            QCOMPARE(driven.cell("branchy", "launch__registers_per_thread"), "16 register/thread");
            QCOMPARE(driven.table().columnWidth(0), 310);
            QCOMPARE(driven.charts().currentChart(), "stalls");
            QVERIFY(std::abs(driven.charts().width() - 1366 / 2) < 3);
            QVERIFY(driven.find<QWidget>("details").isHidden());
            driven.trigger("Reset Layout and Columns");
            driven.window.close();
        }
        const DrivenWindow driven({sample("kernels-before.ncu-repz")});
        QCOMPARE(driven.cell("branchy", "Calls"), "1");
        QVERIFY(driven.find<QWidget>("details").isVisible());
        QCOMPARE(driven.window.theme(), Theme::Dark);
    }

    void leavesTheSettingsOfALaterVersion() {
        installSettings("[window]\ntheme=dark\nversion=2\n");
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        QCOMPARE(driven.window.theme(), Theme::System);
        driven.window.close();
        QCOMPARE(QSettings().allKeys(), QStringList({"window/theme", "window/version"}));
    }

    void keepsWhereShortenedNamesDiffer() {
        const QStringList names{"project-of-ours-spleen-kernel-summary",
                                "project-of-ours-tumour-kernel-summary"};
        const QFontMetrics metrics(QApplication::font());
        const int width = metrics.horizontalAdvance(names[0]);
        QVERIFY(elidedApart(names[0], names, metrics, width / 2).contains("spleen"));
        QCOMPARE(fittedNames(names, metrics, width * 3 / 2),
                 "project-of-ours-spleen → project-of-ours-tumour");
    }

    void opensTheManualAtAPlaceAndAtAFinding() {
        ManualWindow manual(nullptr, sample("../../docs"));
        const auto& text = *manual.findChild<QTextBrowser*>();
        manual.showPlace("window.md#keys");
        QCOMPARE(text.cursorForPosition({30, 30}).block().text(), "Keys");
        manual.showFinding("uncoalesced");
        QVERIFY(text.textCursor().selectedText().contains("uncoalesced"));
    }

    void followsTheThemeAndFitsASmallScreen() {
        DrivenWindow driven({sample("unet3d.pt.trace.json.gz"), sample("unet3d.ncu-repz")});
        driven.clickRow(0);
        QCOMPARE(driven.window.size(), QSize(1366, 740));
        const auto& findings = driven.find<QTextBrowser>("findings");
        for (const auto* theme : {"Dark", "Light"}) {
            driven.trigger(theme);
            QCOMPARE(QSettings().value("window/theme").toString(), QString(theme).toLower());
            QTRY_VERIFY(findings.toHtml().contains(colours().muted.name()));
            QCOMPARE(findings.palette().base().color().lightness() < 128, theme == QString("Dark"));
        }
    }

    void reachesEveryPaneByKeyboard() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        const auto* workspace = driven.window.workspace();
        for (const auto* pane : std::initializer_list<const QWidget*>{
                 &driven.find<QWidget>("details"), workspace->charts(), workspace->tables()}) {
            driven.press(Qt::Key_F6);
            QVERIFY(pane->isAncestorOf(driven.window.focusWidget()));
        }
        QList<const QWidget*> reached;
        do {
            driven.press(Qt::Key_Tab);
            reached << driven.window.focusWidget();
        } while (reached.back() != &driven.table() && reached.size() < 100);
        for (const auto* control : workspace->findChildren<QWidget*>()) {
            if (control->isVisible() && control->isEnabled() && !control->focusProxy() &&
                (control->focusPolicy() & Qt::TabFocus) != 0) {
                QVERIFY2(reached.contains(control), control->metaObject()->className());
            }
        }
    }
};

QTEST_MAIN(WindowLayoutTest)
#include "WindowLayoutTest.moc"
