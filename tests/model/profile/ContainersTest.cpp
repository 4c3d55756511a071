#include "model/base/Numbering.h"
#include "model/base/SortMostlySorted.h"

#include <QTest>

#include <map>
#include <random>

using namespace rafter;

/// Each is held to what the standard library gives.
class ContainersTest : public QObject {
    Q_OBJECT

private slots:
    void numbersKeysInTheOrderOfTheirFirstUse() {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): failures must repeat.
        std::map<std::uint64_t, std::uint32_t> expected;
        Numbering numbering;
        for (int round = 0; round < 20'000; ++round) {
            const auto key = pairKey(random() % 100 - 1, random() % 100 - 1);
            QCOMPARE(numbering.find(key), expected.contains(key) ? expected[key] : none);
            const auto number = expected.try_emplace(key, expected.size()).first->second;
            QCOMPARE(numbering.number(key), number);
        }
    }

    void sortsStably_data() {
        QTest::addColumn<int>("size");
        QTest::addColumn<int>("stretchLength");
        QTest::newRow("nothing") << 0 << 1;
        QTest::newRow("in order") << 1000 << 1000;
        QTest::newRow("three stretches") << 1000 << 400;
        QTest::newRow("in no order") << 1000 << 1;
    }

    void sortsStably() {
        QFETCH(const int, size);
        QFETCH(const int, stretchLength);
        using Event = std::pair<std::size_t, int>;
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): failures must repeat.
        std::vector<Event> events;
        std::size_t time = 0;
        for (int index = 0; index < size; ++index) {
            time = index % stretchLength == 0 ? random() % 50 : time + random() % 2;
            events.emplace_back(time, index);
        }
        auto expected = events;
        std::ranges::stable_sort(expected, {}, &Event::first);
        sortMostlySorted(events, &Event::first);
        QCOMPARE(events, expected);
    }
};

QTEST_APPLESS_MAIN(ContainersTest)
#include "ContainersTest.moc"
