#include "gpu/workloads/cuda/Cublas.h"
#include "gpu/workloads/cuda/GpuOperations.h"
#include "gpu/workloads/cuda/Workload.h"
#include "gpu/workloads/reference/CpuOperations.h"
#include "gpu/workloads/reference/TransformerBlock.h"

#include <algorithm>

namespace rafter::workloads {
namespace {

/// A block rounds to fp16 after each of some twenty operations.
constexpr double blockTolerance = 1e-2;
constexpr double roundingTolerance = 1e-3;

/// Small enough for the CPU to train in a moment.
BlockShape shrunk(const BlockShape& shape) {
    return {std::min(shape.batch, 2), std::min(shape.sequence, 40), std::min(shape.heads, 3),
            shape.headWidth};
}

void checkBlock(const BlockShape& shape, bool training, ResultCheck& verdict) {
    const auto parameters = randomParameters(shape);
    TransformerBlock<GpuOperations> gpu(shape, training, parameters);
    TransformerBlock<CpuOperations> cpu(shape, training, parameters);
    gpu.forward();
    cpu.forward();
    verdict.compare("the block's output", gpu.output().download(), cpu.output(), blockTolerance);
    if (!training) {
        return;
    }
    gpu.backward();
    cpu.backward();
    for (int index = 0; index < static_cast<int>(Parameter::Count); ++index) {
        const auto first = shape.offsetOf(static_cast<Parameter>(index));
        const auto count = shape.shapeOf(static_cast<Parameter>(index)).size();
        verdict.compare("gradient " + std::to_string(index), gpu.gradients().download(first, count),
                        std::span(cpu.gradients()).subspan(first, count), blockTolerance);
    }
}

std::vector<float> onCpu(const std::vector<float>& values) {
    return values;
}

template <typename T>
std::vector<float> onCpu(const DeviceArray<T>& values) {
    return values.download();
}

/// Softmax and layer norm, forward and backward, on rows of the real width.
template <typename Operations>
std::vector<std::vector<float>> rowResults(int width) {
    using Values = Operations::template Array<typename Operations::Value>;
    const Rows rows{20, width};
    const Values input(randomValues(1, rows.size(), 3));
    const Values parameters(randomValues(2, 2 * width));
    Values gradient(randomValues(3, rows.size()));
    Values normalised(rows.size());
    Values inputGradient(rows.size());
    Values probabilities(rows.size());
    typename Operations::template Array<RowMoments> moments(rows.count);
    typename Operations::template Array<float> parameterGradient(parameters.size());
    Operations::layerNorm(rows, input.data(), parameters.data(), moments.data(), normalised.data());
    Operations::layerNormBackward(rows, input.data(), parameters.data(), moments.data(),
                                  gradient.data(), parameterGradient.data(), inputGradient.data());
    Operations::softmax(rows, input.data(), probabilities.data());
    Operations::softmaxBackward(rows, probabilities.data(), gradient.data());
    return {onCpu(normalised), onCpu(parameterGradient), onCpu(inputGradient), onCpu(probabilities),
            onCpu(gradient)};
}

/// The weights after three updates, at a rate and decay large enough to show any error.
template <typename Operations>
std::vector<float> updatedWeights() {
    using Floats = Operations::template Array<float>;
    constexpr std::size_t size = 1000;
    Floats parameters(randomValues(0, size));
    Floats means(size);
    Floats variances(size);
    typename Operations::template Array<typename Operations::Value> weights(size);
    for (int step = 1; step <= 3; ++step) {
        const Floats gradients(randomValues(step, size));
        AdamState state{
            parameters.data(), gradients.data(), means.data(), variances.data(), size, step};
        state.learningRate = state.weightDecay = 0.5F;
        Operations::adamw(state, weights.data());
    }
    return onCpu(weights);
}

class Transformer : public Workload {
public:
    Transformer(const BlockShape& shape, bool training)
        : m_shape(shape), m_training(training), m_block(shape, training, randomParameters(shape)) {}

    void step() override {
        m_block.forward();
        if (m_training) {
            m_block.backward();
            m_block.update();
        }
    }

    void check(ResultCheck& verdict) override {
        checkBlock(shrunk(m_shape), m_training, verdict);
        for (const int width : {m_shape.sequence, m_shape.width()}) {
            const auto actual = rowResults<GpuOperations>(width);
            const auto expected = rowResults<CpuOperations>(width);
            for (std::size_t index = 0; index < actual.size(); ++index) {
                verdict.compare("row operation " + std::to_string(index), actual[index],
                                expected[index], blockTolerance);
            }
        }
        verdict.compare("AdamW's weights", updatedWeights<GpuOperations>(),
                        updatedWeights<CpuOperations>(), roundingTolerance);
    }

private:
    BlockShape m_shape;
    bool m_training;
    TransformerBlock<GpuOperations> m_block;
};

} // namespace

std::unique_ptr<Workload> makeTransformer(const WorkloadOptions& options) {
    requireCublas();
    return std::make_unique<Transformer>(BlockShape{options.size("batch"), options.size("sequence"),
                                                    options.size("heads"),
                                                    options.size("head-width")},
                                         options.variant == "train");
}

} // namespace rafter::workloads
