#include "gpu/workloads/WorkloadOptions.h"
#include "gpu/workloads/reference/CpuOperations.h"
#include "gpu/workloads/reference/PointCloud.h"
#include "gpu/workloads/reference/ResultCheck.h"
#include "gpu/workloads/reference/Trajectories.h"
#include "gpu/workloads/reference/TransformerBlock.h"
#include "gpu/workloads/reference/UnetStages.h"

#include <QTest>

#include <algorithm>
#include <numeric>

using namespace rafter::workloads;
using Floats = std::vector<float>;

namespace {

rafter::Result<WorkloadOptions> parse(const QString& line) {
    std::vector<std::string> arguments;
    for (const auto& word : line.split(' ', Qt::SkipEmptyParts)) {
        arguments.push_back(word.toStdString());
    }
    return parseOptions(arguments);
}

/// Empty if the values agree.
QString mismatch(const Floats& actual, const Floats& expected, double tolerance = 1e-5) {
    ResultCheck verdict;
    verdict.compare("x", actual, expected, tolerance);
    return verdict.result() ? QString() : QString::fromStdString(verdict.result().error().cause);
}

double lossAt(const BlockShape& shape, const Floats& parameters) {
    TransformerBlock<CpuOperations> block(shape, true, parameters);
    block.forward();
    double loss = 0;
    for (std::size_t index = 0; index < block.output().size(); ++index) {
        loss += std::pow(block.output()[index] - block.target()[index], 2) / 2;
    }
    return loss;
}

} // namespace

class WorkloadsTest : public QObject {
    Q_OBJECT

private slots:
    void everyDefaultIsWithinItsLimits() {
        for (const auto& workload : workloadList) {
            std::vector arguments{std::string(workload.name)};
            for (const auto& size : workload.sizes) {
                arguments.push_back("--" + std::string(size.name));
                arguments.push_back(std::to_string(size.defaultValue));
            }
            QVERIFY2(parseOptions(arguments).has_value(), arguments.front().c_str());
        }
    }

    void readsOptionsOverDefaults() {
        const auto options = parse("resample --width=256 --variant tuned --steps 21");
        QVERIFY(options.has_value());
        QVERIFY(options->isTuned());
        QCOMPARE(options->steps, 21);
        QCOMPARE(options->size("width"), 256);
        QCOMPARE(options->size("batch"), 32);
        QVERIFY(parse("resample")->variant == "naive");
    }

    void refusesBadOptions_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("says");
        QTest::newRow("nothing") << "" << "no workload was named";
        QTest::newRow("name") << "sort" << "one of resample, fusion";
        QTest::newRow("variant") << "fusion --variant fast" << "naive or tuned";
        QTest::newRow("no variants") << "unet --variant naive" << "Leave out --variant";
        QTest::newRow("another's size") << "voxelize --batch 2" << "--points, --grid";
        QTest::newRow("no value") << "unet --volume" << "needs a value";
        QTest::newRow("too small") << "unet --volume 31" << "from 32 to 256";
        QTest::newRow("too large") << "unet --volume 257" << "from 32 to 256";
        QTest::newRow("overflow") << "voxelize --points 99999999999999" << "cannot be";
        QTest::newRow("not a multiple") << "resample --width 12" << "in steps of 8";
        QTest::newRow("trailing text") << "unet --volume 96x" << "cannot be '96x'";
        QTest::newRow("no steps") << "unet --steps 0" << "--steps cannot be";
        QTest::newRow("stray word") << "unet big" << "not an option";
    }

    void refusesBadOptions() {
        QFETCH(QString, line);
        QFETCH(QString, says);
        const auto options = parse(line);
        QVERIFY(!options);
        QVERIFY2(QString::fromStdString(options.error().message()).contains(says),
                 options.error().message().c_str());
    }

    void verdictFindsMismatches() {
        QCOMPARE(mismatch({1, 2.001F}, {1, 2}, 1e-3), QString());
        QVERIFY(mismatch({1, 2.01F}, {1, 2}, 1e-3).startsWith("value 1 of x"));
        QVERIFY(mismatch({NAN, 2}, {1, 2}, 1).startsWith("value 0 of x"));
        QVERIFY(mismatch({1}, {1, 2}).contains("1 values on the GPU and 2"));
    }

    void verdictKeepsAnEarlierMismatch() {
        ResultCheck verdict;
        verdict.compare("first", Floats{1}, Floats{2}, 0);
        verdict.compare("second", Floats{1}, Floats{1}, 0);
        QVERIFY(!verdict.result());
    }

    void interpolatesAndHoldsTheEnds() {
        const std::array streams{Trajectories{1, 3, 1, {0, 1, 3}, {10, 20, 0}},
                                 Trajectories{1, 2, 2, {0, 4}, {0, 8, 4, 0}}};
        QCOMPARE(mismatch(alignAndJoin(streams, Floats{-1, 0.5F, 2.5F, 9}),
                          {10, 0, 8, 15, 0.5F, 7, 5, 2.5F, 3, 0, 4, 0}),
                 QString());
    }

    void eachTrajectoryHasItsOwnTimes() {
        const std::array streams{Trajectories{2, 2, 1, {0, 1, 0, 2}, {0, 1, 10, 20}}};
        QCOMPARE(mismatch(alignAndJoin(streams, Floats{0.5F, 0.5F}), {0.5F, 12.5F}), QString());
    }

    void randomTimesRiseStrictly() {
        const auto times = randomTimes(7, 1, 16384);
        QCOMPARE(times.size(), 16384U);
        QVERIFY(std::ranges::adjacent_find(times, std::greater_equal{}) == times.end());
    }

    void countsOnlyPointsInsideTheCube() {
        const Floats points{0.6F, 0, 0, 0.9F, 0.4F, 0.1F, 0, 0.5F, 0.5F, -0.01F, 0, 0, 0, 0, 1};
        QCOMPARE(countVoxels(points, 2), (Floats{0, 2, 0, 0, 0, 0, 1, 0}));
    }

    void convolutionPadsAndStrides() {
        const Convolution shape{
            .inputSide = 4, .inputChannels = 1, .outputChannels = 1, .stride = 2};
        QCOMPARE(shape.outputVoxels(), 8);
        const Floats ones(64, 1);
        QCOMPARE(convolveAt(shape, ones, ones, 0), 8.0F);
        QCOMPARE(convolveAt(shape, ones, ones, 7), 27.0F);

        Floats ramp(64);
        std::iota(ramp.begin(), ramp.end(), 0.0F);
        Floats nextInX(27);
        nextInX[14] = 1;
        // Output (z 1, y 0, x 1) is centred on input (2, 0, 2), whose neighbour is 32 + 3.
        QCOMPARE(convolveAt(shape, ramp, nextInX, 5), 35.0F);
    }

    void normAndPreluWorkByChannel() {
        QCOMPARE(mismatch(instanceNorm(Floats{1, 30, 3, 10}, 2), {-1, 1, 1, -1}), QString());
        QCOMPARE(prelu(Floats{-2, -2, 2, 2}, Floats{0.5F, 0.25F}), (Floats{-1, -0.5F, 2, 2}));
    }

    void operationsMatchValuesWorkedByHand() {
        Floats output(2);
        CpuOperations::softmax({1, 2}, Floats{1000, 1000 + std::log(3.0F)}.data(), output.data());
        QCOMPARE(mismatch(output, {0.25F, 0.75F}, 1e-4), QString());

        RowMoments moments;
        CpuOperations::layerNorm({1, 2}, Floats{2, 6}.data(), Floats{2, 3, 10, 20}.data(), &moments,
                                 output.data());
        QCOMPARE(mismatch(output, {8, 23}), QString());

        // The normal distribution's Φ(1) is 0.841345.
        CpuOperations::gelu(2, Floats{1, -1}.data(), output.data());
        QCOMPARE(mismatch(output, {0.841345F, -0.158655F}), QString());

        Floats left{1, 2};
        Floats right{3, 4, 5, 6};
        CpuOperations::gemm({1, 2, 2, 1, 2}, {left.data(), 2},
                            Matrix<float>{right.data(), 2}.transposed(), {output.data(), 2});
        QCOMPARE(output, (Floats{22, 34}));
    }

    void dropoutKeepsTheMean() {
        Floats values(100'000, 1);
        CpuOperations::dropout(values.size(), {}, values.data(), values.data());
        QVERIFY(std::abs(std::ranges::count(values, 0.0F) - 10'000) < 400);
        QVERIFY(std::abs(std::accumulate(values.begin(), values.end(), 0.0) - 100'000) < 500);
    }

    void adamsFirstStepIsTheLearningRatePlusDecay() {
        Floats parameters{1, 1};
        const Floats gradients{5, -0.001F};
        Floats means(2);
        Floats variances(2);
        Floats weights(2);
        AdamState state{parameters.data(), gradients.data(), means.data(), variances.data(), 2};
        state.learningRate = 0.1F;
        CpuOperations::adamw(state, weights.data());
        QCOMPARE(mismatch(weights, {0.899F, 1.099F}), QString());
    }

    void gradientsMatchFiniteDifferences() {
        const BlockShape shape{.batch = 2, .sequence = 5, .heads = 2, .headWidth = 4};
        const auto parameters = randomParameters(shape);
        TransformerBlock<CpuOperations> block(shape, true, parameters);
        block.forward();
        block.backward();

        constexpr float nudge = 0.004F;
        Floats slopes;
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            auto above = parameters;
            auto below = parameters;
            above[index] += nudge;
            below[index] -= nudge;
            slopes.push_back(
                static_cast<float>((lossAt(shape, above) - lossAt(shape, below)) / (2 * nudge)));
        }
        QCOMPARE(mismatch(block.gradients(), slopes, 2e-3), QString());
    }
};

QTEST_GUILESS_MAIN(WorkloadsTest)
#include "WorkloadsTest.moc"
