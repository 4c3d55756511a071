#include "gpu/recorder/cli/Options.h"
#include "tests/support/TestFiles.h"

#include <QTest>

using namespace rafter;
using namespace rafter::recorder;

namespace {

using Arguments = std::vector<std::string>;

Result<Options> parse(const Arguments& arguments) {
    return parseOptions(arguments);
}

QString refusal(const Arguments& arguments) {
    const auto options = parse(arguments);
    return options ? "accepted" : QString::fromStdString(options.error().cause);
}

} // namespace

class RecorderOptionsTest : public QObject {
    Q_OBJECT

private slots:
    void takesEverySpellingOfAValue() {
        for (auto arguments : {Arguments{"-c", "3"},
                               {"-c=3"},
                               {"-c3"},
                               {"--launch-count=3"},
                               {"-c", "9", "--launch-count", "3"},
                               {"-fc", "3"}}) {
            arguments.insert(arguments.end(), {"-o", "x", "true"});
            QCOMPARE(parse(arguments).value().settings.filter.count, 3U);
        }
        QCOMPARE(
            parse({"-o", "x", "--kernel", "[a,b]", "true"}).value().settings.filter.kernelPattern,
            "[a,b]");
    }

    void leavesTheCommandAsItIs() {
        const Arguments command{"python", "-c=3", "[1,2]", "", "--", "--set=", "--help", "-o"};
        for (auto arguments : {Arguments{"-o", "x"}, {"-o", "x", "--"}}) {
            arguments.insert(arguments.end(), command.begin(), command.end());
            QCOMPARE(parse(arguments).value().command, command);
        }
        QCOMPARE(parse({"-o", "x", "--", "-odd"}).value().command, Arguments{"-odd"});
    }

    void namesTheOptionThatLacksAValue() {
        QCOMPARE(refusal({"-f", "-o"}), "-o needs a value");
        QCOMPARE(refusal({"--output", "", "true"}), "--output needs a value");
        QCOMPARE(refusal({"-o", "x", "--kernel=", "a", "b"}), "--kernel needs a value");
        QCOMPARE(refusal({"-o", "x", "--kernel", "--", "a"}), "--kernel needs a value");
    }

    void readsNothingAfterHelp() {
        QCOMPARE(parse({"-h", "--nonsense", "-o"}).value().action, Options::Action::Help);
    }

    void handsMethodAndBudgetToTheProgram() {
        const auto usual = parse({"-o", "x", "true"}).value().settings;
        QCOMPARE(usual.method, CountingMethod::Auto);
        QVERIFY(!usual.budgetSeconds);

        const auto options = parse({"-o", "x", "--method", "rotate", "--budget", "2.5", "true"});
        const auto folder = test::scratchPath("settings").parent_path();
        QVERIFY(saveSettings(folder, options.value().settings));
        QCOMPARE(loadSettings(folder).value().method, CountingMethod::Rotate);
        QCOMPARE(loadSettings(folder).value().budgetSeconds, 2.5);

        for (const char* budget : {"0", "-1", "nan", "inf", "3s"}) {
            QVERIFY2(refusal({"-o", "x", "--budget", budget, "true"}).contains("above 0"), budget);
        }
        QCOMPARE(refusal({"--method", "guess"}), "--method cannot be guess");
    }
};

QTEST_GUILESS_MAIN(RecorderOptionsTest)
#include "RecorderOptionsTest.moc"
