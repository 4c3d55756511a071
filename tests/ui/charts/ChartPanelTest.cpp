#include "ui/charts/panel/ChartPanel.h"

#include "tests/ui/charts/ChartInputs.h"
#include "ui/charts/export/ChartExport.h"
#include "ui/charts/export/PlotCommandLine.h"
#include "ui/charts/panel/ChartView.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QProcess>
#include <QPushButton>
#include <QRegularExpression>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTabBar>
#include <QTest>
#include <QTextDocumentFragment>
#include <QToolTip>
#include <QTreeWidget>
#include <QWheelEvent>

using namespace rafter;
using namespace rafter::test;

class ChartPanelTest : public QObject {
    Q_OBJECT

    std::unique_ptr<ChartPanel> m_panel;

    template <typename Widget>
    Widget& child(const QString& name = {}) {
        return *m_panel->findChild<Widget*>(name);
    }

    bool settles() {
        return QTest::qWaitFor([this] { return !m_panel->isBusy(); }, 60'000);
    }

    bool opens(const ChartInput& input) {
        m_panel->setInput(input);
        return settles();
    }

    QPoint pointOf(const QString& kernel) {
        return child<ChartView>()
            .figure()
            .targetOf(itemNamed(m_panel->chartData(), kernel))
            ->box.center()
            .toPoint();
    }

private slots:
    void init() {
        m_panel = std::make_unique<ChartPanel>();
        m_panel->resize(520, 340);
        m_panel->show();
        QVERIFY(QTest::qWaitForWindowExposed(m_panel.get()));
    }

    void cleanup() { m_panel.reset(); }

    void showsOnlyTheLatestInput() {
        const QSignalSpy drawn(m_panel.get(), &ChartPanel::drawn);
        QVERIFY(!m_panel->exportChartAction()->isEnabled());
        m_panel->setInput(namedInput("unet"));
        auto filtered = namedInput("kernels");
        filtered.entries = selectEntries(*filtered.run, {"fma_chain"}).value();
        QVERIFY(opens(filtered));
        QCOMPARE(drawn.size(), 1);
        QCOMPARE(m_panel->chartData().items.size(), 2U);
        QVERIFY(m_panel->exportChartAction()->isEnabled());
    }

    void everyChartFitsThePanel() {
        QVERIFY(opens(namedInput("series")));
        auto& tabs = child<QTabBar>();
        for (const auto* chart : panelCharts()) {
            if (chart->id() == "ranks") {
                continue;
            }
            m_panel->setCurrentChart(QString::fromStdString(std::string(chart->id())));
            QVERIFY(settles());
            QCOMPARE(m_panel->chartData().id, chart->id());
            QVERIFY(m_panel->minimumSizeHint().width() <= 380 &&
                    m_panel->minimumSizeHint().height() <= 340);
            QVERIFY(tabs.rect().contains(tabs.tabRect(tabs.currentIndex())));
            QVERIFY(child<ChartView>().figure().dataArea().height() > 120);
        }
    }

    void opensATraceOnWhatItCanShow() {
        QVERIFY(opens(namedInput("trace")));
        QCOMPARE(m_panel->currentChart(), "breakdown");
        QVERIFY(opens(namedInput("kernels")));
        QCOMPARE(m_panel->currentChart(), "roofline");
        QVERIFY(opens(namedInput("trace")));
        m_panel->setCurrentChart("stalls");
        QVERIFY(settles());
        const auto& notice = child<QLabel>("chartNotice");
        QVERIFY(notice.isVisible() && notice.text().contains("rafter record"));
    }

    void picksByMouseAndKeyboard() {
        QVERIFY(opens(namedInput("kernels")));
        auto& view = child<ChartView>();
        const QSignalSpy picked(m_panel.get(), &ChartPanel::picked);
        const auto last = [&] { return picked.back().front().value<ChartPick>(); };
        QTest::mouseClick(&view, Qt::LeftButton, Qt::ControlModifier, pointOf("resample"));
        QCOMPARE(last().entries, std::vector{6U});
        QVERIFY(last().extend);
        QTest::keyClick(&view, Qt::Key_Down);
        QVERIFY(QToolTip::text().contains("nvjet"));
        QTest::keyClick(&view, Qt::Key_Space);
        QCOMPARE(last().entries, std::vector{3U});
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.figure().dataArea().topLeft().toPoint());
        QVERIFY(last().entries.empty());
    }

    void aClickPicksARank() {
        m_panel->setCurrentChart("ranks");
        QVERIFY(opens(namedInput("job")));
        std::optional<std::uint32_t> rank;
        connect(m_panel.get(), &ChartPanel::rankPicked, this,
                [&rank](auto picked) { rank = picked; });
        QTest::mouseClick(&child<ChartView>(), Qt::LeftButton, {}, pointOf("Rank 2"));
        QCOMPARE(rank, 2U);
    }

    void followsThePalette() {
        QVERIFY(opens(namedInput("kernels")));
        int shade = 10;
        for (const auto* chart : {"roofline", "stalls"}) {
            m_panel->setCurrentChart(chart);
            QVERIFY(settles());
            auto palette = m_panel->palette();
            palette.setColor(QPalette::Base, QColor(shade += 10, 0, 0));
            m_panel->setPalette(palette);
            QTRY_COMPARE(child<ChartView>().grab().toImage().pixelColor(2, 2),
                         palette.color(QPalette::Base));
        }
    }

    void scrollsToTheSelection() {
        m_panel->setCurrentChart("stalls");
        QVERIFY(opens(namedInput("unet")));
        auto& view = child<ChartView>();
        QVERIFY(!view.figure().targetOf(19));
        m_panel->setSelection(m_panel->chartData().items.at(19).entries);
        QVERIFY(view.figure().targetOf(19));
    }

    void zoomsAndResets() {
        QVERIFY(opens(namedInput("kernels")));
        auto& view = child<ChartView>();
        const QSignalSpy zoomed(m_panel.get(), &ChartPanel::zoomed);
        QTest::keyClick(&view, Qt::Key_Plus);
        const auto near = m_panel->zoom();
        QTest::keyClick(&view, Qt::Key_Right, Qt::ShiftModifier);
        QVERIFY(m_panel->zoom().at(0).left() > near.at(0).left());
        m_panel->setZoom(near);
        QCOMPARE(view.zoom()->left, near.at(0).left());
        QCOMPARE(zoomed.size(), 2);
        m_panel->resetZoomAction()->trigger();
        QVERIFY(!view.zoom() && m_panel->zoom().empty());
        QVERIFY(!m_panel->resetZoomAction()->isEnabled());
    }

    void zoomsByWheelAndResetsByDoubleClick() {
        QVERIFY(opens(namedInput("kernels")));
        auto& view = child<ChartView>();
        auto* plot = &view.figure().widget();
        const auto at = view.figure().dataArea().center();
        QWheelEvent notch(at, at, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(plot, &notch);
        QVERIFY(view.zoom());
        QTest::mouseDClick(plot, Qt::LeftButton, {}, at.toPoint());
        QVERIFY(!view.zoom());
    }

    void keepsTheZoomUntilTheKernelsChange() {
        auto input = namedInput("kernels");
        QVERIFY(opens(input));
        auto& view = child<ChartView>();
        QTest::keyClick(&view, Qt::Key_Plus);
        QVERIFY(opens(input) && view.zoom());
        input.entries.pop_back();
        QVERIFY(opens(input) && !view.zoom());
    }

    void aTooltipHoldsTheWholeCaption() {
        QVERIFY(opens(namedInput("kernels")));
        auto& view = child<ChartView>();
        for (const auto* chart : {"roofline", "stalls"}) {
            m_panel->setCurrentChart(chart);
            QVERIFY(settles());
            const QPoint point(20, view.height() - 10);
            QHelpEvent rest(QEvent::ToolTip, point, view.mapToGlobal(point));
            QApplication::sendEvent(view.childAt(point), &rest);
            const auto shown = QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
            const auto caption = captionOf(m_panel->chartData()).simplified();
            QVERIFY(!caption.isEmpty() && shown.simplified().endsWith(caption));
        }
    }

    void aHiddenChartWithNoRoomPrintsNoWarning() {
        QTest::failOnWarning(QRegularExpression("QPainter"));
        m_panel->hide();
        auto& view = child<ChartView>();
        view.setFixedSize(0, 0);
        QVERIFY(opens(namedInput("kernels")));
        // QCustomPlot paints its buffers from a timer, even while it is hidden.
        QCoreApplication::processEvents();
        QVERIFY(!view.figure().widget().size().isEmpty());
    }

    void tooltipsStayText() {
        const QString text = "gemm<float> <b>&amp;\nTime: 1 µs";
        QCOMPARE(QTextDocumentFragment::fromHtml(tooltipHtml(text)).toPlainText().simplified(),
                 text.simplified());
    }

    void controlsSetTheOptions() {
        QVERIFY(opens(namedInput("kernels")));
        for (auto* button : m_panel->findChildren<QAbstractButton*>()) {
            if (button->isVisible() && button->text() == "L2") {
                QTest::mouseClick(button, Qt::LeftButton);
            }
        }
        QVERIFY(settles());
        QCOMPARE(m_panel->chartData().title, "L2 roofline");
        m_panel->setCurrentChart("scatter");
        auto& axis = child<QComboBox>("scatterY");
        axis.lineEdit()->selectAll();
        QTest::keyClicks(&axis, "Time\r");
        QCOMPARE(m_panel->options().scatterY, "duration_ns");

        const QSignalSpy said(m_panel.get(), &ChartPanel::message);
        axis.lineEdit()->selectAll();
        QTest::keyClicks(&axis, "nonsense\r");
        QCOMPARE(axis.currentText(), "Time");
        QCOMPARE(said.size(), 1);
    }

    void aStandInHasItsOwnOptions() {
        QVERIFY(opens(namedInput("summary")));
        QStringList shown;
        for (const auto* button : m_panel->findChildren<QAbstractButton*>()) {
            shown << (button->isVisible() ? button->text() : QString());
        }
        QVERIFY(shown.contains("Peaks…") && !shown.contains("DRAM"));
    }

    void takesCustomPeaks() {
        QVERIFY(opens(namedInput("kernels")));
        m_panel->customPeaksAction()->trigger();
        auto& dialog = child<QDialog>("peaksDialog");
        child<QLineEdit>("bandwidth").setText("fast");
        dialog.accept();
        QVERIFY(dialog.isVisible() && child<QLabel>("notice").text().contains("fast"));
        child<QLineEdit>("bandwidth").setText("2000");
        child<QLineEdit>("ceilings").setText(sampleFile("kernels-before.ncu-repz").c_str());
        dialog.accept();
        QTRY_COMPARE_WITH_TIMEOUT(m_panel->options().peaks.dramBytesPerS, 2e12, 60'000);
        QVERIFY(m_panel->options().peaks.ceilings[Metric::PeakFp32]);
    }

    void keepsTheCeilingsOfTheCommandLineUntilReset() {
        ChartOptions options;
        options.peaks.ceilings.set(Metric::PeakFp32, 5e13);
        m_panel->setOptions(options);
        m_panel->customPeaksAction()->trigger();
        child<QDialog>().accept();
        QCOMPARE(m_panel->options().peaks.ceilings[Metric::PeakFp32], 5e13);
        QTRY_VERIFY(!m_panel->findChild<QDialog*>());
        m_panel->customPeaksAction()->trigger();
        child<QDialogButtonBox>().button(QDialogButtonBox::Reset)->click();
        child<QDialog>().accept();
        QVERIFY(!m_panel->options().peaks.ceilings[Metric::PeakFp32]);
    }

    void exportsAndAsksBeforeReplacing() {
        QVERIFY(opens(namedInput("kernels")));
        const auto file = writeScratch("panel.png", "earlier");
        m_panel->exportChartAction()->trigger();
        child<QLineEdit>("path").setText(file.c_str());
        child<QSpinBox>("width").setValue(900);
        child<QDialog>().accept();
        QTRY_VERIFY(m_panel->findChild<QMessageBox*>());
        QCOMPARE(readFile(file), "earlier");
        child<QMessageBox>().button(QMessageBox::Yes)->click();
        QTRY_COMPARE(QImage(file.c_str()).size(), QSize(900, 1000));
        QTRY_VERIFY(!m_panel->findChild<QDialog*>());
        m_panel->copyChartAction()->trigger();
        QTRY_COMPARE(QApplication::clipboard()->image().size(), QSize(900, 1000));
    }

    void theCopiedCommandMakesTheSamePicture() {
        const auto before = sampleFile("kernels-before.ncu-repz");
        const auto after = sampleFile("kernels-after.ncu-repz");
        m_panel->setOrigin({.sources = {{before}, {after}}});
        QVERIFY(opens(namedInput("compared")));
        QTest::keyClick(&child<ChartView>(), Qt::Key_Plus);
        m_panel->exportChartAction()->trigger();
        auto& items = child<QTreeWidget>("items");
        QTRY_VERIFY(items.topLevelItemCount() > 0);
        child<QLineEdit>("title").setText("-Tom's <b>title</b> $HOME");
        child<QPlainTextEdit>("caption").clear();
        child<QLineEdit>("run0").clear();
        items.topLevelItem(0)->setText(0, "[a=b, c]");
        items.topLevelItem(1)->setCheckState(1, Qt::Unchecked);
        items.topLevelItem(2)->setCheckState(2, Qt::Unchecked);
        child<QComboBox>("preset").setCurrentIndex(2);
        const auto file = scratchPath("it's a figure.svg");
        child<QLineEdit>("path").setText(file.c_str());
        QTRY_VERIFY(!child<QLabel>("preview").pixmap().isNull());
        child<QPushButton>("copyCommand").click();
        child<QDialog>().accept();
        QTRY_VERIFY(!m_panel->findChild<QDialog*>());
        const auto written = readFile(file);
        QVERIFY(written.find("title&lt;/b&gt; $HOME") != std::string::npos);
        QVERIFY(written.find("kernels-before") == std::string::npos &&
                written.find("Roofs from") == std::string::npos);

        std::filesystem::remove(file);
        const auto folder = QCoreApplication::applicationDirPath() + "/../../bin";
        QCOMPARE(QProcess::execute(
                     "sh", {"-c", "PATH=\"$0\"; " + QApplication::clipboard()->text(), folder}),
                 0);
        QVERIFY(readFile(file) == written);
    }

    void exportsAllNumbers() {
        QVERIFY(opens(namedInput("trace")));
        m_panel->exportAllAction()->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(m_panel->findChild<QDialog*>(), 60'000);
        child<QLineEdit>("path").setText(scratchPath("all").c_str());
        child<QComboBox>("format").setCurrentIndex(static_cast<int>(ChartFormat::Csv));
        child<QDialog>().accept();
        QTRY_VERIFY(!m_panel->findChild<QDialog*>());
        QVERIFY(readFile(scratchPath("all/breakdown.csv")).find("matmul") != std::string::npos);
        QVERIFY(!exists(scratchPath("all/roofline.csv")));
    }
};

QTEST_MAIN(ChartPanelTest)
#include "ChartPanelTest.moc"
