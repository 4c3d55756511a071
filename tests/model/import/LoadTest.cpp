#include "model/import/Load.h"

#include "model/import/shared/bytes/Input.h"
#include "tests/support/Compression.h"
#include "tests/support/TestFiles.h"

#include <QTest>

#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <thread>

using namespace rafter;

namespace {

namespace fs = std::filesystem;

std::string sampleBytes(const QString& name) {
    return test::unpacked(test::readFile(test::sampleFile(name.toStdString())));
}

void addSampleRows() {
    QTest::addColumn<QString>("sample");
    QTest::addColumn<std::size_t>("launches");
    QTest::newRow("ncu report") << "kernels-before.ncu-repz" << std::size_t{10};
    QTest::newRow("nsys export") << "transformer-train.sqlite" << std::size_t{708};
    QTest::newRow("PyTorch trace") << "unet3d.pt.trace.json.gz" << std::size_t{625};
}

Result<Profile> loadThroughStandardInput(const std::string& bytes) {
    std::array<int, 2> ends{};
    const int original = dup(STDIN_FILENO);
    if (pipe(ends.data()) != 0 || dup2(ends[0], STDIN_FILENO) < 0) {
        return fail("no pipe");
    }
    std::jthread writer([&] {
        std::ignore = write(ends[1], bytes.data(), bytes.size());
        close(ends[1]);
    });
    auto profile = loadProfile("-");
    writer.join();
    dup2(original, STDIN_FILENO);
    close(original);
    close(ends[0]);
    return profile;
}

} // namespace

class LoadTest : public QObject {
    Q_OBJECT

private slots:
    void readsAnyPackingUnderAnyName_data() { addSampleRows(); }
    void readsAnyPackingUnderAnyName() {
        QFETCH(const QString, sample);
        QFETCH(const std::size_t, launches);
        const auto bytes = sampleBytes(sample);
        const auto start = bytes.substr(0, 1001);
        const auto rest = bytes.substr(1001);
        const std::string skippableFrame("\x50\x2a\x4d\x18\x01\0\0\0x", 9);
        const auto plain = loadProfileFromBytes(bytes).value();
        QCOMPARE(plain.launches.size(), launches);
        for (const auto& packed :
             {bytes, test::gzipped(bytes), test::zstdPacked(bytes),
              test::gzipped(test::zstdPacked(bytes)), test::gzipped(start) + test::gzipped(rest),
              test::gzipped(bytes) + std::string(512, '\0'),
              skippableFrame + test::zstdPacked(start) + test::zstdPacked(rest)}) {
            const auto profile = loadProfile(test::writeScratch("misleading.csv", packed)).value();
            QCOMPARE(profile.launches.durationNs, plain.launches.durationNs);
            QVERIFY(!profile.hasWarning("truncated"));
        }
    }

    void readsStandardInput_data() { addSampleRows(); }
    void readsStandardInput() {
        QFETCH(const QString, sample);
        QFETCH(const std::size_t, launches);
        const auto bytes = sampleBytes(sample);
        QCOMPARE(loadThroughStandardInput(bytes).value().launches.size(), launches);
        QCOMPARE(loadThroughStandardInput(test::gzipped(bytes)).value().launches.size(), launches);
        QCOMPARE(loadThroughStandardInput("").error().file, "standard input");
    }

    void reportsProgress_data() { addSampleRows(); }
    void reportsProgress() {
        QFETCH(const QString, sample);
        std::vector<double> fractions;
        // The sample trace is smaller than one step of its reader.
        const std::string padding(sample.contains(".json") ? 8 << 20 : 0, ' ');
        QVERIFY(loadProfileFromBytes(sampleBytes(sample) + padding, {.progress = [&](double done) {
                                         fractions.push_back(done);
                                     }}));
        QVERIFY(std::ranges::is_sorted(fractions));
        QCOMPARE(fractions.back(), 1.0);
        QVERIFY(fractions.front() >= 0 && fractions.front() < 0.5);
    }

    void stopsAtTheFirstStepAfterACancel_data() { addSampleRows(); }
    void stopsAtTheFirstStepAfterACancel() {
        QFETCH(const QString, sample);
        std::stop_source source;
        int steps = 0;
        const auto cancel = [&](double) {
            ++steps;
            source.request_stop();
        };
        const auto profile = loadProfileFromBytes(sampleBytes(sample),
                                                  {.stop = source.get_token(), .progress = cancel});
        QVERIFY(!profile && profile.error().cancelled);
        QCOMPARE(steps, 1);
    }

    void cancelsWhileAPipeIsSilent() {
        const auto path = test::scratchPath("silent");
        QCOMPARE(mkfifo(path.c_str(), 0600), 0);
        std::stop_source source;
        std::ofstream writer;
        const std::jthread canceller([&] {
            writer.open(path);
            source.request_stop();
        });
        QVERIFY(loadProfile(path, {.stop = source.get_token()}).error().cancelled);
    }

    void namesTheCauseAndTheNextStep_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const std::string& bytes, const char* cause) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << cause;
        };
        const auto packed = test::gzipped(sampleBytes("unet3d.pt.trace.json.gz"));
        auto wrongChecksum = packed;
        wrongChecksum[packed.size() - 6] ^= 1;
        row("empty", "", "the file is empty");
        row("empty once unpacked", test::gzipped(""), "the file is empty");
        row("unknown binary", std::string(100, '\x01'), "no format that Rafter knows");
        row("unknown text", "Dear diary,\nit rained.\n", "no format that Rafter knows");
        row("other JSON", "{\"name\": \"package\"}", "no format that Rafter knows");
        row("zip", "PK\x03\x04rest", "a zip archive");
        row("Git LFS", "version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer");
        row("tar", test::gzipped(std::string(257, '\0') + "ustar"), "a tar archive");
        row("only a gzip header", packed.substr(0, 12), "cut off before any of its content");
        row("a wrong checksum", wrongChecksum, "the gzip data is damaged");
        row("damaged zstd", "\x28\xb5\x2f\xfd" + std::string(20, '\xFF'), "zstd data is damaged");
    }

    void namesTheCauseAndTheNextStep() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, cause);
        const auto path = test::writeScratch("bad", bytes.toStdString());
        const auto profile = loadProfile(path);
        QVERIFY(!profile);
        const auto& error = profile.error();
        QVERIFY2(QString::fromStdString(error.cause).contains(cause), error.cause.c_str());
        QCOMPARE(error.file, path.string());
        QVERIFY(!error.advice.empty());
    }

    void namesAMissingFile() {
        QCOMPARE(loadProfile(test::scratchPath("absent")).error().cause, "there is no such file");
    }

    void namesAFileThatMayNotBeRead() {
        const auto path = test::writeScratch("locked", "x");
        fs::permissions(path, fs::perms::none);
        if (access(path.c_str(), R_OK) == 0) {
            QSKIP("This user may read any file.");
        }
        QCOMPARE(loadProfile(path).error().cause, "you have no permission to read the file");
    }

    void survivesAFileThatShrinks_data() { addSampleRows(); }
    void survivesAFileThatShrinks() {
        QFETCH(const QString, sample);
        const auto path = test::writeScratch("shrinking", sampleBytes(sample));
        const auto profile =
            loadProfile(path, {.progress = [&](double) { fs::resize_file(path, 100); }});
        QVERIFY(!profile);
        QCOMPARE(profile.error().cause, "the file shrank while it was read");
    }

    void lostPagesOfAMappedFileReadAsZeros() {
        const auto path = test::writeScratch("mapped", std::string(1 << 20, 'x'));
        const auto input = Input::open(path).value();
        const auto bytes = input->whole().value();
        fs::resize_file(path, 0);
        QCOMPARE(std::ranges::count(bytes, '\0'), 1 << 20);
        QVERIFY(!input->checkIntact());
    }

    void readsMappedTextThatHasLeftMemory_data() {
        QTest::addColumn<QByteArray>("lastName");
        QTest::addColumn<QByteArray>("expected");
        QTest::newRow("as it is") << QByteArray("last") << QByteArray("last");
        QTest::newRow("with a byte to mend") << QByteArray("caf\xE9") << QByteArray("caf\uFFFD");
    }

    void readsMappedTextThatHasLeftMemory() {
        QFETCH(const QByteArray, lastName);
        QFETCH(const QByteArray, expected);
        const auto name = QByteArray("€").repeated(100);
        const auto row = "0," + name + ",5," + QByteArray(100'000, ' ') + "\n";
        const auto text = "ID,Kernel Name,gpu__time_duration.sum,Note\n,,ns,\n" +
                          row.repeated(400) + "0," + lastName + ",7,\n";
        const auto profile = loadProfile(test::writeScratch("long", text.toStdString())).value();
        QCOMPARE(std::ranges::count(profile.launches.durationNs, 5), 400);
        QCOMPARE(profile.kernels.size(), 2U);
        QCOMPARE(profile.kernels[0].name, name.toStdString());
        QCOMPARE(profile.kernels[1].name, expected.toStdString());
    }

    void readsTheStartOfAFileThatGrows_data() { addSampleRows(); }
    void readsTheStartOfAFileThatGrows() {
        QFETCH(const QString, sample);
        QFETCH(const std::size_t, launches);
        const auto bytes = sampleBytes(sample);
        auto written = bytes.size() * 9 / 10;
        const auto path = test::writeScratch("growing", bytes.substr(0, written));
        const auto writeOn = [&](double) {
            std::ofstream(path, std::ios::app)
                << bytes.substr(std::exchange(written, bytes.size()));
        };
        const auto profile = loadProfile(path, {.progress = writeOn}).value();
        QVERIFY(!profile.launches.empty() && profile.launches.size() <= launches);
        QVERIFY(profile.hasWarning("truncated"));
    }

    void labelsAPath() {
        QCOMPARE(profileLabel("runs/unet.v2.pt.trace.json.gz"), "unet.v2");
        QCOMPARE(profileLabel("runs/before.ncu-repz"), "before");
        QCOMPARE(profileLabel("runs/train/"), "train");
    }
};

QTEST_APPLESS_MAIN(LoadTest)
#include "LoadTest.moc"
