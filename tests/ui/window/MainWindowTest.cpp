#include "tests/ui/window/DrivenWindow.h"
#include "ui/charts/panel/ChartPanel.h"
#include "ui/export/RunExportDialog.h"
#include "ui/header/RunNames.h"
#include "ui/record/RecordDialog.h"
#include "ui/work/Samples.h"

#include <QCheckBox>
#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QSignalSpy>

using namespace rafter;
using namespace rafter::test;

namespace {

void exportTo(DrivenWindow& driven, const QString& action, const QString& path,
              bool anonymize = false) {
    driven.trigger(action);
    auto& dialog = driven.find<RunExportDialog>();
    dialog.findChild<QLineEdit*>("path")->setText(path);
    dialog.findChild<QCheckBox*>("anonymize")->setChecked(anonymize);
    if (QFileInfo::exists(path)) {
        dialog.accept();
        driven.find<QMessageBox>().button(QMessageBox::Yes)->click();
        driven.settle();
    } else {
        driven.accept(dialog);
    }
}

void installSettings(std::string_view content) {
    const auto file = QSettings().fileName();
    writeScratch(QDir(scratch("")).relativeFilePath(file).toStdString(), content);
    QSettings().sync();
}

} // namespace

class MainWindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { setUpTestApplication(); }
    void init() { QSettings().clear(); }

    void opensFromTheStartPageAndRemembersTheFile() {
        DrivenWindow driven;
        auto& recent = driven.find<CellView>("Recent files");
        QVERIFY(recent.isVisible());
        driven.press(Qt::Key_O, Qt::ControlModifier);
        driven.answerFileDialog(writeRun("first.rafter", {{"k", 1000}}));
        QCOMPARE(driven.names(), QStringList{"k"});
        driven.press(Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(DrivenWindow::texts(recent), QStringList{"first.rafter"});
        QTest::mouseClick(recent.viewport(), Qt::LeftButton, {}, {30, 8});
        driven.settle();
        QVERIFY(driven.table().isVisible());
    }

    void offersSamplesAloneAndTogether() {
        for (const auto* name : {"workload-x-tuned.rafter", "workload-x-naive.rafter",
                                 "net.ncu-repz", "net.pt.trace.json.gz", "y-naive.rafter"}) {
            writeScratch(std::string("samples/") + name, "");
        }
        const auto samples = samplesIn(scratch("samples"));
        QStringList lines;
        for (const auto& found : samples) {
            lines << found.title + ", " + found.kind;
        }
        QCOMPARE(lines, QStringList({"net, Nsight Compute report", "net, PyTorch trace",
                                     "net, Trace with counters", "y-naive, Rafter recording",
                                     "workload-x-naive, Rafter recording",
                                     "workload-x-tuned, Rafter recording",
                                     "workload-x: naive against tuned, Comparison"}));
        QCOMPARE(samples.back().runs.baseline->source.path.filename(), "workload-x-naive.rafter");
    }

    void aFailedOrCancelledLoadLeavesTheProfile() {
        DrivenWindow driven({writeRun("open.rafter", {{"k", 1000}})});
        driven.click("k");
        driven.open({fromPath(writeScratch("<b>empty.csv", ""))});
        QVERIFY(driven.banner().contains("<b>empty.csv: "));
        QCOMPARE(driven.selectedNames(), QStringList{"k"});

        const QSignalSpy opened(&driven.loader, &RunLoader::opened);
        driven.window.opener()->open({sample("unet3d.ncu-repz")});
        QVERIFY(driven.loader.isLoading());
        QTest::keyClick(&driven.table(), Qt::Key_Escape);
        QVERIFY(!driven.loader.isLoading());
        // The next load runs after the cancelled one has ended.
        driven.press(Qt::Key_F5);
        QCOMPARE(opened.size(), 1);
        QCOMPARE(driven.selectedNames(), QStringList{"k"});
    }

    void readsTheOpenFileAnotherWayAfterAFailedLoad() {
        DrivenWindow driven({writeRun("open.rafter", {{"k", 1000}})});
        driven.open({scratch("absent.csv")});
        driven.trigger("Decimal Comma");
        QCOMPARE(driven.banner(), "");
        QCOMPARE(driven.loader.runs()->current.source.reading.decimalMark, DecimalMark::Comma);
    }

    void labelsNamesakesByTheirFolders() {
        DrivenWindow driven({writeRun("old/run.rafter", {{"k", 2000}})});
        driven.trigger("Compare With…");
        driven.answerFileDialog(writeRun("new/run.rafter", {{"k", 1000}}));
        QCOMPARE(driven.window.windowTitle(), "old/run → new/run");
        driven.trigger("Swap Runs");
        QCOMPARE(driven.window.windowTitle(), "new/run → old/run");
    }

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

    void closingWithAHalfTypedFilterEmptiesTheViews() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.press(Qt::Key_F, Qt::ControlModifier);
        driven.type("(");
        driven.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(!driven.window.workspace()->charts()->exportChartAction()->isEnabled());
    }

    void keepsCustomPeaksUntilAnUnrelatedFileOpens() {
        DrivenWindow driven;
        auto& charts = *driven.window.workspace()->charts();
        charts.setOptions({.peaks = {2e12}});
        driven.open({writeRun("one.rafter", {{"k", 1000}})});
        driven.press(Qt::Key_F5);
        QCOMPARE(charts.options().peaks.dramBytesPerS, 2e12);
        driven.open({writeRun("another.rafter", {{"k", 1000}})});
        QVERIFY(!charts.options().peaks.dramBytesPerS);
    }

    void closesAfterAnExportOnlyIfThatIsWritten() {
        DrivenWindow driven({writeRun("open.rafter", {{"k", 1000}})});
        const auto exportAndClose = [&](const QString& path) {
            driven.trigger("Profile (.rafter, CSV, JSON, SQLite)…");
            auto& dialog = driven.find<RunExportDialog>();
            dialog.findChild<QLineEdit*>("path")->setText(path);
            dialog.accept();
            QVERIFY(!driven.window.close());
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            driven.settle();
        };
        exportAndClose(scratch("open.rafter/no.json"));
        exportTo(driven, "Profile (.rafter, CSV, JSON, SQLite)…", scratch("kept.json"));
        QVERIFY(driven.window.isVisible());
        exportAndClose(scratch("last.json"));
        QVERIFY(!driven.window.isVisible());
    }

    void reloadsAChangedFileKeepingTheSelection() {
        DrivenWindow driven({writeRun("live.rafter", {{"a", 3000}, {"b", 2000}})});
        driven.click("b");
        writeRun("live.rafter", {{"new", 9000}, {"b", 8000}, {"a", 1000}});
        QTRY_COMPARE_WITH_TIMEOUT(driven.names(), QStringList({"new", "b", "a"}), 60'000);
        QCOMPARE(driven.selectedNames(), QStringList{"b"});
    }

    void opensDroppedFiles() {
        DrivenWindow driven;
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(writeRun("dropped.rafter", {{"k", 1000}}))});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(&driven.window, &enter);
        QDropEvent drop({9, 9}, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(&driven.window, &drop);
        driven.settle();
        QCOMPARE(driven.names(), QStringList{"k"});
        QCOMPARE(drop.dropAction(), Qt::CopyAction);
    }

    void addsCountersToATrace() {
        DrivenWindow driven({sample("unet3d.pt.trace.json.gz")});
        QCOMPARE(DrivenWindow::columnOf(driven.table(), "Bound"), -1);
        driven.trigger("Add Counters…");
        driven.answerFileDialog(sample("unet3d.ncu-repz"));
        QVERIFY(driven.figures().startsWith("4.63 ms kernel time\n625 launches"));
        QVERIFY(driven.figures().contains("% has counters"));
        QVERIFY(DrivenWindow::texts(driven.table(), "Bound").value(0, "–") != "–");
    }

    void opensWhatWasRecorded() {
        DrivenWindow driven;
        driven.trigger("Record…");
        auto& dialog = driven.find<RecordDialog>();
        QVERIFY(dialog.isVisible());
        const auto first = writeRun("take-1.rafter", {{"k", 4e5}});
        emit dialog.recorded(first);
        driven.settle();
        QCOMPARE(driven.cell("k", "Time"), "400 µs");
        emit dialog.recordedAgain(first, writeRun("take-2.rafter", {{"k", 1e5}}));
        driven.settle();
        QCOMPARE(driven.cell("k", "Change"), "−75.0 %");
    }

    void opensItsOwnExportAgain_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<bool>("anonymize");
        QTest::newRow("summary CSV") << "sent.csv" << false;
        QTest::newRow("anonymized profile") << "sent.rafter" << true;
    }

    void opensItsOwnExportAgain() {
        QFETCH(const QString, file);
        QFETCH(const bool, anonymize);
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.press(Qt::Key_F, Qt::ControlModifier);
        driven.type("gather|voxel");
        exportTo(driven, "Profile (.rafter, CSV, JSON, SQLite)…", scratch(file.toStdString()),
                 anonymize);
        driven.open({scratch(file.toStdString())});
        QCOMPARE(DrivenWindow::texts(driven.table(), "Time"), QStringList({"117 µs", "49.9 µs"}));
        QCOMPARE(driven.names().contains("gather_rows"), !anonymize);
    }

    void exportsTheChartFromWithinATextBox() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        driven.press(Qt::Key_F, Qt::ControlModifier);
        driven.press(Qt::Key_E, Qt::ControlModifier);
        auto& dialog = driven.find<QDialog>("chartExportDialog");
        dialog.findChild<QLineEdit*>("path")->setText(scratch("roofline.png"));
        dialog.accept();
        QTRY_VERIFY_WITH_TIMEOUT(driven.banner().contains("roofline.png"), 60'000);
        QCOMPARE(QImage(scratch("roofline.png")).size(), QSize(1600, 1000));
    }

    void exportsAReport() {
        DrivenWindow driven({sample("kernels-before.ncu-repz")});
        exportTo(driven, "Report…", scratch("report"));
        QVERIFY(driven.banner().startsWith("Wrote the report"));
        QVERIFY(toQString(readFile(scratchPath("report/report.html"))).contains("resample_kernel"));
        QVERIFY(!QImage(scratch("report/plots/sm_occupancy.png")).isNull());
    }

    void neverWritesOverTheOpenFile() {
        const auto path = writeRun("precious.rafter", {{"secret", 1000}});
        const auto before = readFile(toPath(path));
        DrivenWindow driven({path});
        exportTo(driven, "Profile (.rafter, CSV, JSON, SQLite)…", path, true);
        QVERIFY(driven.banner().contains("precious.rafter: "));
        QCOMPARE(readFile(toPath(path)), before);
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
            QCOMPARE(driven.window.workspace()->charts()->currentChart(), "stalls");
            QVERIFY(std::abs(driven.window.workspace()->charts()->width() - 1366 / 2) < 3);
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

QTEST_MAIN(MainWindowTest)
#include "MainWindowTest.moc"
