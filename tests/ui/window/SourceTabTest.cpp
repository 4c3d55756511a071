#include "tests/ui/window/DrivenWindow.h"
#include "ui/details/source/CodeView.h"
#include "ui/details/source/Disassembler.h"

#include <QAbstractButton>
#include <QTextBlock>

using namespace rafter;
using namespace rafter::test;

namespace {

/// Follows the link with this text on the Findings tab.
void followLink(DrivenWindow& driven, const QString& text) {
    auto& page = driven.find<QTextBrowser>("findings");
    for (auto found = page.document()->find(text); !found.isNull();
         found = page.document()->find(text, found)) {
        if (found.charFormat().isAnchor()) {
            emit page.anchorClicked(found.charFormat().anchorHref());
            driven.settle();
            return;
        }
    }
    QFAIL(qPrintable("no link " + text));
}

/// The line that each source in sight is on.
QList<std::uint32_t> linesInSight(const DrivenWindow& driven) {
    QList<std::uint32_t> lines;
    for (const auto* view : driven.window.findChildren<CodeView*>()) {
        if (view->isVisible()) {
            lines << view->currentLine();
        }
    }
    std::ranges::sort(lines);
    return lines;
}

template <typename View>
View& inSight(const DrivenWindow& driven, const QString& name) {
    const auto views = driven.window.findChildren<View*>(name);
    const auto found = std::ranges::find_if(views, &QWidget::isVisible);
    if (found == views.end()) {
        qFatal("No %s is in sight", qPrintable(name));
    }
    return **found;
}

} // namespace

class SourceTabTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { setUpTestApplication(); }
    void init() {
        QSettings().clear();
        qputenv("PATH", scratch("no-programs").toUtf8());
    }

    void eachFindingLeadsToItsLine() {
        DrivenWindow driven({sample("everyday-before.ncu-repz")});
        for (const std::uint32_t line : {12, 36, 51, 67, 73, 83, 98, 109}) {
            driven.state().selectLines({});
            driven.settle();
            followLink(driven, QString("everyday.cu:%1").arg(line));
            QCOMPARE(linesInSight(driven), QList{line});
        }
        QTest::mouseClick(&driven.find<QAbstractButton>("finding2"), Qt::LeftButton);
        driven.settle();
        followLink(driven, "everyday.cu:12");
        QCOMPARE(linesInSight(driven), QList{12U});
    }

    void linksLinesAndInstructionsBothWays() {
        DrivenWindow driven({sample("everyday-before.ncu-repz")});
        driven.click("halve");
        driven.showDetails("Source");
        const auto& lines = inSight<CellView>(driven, "sourceLines");
        auto& instructions = inSight<CellView>(driven, "instructions");
        auto& code = inSight<CodeView>(driven, "sourceText");
        const auto names = DrivenWindow::texts(instructions, "Instruction");
        QCOMPARE(DrivenWindow::texts(lines).front(), "everyday.cu:36");
        QCOMPARE(names.value(instructions.currentIndex().row()), "LDG");

        instructions.setCurrentIndex(
            instructions.model()->index(static_cast<int>(names.indexOf("STG")), 0));
        QCOMPARE(code.currentLine(), 37U);
        QCOMPARE(lines.currentIndex().data().toString(), "everyday.cu:37");
        QTest::keyClick(&code, Qt::Key_Up);
        QCOMPARE(names.value(instructions.currentIndex().row()), "LDG");

        driven.choose("charging", "sampled");
        QVERIFY(DrivenWindow::texts(lines).front() != "everyday.cu:36");
    }

    void showsBeforeAndAfterNextToEachOther() {
        DrivenWindow driven(
            {sample("everyday-before.ncu-repz"), sample("everyday-after.ncu-repz")});
        driven.click("row_sums");
        driven.showDetails("Source");
        QCOMPARE(linesInSight(driven), QList({67U, 67U}));
    }

    void showsPipesAndAccesses() {
        DrivenWindow driven({sample("everyday-before.ncu-repz")});
        driven.click("tone");
        driven.showDetails("Pipes");
        QCOMPARE(DrivenWindow::cell(driven.find<CellView>("pipes"), "Address unit", "Whole launch"),
                 "95.1 %");
        QVERIFY(DrivenWindow::texts(driven.find<CellView>("instructionMix"))
                    .contains("constant loads"));
        driven.showDetails("Memory");
        const auto& accesses = driven.find<CellView>("accesses");
        QCOMPARE(DrivenWindow::texts(accesses),
                 QStringList({"Global loads", "Global stores", "Constant loads"}));
        QCOMPARE(DrivenWindow::cell(accesses, "Global stores", "Passes each"), "16.0");
    }

    void takesOperandsFromTheUsersDisassembler() {
        const CodeProfile build{.architecture = ComputeCapability{9, 0},
                                .code = std::string(32, '\0'),
                                .instructions = std::vector<Instruction>(2)};
        QVERIFY(disassemble(build).error().cause.find("nvdisasm") != std::string::npos);
        const auto install = [](const std::string& script) {
            const auto program = writeScratch("programs/nvdisasm", "#!/bin/sh\n" + script);
            std::filesystem::permissions(program, std::filesystem::perms::owner_all);
            qputenv("PATH", program.parent_path().c_str());
        };
        install("echo \"  /*0010*/   @P0  MOV R1, $2 ;\"; echo '/*9990*/ EXIT ;'");
        QVERIFY(disassemble(build).value() == Disassembly({"", "@P0 MOV R1, SM90"}));
        install("echo 'too old' >&2; exit 1");
        QCOMPARE(disassemble(build).error().cause, "nvdisasm failed: too old");
    }
};

QTEST_MAIN(SourceTabTest)
#include "SourceTabTest.moc"
