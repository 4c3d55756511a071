#include "tests/support/ProfileDigest.h"

#include <QTest>

using namespace rafter;

/// One small file for each way in which real ones differ from a clean export.
class TextQuirksTest : public QObject {
    Q_OBJECT

private slots:
    void reads_data();
    void reads();
    void refusesByCause_data();
    void refusesByCause();
    void letsTheUserChooseTheDecimalMark();
    void makesOnlyTheRangesThatALaunchIsIn();
};

namespace {

/// A backtick in `file` stands for a double quote.
void row(const char* name, std::string_view file, const char* expected) {
    QTest::newRow(name) << QByteArray::fromStdString(std::string(file)).replace('`', '"')
                        << expected;
}

void addColumns() {
    QTest::addColumn<QByteArray>("file");
    QTest::addColumn<QString>("expected");
}

std::string utf16(std::string_view ascii, bool littleEndian) {
    std::string wide = littleEndian ? "\xFF\xFE" : "\xFE\xFF";
    for (const char c : ascii) {
        wide += littleEndian ? std::string{c, '\0'} : std::string{'\0', c};
    }
    return wide;
}

const std::string kernels = "Time (%),Total Time (ns),Instances,Name\n";
const std::string details = "`ID`,`Kernel Name`,`Metric Name`,`Metric Unit`,`Metric Value`\n";
const std::string raw = "`ID`,`Kernel Name`,`gpu__time_duration.sum`,`sm__cycles_active.avg`\n";
const std::string ruled = " Time (%)  Total Time (ns)  Instances  Name\n"
                          " --------  ---------------  ---------  ----\n";
const std::string ruledKernel = ruled + "    100.0            2,500          2  k\n";
const std::string kernelLine = "  k (8, 1, 1)x(32, 1, 1), Context 1, Stream 7, Device 0, CC 8.6\n";

std::string duration(std::string_view unit, std::string_view value) {
    return details + fmt::format("`0`,`k`,`Duration`,`{}`,`{}`\n", unit, value);
}

void addEncodings() {
    const auto plain = kernels + "100.0,2500,2,k\n";
    row("UTF-8 mark", "\xEF\xBB\xBF" + plain, "k x2 2500");
    row("UTF-16LE with a stray byte", utf16(plain, true) + "\n", "k x2 2500");
    row("UTF-16BE", utf16(plain, false), "k x2 2500");
    row("UTF-16 without a mark", utf16(plain, true).substr(2), "k x2 2500");
    row("Windows-1252", "Total Time (\xB5s),Instances,Name\n2.5,2,caf\xE9\n", "café x2 2500");
    row("CRLF", "Total Time (ns),Instances,Name\r\n2500,2,k\r\n", "k x2 2500");
    row("bare CR", "Total Time (ns),Instances,Name\r2500,2,k\r", "k x2 2500");
    row("colour codes", kernels + "\x1B[32m100.0,2500,2,k\x1B[0m\n", "k x2 2500");
    row("no-break spaces", kernels + "100.0,2500,2,void\u00A0k()\n", "void k() x2 2500");
}

void addSpreadsheetsAndNoise() {
    row("semicolons", "Time (%);Total Time (us);Instances;Name\n100,0;2,5;2;k\n", "k x2 2500");
    row("tabs, reordered, other case",
        "NAME\tnote\tinstances\ttotal time (ns)\nk(int, int)\t\t2\t2500\n", "k(int, int) x2 2500");
    row("title and empty rows", "My run,,,\n,,,\n" + kernels + ",,,\n100.0,2500,2,k\n",
        "k x2 2500");
    row("row of totals", kernels + "100.0,2500,2,k\n100.0,2500,2,Total\n",
        "k x2 2500 !skipped_rows");
    row("no count column", "Total Time (ns),Name\n2500,k\n", "k x? 2500");
    row("no total column", "Instances,Avg (ns),Name\n2,1250.0,k\n", "k x2 2500");
    row("unquoted commas in a last name", kernels + "100.0,2500,2,k<1, 2>(int, int)\n",
        "k<1, 2>(int, int) x2 2500");
    row("shifted cells", kernels + "60.0,2500,2,k\n40,0,1000,1,j\n", "k x2 2500 !skipped_rows");
    row("no last line end", kernels + "100.0,2500,2,k(int)", "k(int) x2 2500");
    row("cut inside quotes", kernels + "60.0,2500,2,k\n40.0,1000,1,`j<1, ", "k x2 2500 !truncated");
    row("cut inside a number", "Name,Instances,Total Time (ns)\nk,2,2500\nj,1,10",
        "j x1 ?; k x2 2500 !truncated");
    row("word for a number", kernels + "100.0,#VALUE!,2,k\n", "k x2 ? !unreadable_values");
    row("log around the table",
        "==PROF== Connected\n# note\nepoch 1, loss 0.5\n" + duration("us", "2.50") +
            "Traceback (most recent call last):\n  File `a.py`, line 1, in <module>\n",
        "k x1 2500");
    row("program output glued to the header",
        "done`ID`,`Process ID`,`Process Name`,`Kernel Name`,`Metric Name`,`Metric Unit`,`Metric "
        "Value`\n`0`,`1`,`a`,`k`,`Duration`,`ns`,`2500`\n",
        "k x1 2500");
    row("Markdown", "| Total Time (ns) | Instances | Name |\n|---|---|---|\n| 2500 | 2 | k |\n",
        "k x2 2500");
    row("in a source comment", "int main();\n// " + kernels + "// 100.0,2500,2,k\n", "k x2 2500");
    row("behind a rank", " 3: " + kernels + " 3: 100.0,2500,2,k\n", "k x2 2500");
    row("behind time stamps",
        "2025-01-31T12:00:00.1Z " + kernels + "2025-01-31T12:00:00.2Z 100.0,2500,2,k\n",
        "k x2 2500");
    row("in a notebook",
        "{`text`: [\n  `Total Time (ns),Instances,Name\\n`,\n  `2500,2,k\\n`\n]}\n", "k x2 2500");
    row("commented-out row", kernels + "# 50.0,99,1,j\n100.0,2500,2,k\n", "k x2 2500");
}

void addNumbers() {
    row("English groups", duration("ns", "2,030,694"), "k x1 2030694");
    row("German groups", duration("ns", "2.030.694"), "k x1 2030694");
    row("French groups", duration("us", "2\u202F030,69"), "k x1 2030690");
    row("Indian groups", duration("ns", "52,15,959"), "k x1 5215959");
    row("exponent", duration("ns", "2.5E+03"), "k x1 2500");
    row("count of instances", duration("us", "35.48 {10}"), "k x1 35480");
    for (const auto* gap : {"n/a", "nan", "(!) n/a", "no data", "None", ""}) {
        row(fmt::format("missing as '{}'", gap).c_str(), duration("us", gap), "k x1 ?");
    }
    row("settled by a decimal comma",
        duration("ns", "1.600") + "`0`,`k`,`L2 Hit Rate`,`%`,`37,25`\n", "k x1 1600");
    row("settled by a decimal point",
        duration("us", "1.600") + "`0`,`k`,`L2 Hit Rate`,`%`,`37.25`\n", "k x1 1600");
    row("German raw page", raw + "``,``,`ns`,`cycle`\n`0`,`k`,`1.600`,`12.500000`\n", "k x1 1600");
    row("not settled", duration("us", "1.600"), "k x1 1600 !ambiguous_numbers");
    row("no unit", raw + "`0`,`k`,`2500`,`1`\n", "k x1 2500 !assumed_units");
    row("unit changes between launches",
        duration("usecond", "2.50") + "`1`,`k`,`Duration`,`ms`,`1.50`\n", "k x2 1502500");
    row("unit in each cell",
        "Time\tTotal Time\tInstances\tName\n99.5%\t1.234 s\t2\tk\n0.5%\t6.2 \u03BCs\t1\tj\n",
        "j x1 6200; k x2 1234000000");
}

void addNcu() {
    row("old raw page",
        "`ID`,`Kernel Name`,`Kernel Time`,`gpu__time_duration.sum`\n``,``,``,`nsecond`\n"
        "`0`,`k`,`2021-Mar-01 10:00:00`,`2500`\n",
        "k x1 2500");
    row("two kernels of one function",
        details + "`0`,`f<1>()`,`Duration`,`ns`,`10`\n`1`,`f<2>()`,`Duration`,`ns`,`20`\n",
        "f<1>() x1 10; f<2>() x1 20");
    row("retyped headings",
        "Kernel Name,Gpu Time Duration.Sum [ns],Sm Foo.Avg,Process ID\nk,10,1,1\n",
        "k x1 10 !unknown_columns");
    row("no duration", details + "`0`,`k`,`L2 Hit Rate`,`%`,`37.25`\n", "k x1 ?");
    row("another table in between",
        duration("ns", "10") + "`GPU ID`,`GPU Name`,`NUMA ID`\n`0`,`H100`,`0`\n", "k x1 10");
    row("two logs in one file", duration("ns", "10") + duration("ns", "20"),
        "k x2 30 !several_runs");
    row("summary by kernel, CSV",
        "`Process ID`,`Kernel Name`,`Invocations`,`Metric Name`,`Metric "
        "Unit`,`Minimum`,`Maximum`,`Average`\n"
        "`1`,`k`,`100`,`Duration`,`us`,`1.00`,`4.00`,`2.50`\n",
        "k x100 250000");
    row("summary by kernel, text",
        "  k (8, 1, 1)x(32, 1, 1), Device 0, CC 8.6, Invocations 100\n"
        "    Section: GPU Speed Of Light Throughput\n"
        "    ----------- ----------- ------- ------- -------\n"
        "    Metric Name Metric Unit Minimum Maximum Average\n"
        "    ----------- ----------- ------- ------- -------\n"
        "    Duration             us    1.00    4.00    2.50\n"
        "    ----------- ----------- ------- ------- -------\n",
        "k x100 250000");
    row("window export, a row for each launch",
        "ID,Function Name,Demangled Name,gpu__time_duration.sum [ms]\n0,k,k(int),2.78\n",
        "k(int) x1 2780000");
    row("old text with a date",
        "  k(int), 2021-Mar-01 10:00:00, Context 1, Stream 7\n    Section: GPU Speed Of Light\n"
        "    -------- ------- -----\n    Duration msecond  9,97\n    -------- ------- -----\n",
        "k(int) x1 9970000");
    row("raw page as text",
        kernelLine +
            "  Metric Name            Metric Unit Metric Value\n"
            "  ---------------------- ----------- ------------\n  gpu__time_duration.sum      "
            "    us         2.50\n",
        "k x1 2500");
    row("text with its blanks squeezed",
        kernelLine + " Section: GPU\n ----------------------- ---- -----\n"
                     " Duration us 2.50\n ----------------------- ---- -----\n",
        "k x1 2500");
    row("French groups after grep", kernelLine + "    Duration   ns   23 111 929,56\n",
        "k x1 23111929.56");
    row("text after grep",
        kernelLine + "    Duration   us   2.50\n" + kernelLine + "    Duration   us   1.50\n",
        "k x2 4000");
}

const std::string metricRule = "    -------------- ----------- ------------\n";

std::string metricTable(std::string_view durationUs) {
    return metricRule + "    Metric Name    Metric Unit Metric Value\n" + metricRule +
           "    Elapsed Cycles       cycle          100\n" +
           fmt::format("    Duration                us         {}\n", durationUs) + metricRule;
}

std::string section(std::string_view durationUs) {
    return "    Section: GPU Speed Of Light Throughput\n" + metricTable(durationUs);
}

void addNcuExcerpts() {
    const auto first = kernelLine + section("1.00");
    const auto* withUnnamed = "(unnamed) x1 2000; k x1 1000 !unnamed_kernel";
    row("a section repeats", first + "After tiling:\n" + section("2.00"), withUnnamed);
    row("a table repeats", first + metricTable("2.00"), withUnnamed);
    row("a duration repeats", kernelLine + "Duration us 1.00\nDuration us 2.00\n", withUnnamed);
    row("another section has the duration too", first + "    Section: Mine\n" + metricTable("1.00"),
        "k x1 1000");
    row("a table alone", metricTable("2.00"), "(unnamed) x1 2000 !unnamed_kernel");
    row("no context", first + "  j (8, 1, 1)x(32, 1, 1)\n" + section("2.00"),
        "j x1 2000; k x1 1000");
    row("the program prints sizes", "launching (8, 1, 1)x(32, 1, 1)\n" + first, "k x1 1000");
    row("no stream", "  range (0, 0, 0)x(0, 0, 0), Context 1, Stream n/a\n" + section("2.00"),
        "range x1 2000");
    const std::string name(60, 'j');
    row("wrapped by a terminal",
        ("  " + name + kernelLine.substr(3)).insert(80, "\n") + section("2.00"),
        (name + " x1 2000").c_str());
    row("remark after a value", kernelLine + section("2.00  <-- slow"), "k x1 2000");
    row("metrics in Markdown",
        kernelLine + "| Metric Name | Metric Unit | Metric Value |\n|---|---|---|\n| Duration | us "
                     "| 2.00 |\n",
        "k x1 2000");
    row("cut in a closing rule", first.substr(0, first.size() - 20), "k x1 1000 !truncated");
    row("closing rule with no line end", first.substr(0, first.size() - 1), "k x1 1000");
    row("cut in advice", first + "    OPT   Use more\n          thre", "k x1 1000 !truncated");
    row("advice with no line end", first + "    OPT   Use more\n          threads.", "k x1 1000");
}

void addPastesAndResaves() {
    for (const std::string prefix : {"[2025-01-31 12:00:00] ", "2025-01-31 12:00:00,123 - INFO - ",
                                     "12:00:00 train [INFO] ", "[   12.345678] ", " * ", "\t"}) {
        auto text = prefix + ruledKernel;
        for (auto end = text.find('\n'); end + 1 < text.size(); end = text.find('\n', end + 1)) {
            text.insert(end + 1, prefix);
        }
        row(fmt::format("behind '{}'", prefix).c_str(), text, "k x2 2500");
    }
    row("numbers after the table", ruledKernel + "\nResults\n10 20 30 done\n", "k x2 2500");
    row("a user's title", "** OpenMP version **\n" + ruledKernel, "k x2 2500");
    row("a user's title like nsys's", "OpenACC Kernel Statistics\n" + ruledKernel, "k x2 2500");
    row("the window's decimal comma", "Time\tTotal Time\tInstances\tName\n100.0%\t1,234 ms\t2\tk\n",
        "k x2 1234000 !ambiguous_numbers");
    const std::string border = "+-----------------+------+\n";
    const auto box =
        border + "| Total Time (ns) | Name |\n" + border + "|            2500 | k    |\n";
    row("box that closes", box + border, "k x? 2500");
    row("box that never closes", box, "k x? 2500 !truncated");
    const std::string shares =
        "kernel_name,gpu_time_duration_ns,time_share_pct\nk,2000,66.66666666666667\nj,1000,33";
    row("cut in the last share", shares, "j x? 1000; k x? 2000 !truncated");
    row("last share with no line end", shares + ".3333333333333", "j x? 1000; k x? 2000");
    row("in one column", "`Total Time (ns),Instances,Name`\r\n`2500,2,``k(int, int)```\r\n",
        "k(int, int) x2 2500");
    row("in the first of three columns",
        "Total Time (ns),Instances,Name;;\n`2500,2,``k(int, int)```;;\n10,1,j;;\n",
        "j x1 10; k(int, int) x2 2500");
    row("zeros for an end", kernels + "60.0,2500,2,k\n40.0,10" + std::string(999, '\0'),
        "k x2 2500 !truncated");
    const std::string summary = "==1== Profiling result:\nTime(%) Time Calls Avg Min Max Name\n";
    row("kernel named like a call", summary + "100.0% 2.5us 1 2.5us 2.5us 2.5us cudaAdd\n",
        "cudaAdd x1 2500");
    row("gaps of mixed widths", summary + "100.0% 2.5us    1 2.5us 2.5us 2.5us k(int, int)\n",
        "k(int, int) x1 2500");
    row("nvprof behind a tab",
        "\tTime(%) Time Calls Avg Min Max Name\n\t100.0% 2.5us 1 2.5us 2.5us 2.5us k\n",
        "k x1 2500");
    row("nvprof trace reordered",
        "Name,Stream,Static SMem,Grid X,Duration,Start\n,,B,,us,ms\nk,7,0,8,2.5,1.5\n",
        "k x1 2500");
}

void addNsysAndNvprof() {
    row("unit in the title",
        "CUDA Kernel Statistics (microseconds)\nTime(%)  Total Time  Instances  Name\n"
        "-------  ----------  ---------  ----\n  100.0          25          2  k\n",
        "k x2 25000");
    row("names cut alike",
        ruled + "     60.0               30          2  k…\n     40.0               20          1  "
                "k…\n",
        "k… x2 30; k… x1 20");
    row("bar in a boxed name",
        "| Total Time (ns) | Instances | Name         |\n|            2500 |         2 | "
        "operator||() |\n",
        "operator||() x2 2500");
    row("prose after the table", ruledKernel + "As we can see, it is 2 times faster\n",
        "k x2 2500");
    row("two runs", ruledKernel + ruledKernel, "k x4 5000 !several_runs");
    row("one capture printed twice",
        "Processing [a.sqlite] with [cuda_gpu_kern_sum.py]...\n" + ruledKernel +
            "Processing [a.sqlite] with [cuda_gpu_kern_sum.py:base]...\n" + ruledKernel,
        "k x2 2500");
    const std::string trace = "Start (ns),Duration (ns),CorrId,GrdX,Strm,Name\n10,1000,1,8,7,k\n";
    row("summary and trace count once", ruledKernel + trace + "2000,1500,2,8,7,k\n", "k x2 2500");
    row("summary beside part of a trace", ruledKernel + trace, "k x2 2500");
    row("sizes out of alignment",
        "Time (%) Total Time (ns) Instances GridXYZ BlockXYZ Name\n100.0 2500 2 8 1 1 32 1 1 "
        "k(int, int)\n",
        "k(int, int) x2 2500");
    row("range before the name", kernels + "60.0,30,2,forward/k\n40.0,20,1,k\n", "k x3 50");
    row("kernels, copies and calls together",
        "Total Time (ns),Instances,Category,Operation\n30,2,CUDA_KERNEL,k\n"
        "20,1,MEMORY_OPER,[CUDA memset]\n10,2,CUDA_API,cudaLaunchKernel\n",
        "k x2 30");
    row("MPI is no kernel",
        "[3/4] Executing 'mpi_event_sum' stats report\n" + kernels +
            "100.0,9,1,MPI_Init\n"
            "[4/4] Executing 'cuda_gpu_kern_sum' stats report\n" +
            ruledKernel,
        "k x2 2500");
    row("JSON row that lacks a member",
        "[{`Name`: `j`, `Total Time (ns)`: 5},\n{`Name`: `k`, `Total Time (ns)`: 9, `Instances`: "
        "2}]",
        "j x? 5; k x2 9");
    row("nvprof CSV reordered",
        "Name,Calls,Max,Avg,Time,Type\n,,us,us,us,\nk,2,1.5,1.25,2.5,GPU activities\n",
        "k x2 2500");
    row("calls and no kernels", "Total Time (ns),Num Calls,Name\n40000,4,cudaLaunchKernel\n",
        " !no_kernels");
    row("kernels by range are not added up",
        "NVTX Range,Kern Inst,Total Time (ns),Kernel Name\n:a,2,30,k\n:b,2,30,k\n", " !no_kernels");
    const std::string old =
        "==1== Profiling result:\nTime(%)      Time     Calls       Avg       Min       Max  Name\n"
        "100.00%  2.5000us         2  1.2500us  1.0000us  1.5000us  k(int)\n\n==1== API calls:\n"
        "Time(%)      Time     Calls       Avg       Min       Max  Name\n"
        "100.00%  9.0000us         2  4.5000us  4.0000us  5.0000us  cudaLaunch\n";
    row("nvprof before CUDA 9", old, "k(int) x2 2500");
    row("two runs of nvprof", old + old, "k(int) x4 5000 !several_runs");
    row("nvprof trace as text",
        "   Start  Duration  Grid Size  Block Size  Device  Context  Stream  Name\n"
        "375.41ms  15.296us    (8 8 1)   (32 32 1)  GTX 1080 (0)  1      14  k(int) [121]\n",
        "k(int) x1 15296");
    row("nvprof metrics for each launch",
        "`Device`,`Context`,`Stream`,`Kernel`,`ipc`\n,,,,\n`T4 (0)`,`1`,`7`,`k`,0.5\n", "k x1 ?");
}

} // namespace

void TextQuirksTest::reads_data() {
    addColumns();
    addEncodings();
    addSpreadsheetsAndNoise();
    addNumbers();
    addNcu();
    addNcuExcerpts();
    addPastesAndResaves();
    addNsysAndNvprof();
}

void TextQuirksTest::reads() {
    QFETCH(const QByteArray, file);
    QFETCH(const QString, expected);
    QCOMPARE(QString::fromStdString(test::digestOf(loadProfileFromBytes(file.toStdString()))),
             expected);
}

void TextQuirksTest::refusesByCause_data() {
    addColumns();
    row("only blank lines", "\n \n", "the file is empty");
    row("prose", "Dear all,\nthe run is done.\n", "no format that Rafter knows");
    row("header alone", details, "a header but no kernels");
    row("no column of names", "gpu_time_duration_ns,time_ms\n1000,0.001\n", "no kernel names");
    row("cut in the first row", details + "`0`,`k", "cut off before its first");
    row("nothing profiled", "==WARNING== No kernels were profiled.\n", "no kernel was profiled");
    row("no permission", "==ERROR== ERR_NVGPUCTRPERM - no\n", "may not read the GPU's counters");
    row("results went to a report", "==PROF== Report: a.ncu-rep\n", "wrote them to a report");
    row("skipped report", "SKIPPED: a.sqlite does not contain CUDA kernel data.\n", "nsys skipped");
    row("nvprof trace out of alignment",
        "Start Duration Grid Size Block Size Device Context Stream Name\n"
        "375.41ms 15.296us (8 8 1) (32 32 1) GTX 1080 (0) 1 14 k(int) [121]\n",
        "no row of the table could be read");
    row("ncu's CSV without names",
        "==PROF== Connected\n`ID`,`Process ID`,`Process "
        "Name`,`gpu__time_duration.sum`\n`0`,`1`,`a`,`5`\n",
        "lacks the \"Kernel Name\" column");
    row("trace in UTF-16", utf16("{`traceEvents`:[]}", true), "UTF-16");
    row("endless preamble", std::string(2'000'001, '\n') + kernels, "limit on lines before");
    row("long line", kernels + std::string(17 << 20, 'x'), "limit on line length");
    row("long name", kernels + "1.0,1,1," + std::string(2 << 20, 'x') + "\n",
        "limit on name length");
    row("many columns", "Total Time (ns),Name" + std::string(100'001, ',') + "\n",
        "limit on columns");
    std::string ranges;
    for (int level = 0; level < 1'001; ++level) {
        ranges += "``d:r:none:none:none:none:none:none`` ";
    }
    row("deep ranges",
        "`Push/Pop_Range:PL_Type`,`Kernel Name`,`gpu__time_duration.sum`\n`" + ranges +
            "`,`k`,`1`\n",
        "limit on nesting");
}

void TextQuirksTest::refusesByCause() {
    QFETCH(const QByteArray, file);
    QFETCH(const QString, expected);
    const auto profile = loadProfileFromBytes(file.toStdString());
    QVERIFY2(!profile, test::digestOf(profile).c_str());
    QVERIFY2(QString::fromStdString(profile.error().cause).contains(expected),
             profile.error().cause.c_str());
    QVERIFY(!profile.error().advice.empty());
}

void TextQuirksTest::letsTheUserChooseTheDecimalMark() {
    const std::string file = "Name;Total Time (us)\nk;1.600\n";
    QCOMPARE(test::digestOf(loadProfileFromBytes(file, {.decimalMark = DecimalMark::Point})),
             "k x? 1600");
    QCOMPARE(test::digestOf(loadProfileFromBytes(file, {.decimalMark = DecimalMark::Comma})),
             "k x? 1600000");
}

void TextQuirksTest::makesOnlyTheRangesThatALaunchIsIn() {
    const auto launch = kernelLine +
                        "    NVTX Push/Pop Stack for Thread 1:\n     <default domain>\n"
                        "        <0,step>\n    NVTX Start/End Ranges:\n     <default domain>\n"
                        "        <0,epoch>\n" +
                        section("1.00");
    const auto profile = loadProfileFromBytes(launch + launch).value();
    QCOMPARE(profile.ranges.size(), 2U);
    QCOMPARE(profile.rangePath(profile.launches.range.at(0)), "epoch/step");
    QCOMPARE(profile.rangePath(profile.launches.range.at(1)), "epoch/step");
}

QTEST_APPLESS_MAIN(TextQuirksTest)
#include "TextQuirksTest.moc"
