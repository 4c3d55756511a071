#include "model/base/Ascii.h"
#include "model/import/Load.h"
#include "tests/support/LaunchTotals.h"
#include "tests/support/TestFiles.h"

#include <QTest>

using namespace rafter;
using test::LaunchTotal;
using Places = std::vector<std::string>;

namespace {

/// The JSON in this file is written with apostrophes, which need no escape.
std::string json(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

std::string span(const std::string& category, const std::string& name, int startUs, int durationUs,
                 const std::string& arguments = {}, int thread = 1) {
    return "{'ph':'X','cat':'" + category + "','name':'" + name +
           "','pid':9,'tid':" + std::to_string(thread) + ",'ts':" + std::to_string(startUs) +
           ",'dur':" + std::to_string(durationUs) + ",'args':{" + arguments + "}},";
}

/// A kernel of 2 µs, launched from thread 1 at 50 µs.
std::string launchedKernel(const std::string& callCategory = "cuda_runtime") {
    return span(callCategory, "cudaLaunchKernel", 50, 2, "'correlation':5") +
           span("kernel", "scale", 500, 2, "'correlation':5,'External id':77", 7);
}

std::string trace(const std::string& events, const std::string& after = {}) {
    return "{'traceEvents':[" + events + "{'ph':'M'}]" + after + "}";
}

Profile read(const std::string& text) {
    return loadProfileFromBytes(json(text)).value();
}

Profile readCase(const std::string& name) {
    return loadProfile(test::dataFile("torch/torch-" + name + ".json")).value();
}

void addRow(const char* name, const std::string& text, const char* expected) {
    QTest::newRow(name) << QByteArray::fromStdString(text) << QByteArray(expected);
}

void addColumns() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QByteArray>("expected");
}

} // namespace

class TorchTraceTest : public QObject {
    Q_OBJECT

private slots:
    void aKernelIsKnownByItsLaunchWhateverItsCategory() {
        const std::string launch = "'stream':7,'grid':['4', 2.0,1234567890],'block':[128]";
        const auto profile = read(trace(span("KERNEL ", "scale", 10, 2, launch) +
                                        span("gpu_user_annotation", "step", 10, 2, "'stream':7")));
        QCOMPARE(profile.launches.size(), 1U);
        QCOMPARE(profile.configs.at(0).grid, Dim3({4, 2, 1234567890}));
        QCOMPARE(profile.configs.at(0).block, Dim3({128, 1, 1}));
    }

    void namesThatLookAlikeStayApart() {
        const std::string tail(5000, 'x');
        const auto profile =
            read(trace(span("kernel", "a" + tail, 10, 2) + span("kernel", "b" + tail, 20, 2) +
                       span("kernel", "a_long_name_of_a_kernel", 30, 2) +
                       span("kernel", "b_long_name_of_a_kernel", 40, 2) +
                       span("cpu_op", "a_long_name_of_a_kernel", 40, 2) +
                       span("kernel", "a_long_name_of_a_kernel", 50, 2)));
        QCOMPARE(profile.launches.kernel, (std::vector<std::uint32_t>{0, 1, 2, 3, 2}));
        QCOMPARE(profile.timeline.label(0).name, "a_long_name_of_a_kernel");
    }

    /// The figures come from a Python script over the same file.
    void readsARealTrace() {
        const auto profile = loadProfile(test::sampleFile("unet3d.pt.trace.json.gz")).value();
        QCOMPARE(test::totalInRange(profile, "step"), LaunchTotal(625, 4'631'720));
        const auto under = [&](std::string_view name) {
            const auto op = profile.operators.find(name);
            return test::totalOf(profile, [op](const Launch& launch) { return launch.op == op; });
        };
        QCOMPARE(under("aten::cudnn_convolution"), LaunchTotal(355, 3'055'492));
        QCOMPARE(under("aten::cudnn_convolution_transpose"), LaunchTotal(80, 1'094'785));
        QCOMPARE(profile.transfers.size(), 15U);
        QCOMPARE(profile.apiTotals.size(), 8U);
        QCOMPARE(profile.rangeTotals.at(0).instances, 5U);
        QCOMPARE(profile.devices.at(0).name, "NVIDIA H100 80GB HBM3");
        QCOMPARE(profile.devices[0].smCount, 132);
        QVERIFY(profile.warnings.empty());
    }

    void warnsOfKernelsWithoutTimes() {
        const auto profile = read(
            trace("{'ph':'X','cat':'kernel','name':'k','dur':5}," + span("kernel", "k", 1, -5)));
        QCOMPARE(profile.launches.durationNs[0], 5000.0);
        QCOMPARE(profile.launches.startNs[0], noTime);
        QVERIFY(!known(profile.launches.durationNs[1]));
        QCOMPARE(profile.warnings.at(0).id, "unreadable_values");
        QCOMPARE(profile.warnings[0].count, 2U);
    }

    void warnsOfASecondTrace() {
        const auto profile = read(trace(launchedKernel()) + trace(launchedKernel()));
        QCOMPARE(profile.launches.size(), 1U);
        QVERIFY(profile.hasWarning("mixed_formats"));
    }

    void findsEventsBehindLongStackFrames() {
        const auto frames = "{'stackFrames':{'0':'" + std::string(100'000, 'f') + "'},";
        QCOMPARE(read(frames + trace(launchedKernel()).substr(1)).launches.size(), 1U);
    }

    void refusesAFloodOfEmptyEvents() {
        std::string events;
        for (int count = 0; count <= 1'000'000; ++count) {
            events += "{},";
        }
        const auto profile = loadProfileFromBytes(json(trace(events)));
        QVERIFY(!profile);
        QVERIFY(QString::fromStdString(profile.error().cause).contains("limit on events without"));
    }

    void keepsNanosecondsThatADoubleWouldLose() {
        const auto profile = readCase("submicro");
        QCOMPARE(profile.launches.durationNs, (std::vector<double>{200, 289, 1001}));
        QCOMPARE(profile.launches.startNs[2], 1'712'000'000'000'103'001);
    }

    void countsNoGpuAnnotationOrCopyAsAKernel() {
        const auto profile = readCase("gpu-annotation");
        QCOMPARE(test::totalInRange(profile), LaunchTotal(1, 30'000));
        QCOMPARE(test::placesOf(profile), Places{"sync_grads:"});
        const auto& copy = profile.transfers.at(0);
        QVERIFY(std::tie(copy.kind, copy.bytes, copy.durationNs) ==
                std::tuple(TransferKind::DeviceToHost, 64, 5000));
    }

    void theKernelsOfAGraphShareOneCall() {
        const auto profile = readCase("graph-launch");
        QCOMPARE(test::totalInRange(profile, "decode"), LaunchTotal(3, 16'000));
        QCOMPARE(profile.apiTotals.at(0).calls, 1U);
    }

    void stepsOverInvalidJsonAndWarns() {
        for (const auto* name : {"bad-backslash", "bad-quotes"}) {
            const auto profile = readCase(name);
            QCOMPARE(test::totalInRange(profile), LaunchTotal(1, 4500));
            QCOMPARE(profile.warnings.at(0).id, "invalid_json");
            QCOMPARE(profile.warnings[0].count, 1U);
        }
    }

    void findsTheKernel_data() {
        addColumns();
        const auto kernel = launchedKernel();
        const auto frame = [](const std::string& name, const std::string& arguments = {}) {
            return span("python_function", name, 0, 1, arguments);
        };
        const auto withTimes = [](const std::string& times) {
            return trace("{'name':'scale'," + times + ",'cat':'kernel','ph':'X'},");
        };
        addRow("a bare array", "[" + kernel + "{}]", "scale");
        addRow("a bare array that is never closed", "[" + kernel, "scale");
        addRow("a byte order mark", "\xEF\xBB\xBF" + trace(kernel), "scale");
        addRow("a trailing comma", "{'traceEvents':[" + kernel + "]}", "scale");
        addRow("times as strings", withTimes("'ts':'1.5','dur':'2'"), "scale");
        addRow("times with exponents", withTimes("'ts':1.7e15,'dur':2e0"), "scale");
        addRow("a mangled name", trace(span("kernel", "_Z5scalePf", 0, 2)), "scale(float*)");
        addRow("escapes", trace(span("kernel", "a\\/\\u00b5\\ud83d\\ude00", 0, 2)), "a/µ😀");
        addRow("after one stray quote", trace(frame("it's") + kernel), "scale");
        addRow("after a backslash at the end of a name", trace(frame("dir\\") + kernel), "scale");
        addRow("after a line break in a name", trace(frame("a\nb") + kernel), "scale");
        addRow("after bare words", trace(frame("f", "'x':nan,'y':-inf,'z':,") + kernel), "scale");
        addRow("after a stray quote in a list", trace(frame("f", "'x':[''a']") + kernel), "scale");
        addRow("after an arrow with a brace in its name",
               trace("{'ph':'f','name':'a}, {b','id':5}," + kernel), "scale");
        addRow("after an operator with a brace in an argument",
               trace(span("cpu_op", "f", 0, 1, "'x':1,'y':'}},','z':[[2]]") + kernel), "scale");
        addRow("in PyTorch's spacing, but not its order",
               trace("{\n 'ph': 'X', 'cat': 'kernel', 'dur': 2, 'name': 'scale', 'ts': 1},"),
               "scale");
        addRow("after a stray quote in PyTorch's spacing",
               trace("{\n 'ph': 'X', 'cat': 'cpu_op', 'name': 'd['k']', 'pid': 1}," + kernel),
               "scale");
        addRow("before an invalid last event", "{'traceEvents':[" + kernel + "{'name':'a'b'}]}",
               "scale");
        addRow("after an event of five megabytes", trace(frame(std::string(5 << 20, 'x')) + kernel),
               "scale");
        addRow("after a long header",
               "{'schemaVersion':1,'notes':'" + std::string(5 << 20, 'x') + "'," +
                   trace(kernel).substr(1),
               "scale");
    }

    void findsTheKernel() {
        QFETCH(const QByteArray, text);
        QFETCH(const QByteArray, expected);
        const auto profile = read(text.toStdString());
        QCOMPARE(test::totalInRange(profile), LaunchTotal(1, 2000));
        QCOMPARE(profile.kernels.at(0).name, expected.toStdString());
    }

    void placesALaunch_data() {
        addColumns();
        const auto kernel = launchedKernel();
        addRow("under the innermost operator",
               span("cpu_op", "aten::linear", 0, 90) + span("cpu_op", "aten::mm", 40, 20) + kernel,
               ":aten::mm");
        addRow("by time, not by External id",
               span("cpu_op", "wrong", 0, 9, "'External id':77") + span("cpu_op", "right", 40, 20) +
                   kernel,
               ":right");
        addRow("through the driver API",
               launchedKernel("cuda_driver") + span("user_annotation", "step", 0, 90), "step:");
        addRow("in the range of the thread that waits for it",
               span("user_annotation", "backward", 0, 90, "", 2) +
                   span("cpu_op", "MmBackward0", 40, 20) + kernel,
               "backward:MmBackward0");
        addRow("with no call",
               span("user_annotation", "step", 0, 900) + span("kernel", "scale", 500, 2), ":");
        addRow("with the categories of 2021",
               span("Operator", "ProfilerStep#3", 0, 90) + span("Operator", "aten::mm", 40, 20) +
                   span("Runtime", "cudaLaunchKernel", 50, 2, "'correlation':5") +
                   span("Kernel", "scale", 500, 2, "'correlation':5,'external id':1"),
               "ProfilerStep#3:aten::mm");
    }

    void placesALaunch() {
        QFETCH(const QByteArray, text);
        QFETCH(const QByteArray, expected);
        QCOMPARE(test::placesOf(read(trace(text.toStdString()))), Places{expected.toStdString()});
    }

    void readsTheConfigurationAndTheStream() {
        const auto profile = read(trace(
            "{'ph':'X','cat':'Kernel','name':'k','pid':0,'tid':'stream 7','ts':1,'dur':1,'args':"
            "{'grid':[4, 2, 1],'block':[128,1,1],'registers per thread':40,'shared memory':512,"
            "'est. achieved occupancy %':50}},"));
        QCOMPARE(profile.configs.at(0), (LaunchConfig{Dim3{4, 2, 1}, Dim3{128, 1, 1}, 40, 512}));
        QCOMPARE(profile.launches.stream.at(0), 7U);
        QCOMPARE(profile.counters.columnCount(), 0U);
    }

    void takesOnlyTheUsedDeviceFromAfterTheEvents() {
        const auto profile =
            read(trace(span("kernel", "k", 0, 1, "'device':1"),
                       ",'deviceProperties':[{'id':0,'name':'idle'},{'id':1,'name':'A100',"
                       "'computeMajor':8,'computeMinor':0,'numSms':108}]"));
        QCOMPARE(profile.devices, std::vector({Device{"A100", ComputeCapability{8, 0}, 108}}));
    }

    void takesAMemberWithNoNameForNoOther() {
        const auto profile = read(trace(span("kernel", "k", 0, 1, "'device':0"),
                                        ",'deviceProperties':[{'':'wrong','id':0,'name':'A100'}]"));
        QCOMPARE(profile.devices.at(0).name, "A100");
    }

    void knowsACopyWithinTheHostByEitherSpelling() {
        const auto profile =
            read(trace(launchedKernel() + span("gpu_memcpy", "MemcpyH2H", 600, 1, "'bytes':4") +
                       span("gpu_memcpy", "Memcpy HtoH", 700, 1, "'bytes':4")));
        QCOMPARE(std::ranges::count(profile.transfers, TransferKind::HostToHost, &Transfer::kind),
                 2);
    }

    void takesNoAmdGpuForAnNvidiaOne() {
        const auto profile = read(trace(span("kernel", "Cijk", 0, 1, "'device':2"),
                                        ",'deviceProperties':[{'id':2,'name':'MI250',"
                                        "'computeMajor':9,'computeMinor':0,'warpSize':64}]"));
        QCOMPARE(profile.devices, std::vector({Device{"MI250"}}));
        QCOMPARE(profile.launches.config.at(0), none);
    }

    void losesNoEventAtTheEdgeOfABuffer() {
        constexpr int count = 60'000;
        std::string events;
        for (int index = 0; index < count; ++index) {
            events += span("python_function", index % 3 == 0 ? "d['k']" : "f", index, 1);
            events += span("kernel", std::string(index % 37 + 1, 'k'), index, 1);
        }
        const auto profile = read(trace(events));
        QCOMPARE(test::totalInRange(profile), LaunchTotal(count, count * 1000));
        QCOMPARE(profile.kernels.size(), 37U);
        QCOMPARE(profile.warnings.at(0).count, 20'000U);
    }

    /// Most chunks of this trace start in the middle of an event, among objects like events.
    void takesNothingInsideAnEventForOne() {
        constexpr int count = 3'000;
        std::string inner;
        for (int index = 0; index < 20; ++index) {
            inner += span("kernel", "inner", 0, 1);
        }
        std::string events;
        std::vector<std::int64_t> startsNs;
        for (int index = 0; index < count; ++index) {
            events += span("kernel", "outer", index, 1, "'copies':[" + inner + "0]");
            startsNs.push_back(index * 1000LL);
        }
        QCOMPARE(read(trace(events)).launches.startNs, startsNs);
    }

    void keepsTheOrderAndCountsRepairsAcrossChunks() {
        constexpr int count = 80'000;
        std::string events;
        std::vector<std::int64_t> startsNs;
        for (int index = 0; index < count; ++index) {
            const int startUs = 99'990'000 + (index * 7919 % count);
            events += span("kernel", index % 100 == 0 ? "a\\qb" : "k", startUs, 1);
            startsNs.push_back(startUs * 1000LL);
        }
        const auto profile = read(trace(events));
        QCOMPARE(profile.launches.startNs, startsNs);
        QCOMPARE(profile.warnings.at(0).count, 800U);
    }

    void saysHowToTraceTheGpu() {
        const auto error = loadProfileFromBytes(json(trace(span("cpu_op", "aten::mm", 0, 1))));
        QCOMPARE(error.error().cause, "the file holds no kernels");
        QVERIFY(text::holds(error.error().advice, "ProfilerActivity.CUDA"));
    }
};

QTEST_APPLESS_MAIN(TorchTraceTest)
#include "TorchTraceTest.moc"
