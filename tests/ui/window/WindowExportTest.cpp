#include "tests/ui/window/DrivenWindow.h"
#include "ui/export/RunExportDialog.h"

#include <QCheckBox>
#include <QMessageBox>

using namespace rafter;
using namespace rafter::test;

namespace {

constexpr auto exportProfile = "Profile (.rafter, CSV, JSON, SQLite)…";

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

} // namespace

class WindowExportTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { setUpTestApplication(); }
    void init() { QSettings().clear(); }

    void closesAfterAnExportOnlyIfThatIsWritten() {
        DrivenWindow driven({writeRun("open.rafter", {{"k", 1000}})});
        const auto exportAndClose = [&](const QString& path) {
            driven.trigger(exportProfile);
            auto& dialog = driven.find<RunExportDialog>();
            dialog.findChild<QLineEdit*>("path")->setText(path);
            dialog.accept();
            QVERIFY(!driven.window.close());
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            driven.settle();
        };
        exportAndClose(scratch("open.rafter/no.json"));
        exportTo(driven, exportProfile, scratch("kept.json"));
        QVERIFY(driven.window.isVisible());
        exportAndClose(scratch("last.json"));
        QVERIFY(!driven.window.isVisible());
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
        const auto path = scratch(file.toStdString());
        exportTo(driven, exportProfile, path, anonymize);
        driven.open({path});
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
        exportTo(driven, exportProfile, path, true);
        QVERIFY(driven.banner().contains("precious.rafter: "));
        QCOMPARE(readFile(toPath(path)), before);
    }
};

QTEST_MAIN(WindowExportTest)
#include "WindowExportTest.moc"
