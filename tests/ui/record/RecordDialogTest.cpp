#include "ui/record/RecordDialog.h"

#include "tests/support/TestFiles.h"
#include "ui/record/OutputLog.h"
#include "ui/record/ShellWords.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QProcess>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QSignalSpy>
#include <QSpinBox>
#include <QStyleFactory>
#include <QTabWidget>
#include <QTemporaryDir>
#include <QTest>

#include <memory>

using namespace rafter;

namespace {

QString fakeRecorder() {
    return QString::fromStdString(test::dataFile("../ui/record/fake-recorder").lexically_normal());
}

QStringList linesOf(const QString& path) {
    return QString::fromStdString(test::readFile(path.toStdString())).chopped(1).split('\n');
}

/// The words that a real shell makes of `line`.
QStringList wordsFromShell(const QString& line) {
    QProcess shell;
    shell.start("sh", {"-c", "printf '%s\\0' " + line});
    shell.waitForFinished();
    return QString::fromUtf8(shell.readAllStandardOutput()).chopped(1).split(QChar(0));
}

} // namespace

class RecordDialogTest : public QObject {
    Q_OBJECT

    template <typename Widget>
    Widget& widget(const char* name = nullptr) const {
        return *m_dialog->findChild<Widget*>(name);
    }

    void type(const char* field, const QString& text) const {
        widget<QLineEdit>(field).selectAll();
        widget<QLineEdit>(field).insert(text);
    }

    void click(const char* button) const {
        QTest::mouseClick(&widget<QPushButton>(button), Qt::LeftButton);
    }

    void chooseCommand(const QString& command) const {
        widget<QTabWidget>("targets").setCurrentIndex(0);
        type("command", command);
    }

    QString textOf(const char* name) const { return widget<QPlainTextEdit>(name).toPlainText(); }
    QString status() const { return widget<QLabel>("status").text(); }
    QString path(const QString& name) const { return m_folder->filePath(name); }

    void open(const QString& recorder) {
        m_dialog = std::make_unique<RecordDialog>(recorder, nullptr);
        m_recorded = std::make_unique<QSignalSpy>(m_dialog.get(), &RecordDialog::recorded);
        m_dialog->show();
    }

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<RecordDialog> m_dialog;
    std::unique_ptr<QSignalSpy> m_recorded;

private slots:
    void init() {
        m_folder = std::make_unique<QTemporaryDir>();
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path("settings"));
        QDir::setCurrent(m_folder->path());
        open(fakeRecorder());
        QCOMPARE(
            widget<QTabWidget>("targets").tabText(widget<QTabWidget>("targets").currentIndex()),
            "Your &program");
        widget<QTabWidget>("targets").setCurrentIndex(1);
    }

    void cleanup() { m_dialog.reset(); }

    // moc misreads a raw string that holds quotes, and drops the test functions around it.
    void splitsAndQuotesAsAShellDoes_data() {
        QTest::addColumn<QString>("line");
        QTest::newRow("plain") << "python  train.py --lr=1e-3 ";
        QTest::newRow("quotes") << "a 'b c' \"d e\"f '' \"it's\" '\"'";
        QTest::newRow("backslashes") << "a\\ b \\$c \"d\\\"e\" \"f\\g\" 'h\\'";
        QTest::newRow("quoted symbols") << "'$HOME' 'a|b' \"*\" '`x`' 'x;y' '#z' '{a,b}'";
        QTest::newRow("home") << "~/run ~ a~b '~'";
        QTest::newRow("beyond ASCII") << "größe 'new\nline'";
    }

    void splitsAndQuotesAsAShellDoes() {
        QFETCH(QString, line);
        const auto words = splitShellWords(line);
        QVERIFY(words.has_value());
        QCOMPARE(*words, wordsFromShell(line));
        QCOMPARE(wordsFromShell(joinShellWords(*words)), *words);
    }

    void recordsAWorkload() {
        widget<QComboBox>("workload").setCurrentText("voxelize");
        widget<QComboBox>("variant").setCurrentText("tuned");
        widget<QSpinBox>("grid").setValue(64);
        widget<QComboBox>("set").setCurrentIndex(widget<QComboBox>("set").findData("roofline"));
        const auto output = path("voxelize-tuned.rafter");
        const auto arguments =
            "-o " + output + " --set roofline --workload voxelize --variant tuned --grid 64";
        click("copy");
        QCOMPARE(QApplication::clipboard()->text(), "rafter record " + arguments);

        click("record");
        QVERIFY(m_recorded->wait());
        QCOMPARE(m_recorded->front().front().toString(), output);
        QCOMPARE(linesOf(output).mid(2).join(' '), "--progress lines " + arguments);
        QVERIFY(!m_dialog->isVisible());
        QCOMPARE(widget<QLineEdit>("outputPath").text(), path("voxelize-tuned-2.rafter"));
    }

    void theCommandLineDoesWhatTheDialogDoes() {
        QVERIFY(QDir().mkdir("my work"));
        chooseCommand("python \"it's here.py\" --tag '$x'");
        type("folder", path("my work"));
        type("environment", "PROBE='a=b c'");
        type("kernel", "gemm|soft max");
        type("stepRange", "train step");
        widget<QSpinBox>("launchSkip").setValue(5);
        widget<QSpinBox>("launchCount").setValue(2000);
        widget<QCheckBox>("flushCaches").click();
        widget<QCheckBox>("waitForStart").click();
        const auto line = textOf("commandLine");
        click("record");
        QVERIFY(m_recorded->wait());

        const auto output = path("it's here.rafter");
        const auto seen = linesOf(output);
        QCOMPARE(seen.join('/'),
                 path("my work") + "/a=b c/--progress/lines/-o/" + output +
                     "/--cache-control/all/--kernel/gemm|soft max/--launch-skip/5/--launch-count/"
                     "2000/--step/train step/--profile-from-start/off/--/python/it's here.py/"
                     "--tag/$x");
        QVERIFY(QFile::remove(output));
        const auto rafter = "rafter() { shift; " + quoteShellWord(fakeRecorder()) +
                            " --progress lines \"$@\" >/dev/null 2>&1; }; ";
        QCOMPARE(QProcess::execute("bash", {"-c", rafter + line}), 0);
        QCOMPARE(linesOf(output), seen);
    }

    void saysAtOnceWhetherTheMachineHasAGpu() {
        const auto& state = widget<QLabel>("hostState");
        QTRY_COMPARE(state.text(), "This machine cannot record: no NVIDIA driver was found");
        type("host", "gpu-server");
        emit widget<QLineEdit>("host").editingFinished();
        QTRY_COMPARE(state.text(), "gpu-server has a GPU.");
    }

    void leavesARemoteLineToTheRemoteShell() {
        type("host", "gpu-server");
        chooseCommand("python ~/train.py $RATE");
        type("folder", "~/my work");
        widget<QComboBox>("method").setCurrentText("sample");
        widget<QCheckBox>("flushCaches").setChecked(true);
        widget<QSpinBox>("budget").setValue(5);
        click("record");
        QVERIFY(m_recorded->wait());
        QCOMPARE(linesOf(path("train.rafter")).mid(6).join('|'),
                 "--host|gpu-server|--method|sample|--budget|5|--|sh|-c|"
                 "cd -- './my work' && exec env python ~/train.py $RATE");
    }

    void aNewStyleDoesNotShowStop() {
        QApplication::setStyle(QStyleFactory::create("Windows"));
        QVERIFY(!widget<QPushButton>("stop").isVisible());
        QVERIFY(widget<QPushButton>("record").isVisible());
    }

    void showsPassCounts() {
        auto& sets = widget<QComboBox>("set");
        QTRY_COMPARE(sets.itemText(sets.findData("full")), "full (21 passes on GH100)");
        QCOMPARE(sets.currentText(), "default (21 passes on GH100)");
        QCOMPARE(sets.itemText(sets.findData("time")), "time (no counters)");
        QCOMPARE(sets.itemText(sets.findData("quick")), "quick (1 pass on GH100)");
        QCOMPARE(sets.itemText(sets.findData("memory")), "memory");
    }

    void explainsBadInput_data() {
        QTest::addColumn<QByteArray>("field");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("says");
        const auto row = [](const char* field, const char* text, const char* says) {
            QTest::newRow(says) << QByteArray(field) << text << says;
        };
        row("command", "A=1", "Enter the command");
        row("command", "run | tee log", "needs a shell");
        row("command", "run $NO_SUCH_VARIABLE", "variable that is not set");
        row("command", "run 'oops", "quote is not closed");
        row("environment", "A=1 B", "B is not NAME=value");
        row("folder", "/no/such", "no folder /no/such");
        row("outputPath", "/no/such/run.rafter", "Cannot save in /no/such");
        row("outputPath", " ", "Enter a file");
    }

    void explainsBadInput() {
        QFETCH(QByteArray, field);
        QFETCH(QString, text);
        QFETCH(QString, says);
        chooseCommand("run");
        QVERIFY(widget<QPushButton>("record").isEnabled());
        type(field, text);
        QVERIFY(!widget<QPushButton>("record").isEnabled());
        QVERIFY2(status().contains(says), qPrintable(status()));
    }

    void refusesASizeBetweenSteps() {
        widget<QSpinBox>("width").setValue(36);
        QCOMPARE(status(), "Width must be a multiple of 8.");
    }

    void stopKeepsWhatWasRecorded() {
        chooseCommand("endless");
        click("record");
        QTRY_VERIFY(textOf("log").contains("waiting"));
        QTRY_COMPARE(status(), "Reading counters");
        QCOMPARE(widget<QProgressBar>().text(), "25%");
        QVERIFY(textOf("log").contains("<b>hello</b>"));
        QVERIFY(textOf("log").contains("unfinished line"));
        QVERIFY(!textOf("log").contains("rafter-progress"));
        QVERIFY(!m_dialog->canRecordAgain());
        click("stop");
        QVERIFY(m_recorded->wait());
        QVERIFY(QFile::exists(path("endless.rafter")));
    }

    void closingStopsAndASecondStopKills() {
        chooseCommand("stubborn");
        click("record");
        QTRY_VERIFY(textOf("log").contains("waiting"));
        m_dialog->close();
        QVERIFY(m_dialog->isVisible());
        click("stop");
        QTRY_COMPARE(status(), "Stopped. Nothing was saved.");
        QVERIFY(m_recorded->isEmpty());
    }

    void aCrashOpensThePartAndKeepsTheOutput() {
        chooseCommand("crash");
        click("record");
        QVERIFY(m_recorded->wait());
        QVERIFY(m_dialog->isVisible());
        QVERIFY(status().contains("exit code 3"));
    }

    void aFailureDoesNotOpenTheFileThatWasThere() {
        std::filesystem::copy_file(fakeRecorder().toStdString(), path("old.rafter").toStdString());
        chooseCommand("no-gpu");
        type("outputPath", "old");
        const auto answer = [this](QMessageBox::StandardButton button) {
            click("record");
            widget<QMessageBox>().button(button)->click();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        };
        answer(QMessageBox::No);
        QVERIFY(!widget<QPushButton>("stop").isVisible());
        answer(QMessageBox::Yes);
        QTRY_COMPARE(status(), "Recording failed: no NVIDIA driver. Nothing was saved.");
        QVERIFY(textOf("log").contains("no NVIDIA driver"));
        QVERIFY(m_recorded->isEmpty());
        QVERIFY(!m_dialog->canRecordAgain());
    }

    void namesAMissingRecorder() {
        open(path("rafter-record"));
        chooseCommand("run");
        click("record");
        QTRY_VERIFY(status().startsWith("Cannot start " + path("rafter-record")));
        QVERIFY(widget<QPushButton>("record").isVisible());
    }

    void recordsAgainIntoANewFile() {
        QSignalSpy again(m_dialog.get(), &RecordDialog::recordedAgain);
        chooseCommand("train");
        click("record");
        QVERIFY(m_recorded->wait());
        type("command", "something else");
        for (const auto& [earlier, later] :
             {std::pair{"train", "train-2"}, {"train-2", "train-3"}}) {
            QVERIFY(m_dialog->canRecordAgain());
            m_dialog->recordAgain();
            QVERIFY(again.wait());
            QCOMPARE(again.back(),
                     (QVariantList{path(earlier) + ".rafter", path(later) + ".rafter"}));
        }
        QCOMPARE(linesOf(path("train-3.rafter")).back(), "train");
        QCOMPARE(m_recorded->size(), 1);
    }

    void offersToRecordAgainAfterAFailure() {
        chooseCommand("train");
        click("record");
        QVERIFY(m_recorded->wait());
        QList<bool> offered;
        connect(m_dialog.get(), &RecordDialog::runningChanged, this,
                [&] { offered << m_dialog->canRecordAgain(); });
        m_dialog->show();
        chooseCommand("no-gpu");
        click("record");
        QTRY_COMPARE(offered, QList({false, true}));
    }

    void remembersTheCommandButNoVariables() {
        chooseCommand("TOKEN=secret train 'a b'");
        type("environment", "KEY=secret");
        click("record");
        QVERIFY(m_recorded->wait());
        open(fakeRecorder());
        QCOMPARE(textOf("commandLine"),
                 "rafter record -o " + path("train-2.rafter") + " -- train 'a b'");
    }

    void remembersAVariableByItsName() {
        chooseCommand("KEY=a\\ secret train --search \"$PATH\"");
        click("record");
        QVERIFY(m_recorded->wait());
        open(fakeRecorder());
        QCOMPARE(widget<QLineEdit>("command").text(), "train --search \"$PATH\"");
    }

    void theLogRewritesLinesAsATerminalDoes() {
        OutputLog log;
        log.addText("\x1b[32mstart\x1b[0m\r\n10%\r");
        log.addText("20%\r30");
        log.addText("%\nend");
        QCOMPARE(log.toPlainText(), "start\n30%\nend");
    }
};

QTEST_MAIN(RecordDialogTest)
#include "RecordDialogTest.moc"
