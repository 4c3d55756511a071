#include "gpu/recorder/session/RangeTracker.h"

#include <QTest>

#include <thread>

using namespace rafter;
using namespace rafter::recorder;

class RangeTrackerTest : public QObject {
    Q_OBJECT

private slots:
    void rangesThatAreNeverPoppedStayShallow() {
        RangeTracker ranges;
        for (int step = 0; step < 5000; ++step) {
            ranges.push("", "step " + std::to_string(step));
        }
        QCOMPARE(ranges.nodesFrom(0).size(), 200U);
        QCOMPARE(ranges.current(), 199U);
        QCOMPARE(ranges.depth(), 5000);
        QCOMPARE(ranges.pop("").value().name, "step 4999");
    }

    void aLibrarysRangeStaysOnItsThread() {
        RangeTracker ranges;
        const auto path = [&] {
            const auto node = ranges.current();
            return Profile{.ranges = ranges.nodesFrom(0)}.rangePath(node);
        };
        ranges.push("", "step");
        ranges.push("cuBLAS", "gemm");
        std::string outside;
        std::string inside;
        std::thread([&] {
            outside = path();
            ranges.push("NCCL", "all_reduce");
            inside = path();
        }).join();
        QCOMPARE(outside, "step");
        QCOMPARE(inside, "step/all_reduce");
    }

    void rangesMayOverlap() {
        RangeTracker ranges;
        const auto path = [&] {
            return Profile{.ranges = ranges.nodesFrom(0)}.rangePath(ranges.current());
        };
        const auto outer = ranges.start("", "outer").id;
        ranges.push("", "a");
        ranges.push("lib", "a");
        QCOMPARE(path(), "outer/a/lib:a");
        QCOMPARE(ranges.pop("").value().name, "a");
        QCOMPARE(path(), "outer/lib:a");
        std::thread([&] { ranges.end(outer); }).join();
        QCOMPARE(path(), "lib:a");
        QVERIFY(!ranges.pop(""));
    }
};

QTEST_GUILESS_MAIN(RangeTrackerTest)
#include "RangeTrackerTest.moc"
