#include "gpu/recorder/cli/Options.h"
#include "tests/gpu/recorder/RecorderAttempt.h"

#include <QTest>

using namespace rafter;
using namespace rafter::recorder;
using namespace rafter::test;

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

    void refusesWrongUsage_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("message");
        QTest::newRow("nothing") << "" << "name a command";
        QTest::newRow("no output") << "-- true" << "with -o";
        QTest::newRow("unknown option") << "-o x --sett time true" << "no option --sett";
        QTest::newRow("no value") << "-o -- true" << "-o needs a value";
        QTest::newRow("unknown set") << "-o x --set fast true" << "time, quick, memory";
        QTest::newRow("clocks") << "-o x --clock-control base true" << "It takes: none";
        QTest::newRow("count") << "-o x -c 0 true" << "1 or more";
        QTest::newRow("skip") << "-o x -s -1 true" << "0 or more";
        QTest::newRow("regex") << "-o x --kernel [ true" << "not a valid regular expression";
        QTest::newRow("two names") << "-o x --kernel a -k b true" << "only one of";
        QTest::newRow("stream") << "-o x --kernel-id :7::1 true" << "context or stream";
        QTest::newRow("section") << "-o x --section Nvlink true" << "no set covers";
        QTest::newRow("counter") << "-o x --metrics nope true" << "FAKE1 has no counter named nope";
        QTest::newRow("rotated steps") << "-o x --method rotate --step s true" << "takes no --step";
        QTest::newRow("text alone")
            << "-o x --set quick --import-source yes true" << "needs --set source";
        QTest::newRow("size alone") << "-o x --steps 3 true" << "--steps needs --workload";
        QTest::newRow("workload and command") << "-o x --workload unet true" << "neither a command";
        QTest::newRow("folder") << "-o . true" << "not a regular file";
        QTest::newRow("no folder") << "-o absent/x true" << "absent/x.rafter: cannot write it";
    }

    void refusesWrongUsage() {
        QFETCH(QString, line);
        QFETCH(QString, message);
        const auto attempt = invoke(words(line));
        QCOMPARE(attempt.code, 2);
        QVERIFY2(attempt.messages.contains(message), qPrintable(attempt.messages));
    }

    void joinsSections() {
        const auto options = parseOptions(
            words("--section MemoryWorkloadAnalysis --section=SpeedOfLight_RooflineChart -f "
                  "--target-processes all -o x python -c 1"));
        QCOMPARE(options.value().settings.metrics.set, MetricSet::Default);
        QCOMPARE(options->command, words("python -c 1"));
    }

    void listsMetricsAsJson() {
        QCOMPARE(invoke(words("--list-metrics --set quick --format json")).out.simplified(),
                 "{\"schema\": 1, \"chip\": \"FAKE1\", \"set\": \"quick\", \"passes\": 2, "
                 "\"metrics\": [ \"gpu__time_duration.sum\", \"dram__bytes_read.sum\"]}");
    }

    void readsNothingAfterHelp() {
        QCOMPARE(parse({"-h", "--nonsense", "-o"}).value().action, Options::Action::Help);
    }

    void handsMethodAndBudgetToTheProgram() {
        const auto usual = parse({"-o", "x", "true"}).value().settings;
        QCOMPARE(usual.method, CountingMethod::Auto);
        QVERIFY(!usual.budgetSeconds);

        const auto options = parse({"-o", "x", "--method", "rotate", "--budget", "2.5", "true"});
        const auto folder = scratchPath("settings").parent_path();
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
