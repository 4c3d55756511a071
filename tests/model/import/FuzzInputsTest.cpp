#include "model/base/Ascii.h"
#include "model/import/Load.h"
#include "model/profile/code/Cubin.h"
#include "model/profile/code/LineTable.h"
#include "tests/support/ProfileFaults.h"
#include "tests/support/TestFiles.h"

#include <QTest>

using namespace rafter;

/// Replays the fuzzers' seeds and every input that once broke a reader.
class FuzzInputsTest : public QObject {
    Q_OBJECT

private slots:
    void givesASoundProfileOrAnError_data() {
        QTest::addColumn<QString>("path");
        const auto folder = test::dataFile("../fuzz/inputs");
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.is_regular_file()) {
                QTest::newRow(entry.path().lexically_relative(folder).c_str())
                    << QString::fromStdString(entry.path().string());
            }
        }
    }

    void givesASoundProfileOrAnError() {
        QFETCH(const QString, path);
        const auto profile = loadProfile(path.toStdString());
        if (profile) {
            QCOMPARE(test::firstFault(*profile), "");
        } else {
            QVERIFY(!profile.error().cause.empty());
            QVERIFY(!text::holds(profile.error().cause, "memory"));
            QCOMPARE(profile.error().file, path.toStdString());
        }
    }

    void givesCodeOrAnError_data() { givesASoundProfileOrAnError_data(); }

    /// Cubins and their line tables are no profiles, and have readers of their own.
    void givesCodeOrAnError() {
        QFETCH(const QString, path);
        const auto bytes = test::readFile(path.toStdString());
        const auto cubin = Cubin::read(bytes);
        QVERIFY(cubin || !cubin.error().cause.empty());
        const auto table = readLineTable(bytes);
        QVERIFY(table || !table.error().cause.empty());
    }
};

QTEST_APPLESS_MAIN(FuzzInputsTest)
#include "FuzzInputsTest.moc"
