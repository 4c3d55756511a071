#include "gpu/recorder/injection/PmSampler.h"

#include "gpu/recorder/cupti/CuptiChip.h"
#include "gpu/recorder/injection/Hooks.h"
#include "gpu/recorder/injection/OwnCalls.h"
#include "gpu/recorder/session/QuietThread.h"

#include <cupti_pmsampling.h>

#include <condition_variable>

namespace rafter::recorder {

namespace {

/// Holds about eight bursts on an H100. All samples are lost if it overflows, so there is room for
/// a thread that wakes late.
constexpr std::size_t hardwareBufferBytes = 256 << 20;

/// Decoding takes some 50 µs a sample, which is far slower than they come. So each burst has a
/// thread, which starts the hardware, stops it in time and decodes.
class PmSampler final : public Sampler {
public:
    PmSampler(Context context, std::uint32_t device, double dramBytesPerS)
        : m_context(context), m_device(device), m_dramBytesPerS(dramBytesPerS) {}

    void prepare(std::int64_t intervalNs, bool wait) override {
        m_stage = Stage::Preparing;
        m_isTriggered = m_isCutShort = false;
        m_thread = quietThread([this, intervalNs] {
            const OwnCalls own(m_context);
            m_result = burst(intervalNs);
            disable();
            reach(Stage::Done);
        });
        if (wait) {
            await(Stage::Prepared);
        }
    }

    void trigger(bool wait) override {
        raise(m_isTriggered);
        if (wait) {
            await(Stage::Sampling);
        }
    }

    bool isDone() override { return m_stage == Stage::Done; }

    Result<std::vector<SignalSample>> take() override {
        raise(m_isCutShort);
        m_thread.join();
        return std::move(m_result);
    }

private:
    enum class Stage : std::uint8_t { Preparing, Prepared, Sampling, Done };

    void reach(Stage stage) {
        const std::scoped_lock lock(m_mutex);
        m_stage = stage;
        m_changed.notify_all();
    }

    void raise(bool& flag) {
        const std::scoped_lock lock(m_mutex);
        flag = true;
        m_changed.notify_all();
    }

    void await(Stage stage) {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [&] { return m_stage >= stage; });
    }

    Result<std::vector<SignalSample>> burst(std::int64_t intervalNs) {
        if (!m_chip) {
            RAFTER_TRY(plan());
        }
        RAFTER_TRY(enable(intervalNs));
        reach(Stage::Prepared);

        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_isTriggered || m_isCutShort; });
        if (m_isCutShort) {
            return {};
        }
        CUpti_PmSampling_Start_Params start{.structSize = CUpti_PmSampling_Start_Params_STRUCT_SIZE,
                                            .pPmSamplingObject = m_sampler};
        RAFTER_TRY(RAFTER_CUPTI(cuptiPmSamplingStart)(&start));
        endCountingFirstAtExit();
        m_stage = Stage::Sampling;
        m_changed.notify_all();
        m_changed.wait_for(lock, std::chrono::nanoseconds(intervalNs * samplesPerBurst),
                           [this] { return m_isCutShort; });
        lock.unlock();
        CUpti_PmSampling_Stop_Params stop{.structSize = CUpti_PmSampling_Stop_Params_STRUCT_SIZE,
                                          .pPmSamplingObject = m_sampler};
        RAFTER_TRY(RAFTER_CUPTI(cuptiPmSamplingStop)(&stop));
        return decode();
    }

    Result<void> plan() {
        auto chip = CuptiChip::openDevice(m_device, CuptiChip::Use::Samples);
        RAFTER_TRY(chip);
        m_plan = planSamples(**chip);
        if (m_plan.counters.empty()) {
            return fail("this GPU has no counters that can be sampled");
        }
        RAFTER_TRY((*chip)->schedule(m_plan.counters));
        m_chip = std::move(*chip);
        return {};
    }

    Result<void> enable(std::int64_t intervalNs) {
        CUpti_PmSampling_Enable_Params enable{
            .structSize = CUpti_PmSampling_Enable_Params_STRUCT_SIZE, .deviceIndex = m_device};
        RAFTER_TRY(RAFTER_CUPTI(cuptiPmSamplingEnable)(&enable));
        m_sampler = enable.pPmSamplingObject;
        // These chips count the interval in cycles, of which they make about 1.5 in a nanosecond.
        const bool inCycles = m_chip->name().starts_with("TU") || m_chip->name() == "GA100";
        // The size is that of CUDA 12.6. Newer headers add a field, which older libraries refuse.
        CUpti_PmSampling_SetConfig_Params config{
            .structSize =
                CUPTI_PROFILER_STRUCT_SIZE(CUpti_PmSampling_SetConfig_Params, triggerMode),
            .pPmSamplingObject = m_sampler,
            .configSize = m_chip->configImage().size(),
            .pConfig = m_chip->configImage().data(),
            .hardwareBufferSize = hardwareBufferBytes,
            .samplingInterval =
                static_cast<std::uint64_t>(inCycles ? intervalNs * 3 / 2 : intervalNs),
            .triggerMode = inCycles ? CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_SYSCLK_INTERVAL
                                    : CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_TIME_INTERVAL};
        return RAFTER_CUPTI(cuptiPmSamplingSetConfig)(&config);
    }

    void disable() {
        CUpti_PmSampling_Disable_Params disable{
            .structSize = CUpti_PmSampling_Disable_Params_STRUCT_SIZE,
            .pPmSamplingObject = std::exchange(m_sampler, nullptr)};
        if (disable.pPmSamplingObject != nullptr) {
            RAFTER_CUPTI(cuptiPmSamplingDisable).raw(&disable);
        }
    }

    /// Samples beyond `samplesPerBurst` are dropped.
    Result<std::vector<SignalSample>> decode() {
        auto names = cuptiNames(m_plan.counters);
        CUpti_PmSampling_GetCounterDataSize_Params size{
            .structSize = CUpti_PmSampling_GetCounterDataSize_Params_STRUCT_SIZE,
            .pPmSamplingObject = m_sampler,
            .pMetricNames = names.data(),
            .numMetrics = names.size(),
            .maxSamples = samplesPerBurst};
        RAFTER_TRY(RAFTER_CUPTI(cuptiPmSamplingGetCounterDataSize)(&size));
        std::vector<std::uint8_t> data(size.counterDataSize);
        CUpti_PmSampling_CounterDataImage_Initialize_Params image{
            .structSize = CUpti_PmSampling_CounterDataImage_Initialize_Params_STRUCT_SIZE,
            .pPmSamplingObject = m_sampler,
            .counterDataSize = data.size(),
            .pCounterData = data.data()};
        RAFTER_TRY(RAFTER_CUPTI(cuptiPmSamplingCounterDataImageInitialize)(&image));
        CUpti_PmSampling_DecodeData_Params decode{
            .structSize = CUpti_PmSampling_DecodeData_Params_STRUCT_SIZE,
            .pPmSamplingObject = m_sampler,
            .pCounterDataImage = data.data(),
            .counterDataImageSize = data.size()};
        const auto decoded = RAFTER_CUPTI(cuptiPmSamplingDecodeData)(&decode);
        if (decode.overflow != 0) {
            return {};
        }
        RAFTER_TRY(decoded);
        CUpti_PmSampling_GetCounterDataInfo_Params info{
            .structSize = CUpti_PmSampling_GetCounterDataInfo_Params_STRUCT_SIZE,
            .pCounterDataImage = data.data(),
            .counterDataImageSize = data.size()};
        RAFTER_TRY(RAFTER_CUPTI(cuptiPmSamplingGetCounterDataInfo)(&info));

        std::vector<SignalSample> samples;
        // The first sample's start is stale.
        for (std::size_t index = 1; index < info.numCompletedSamples; ++index) {
            CUpti_PmSampling_CounterData_GetSampleInfo_Params time{
                .structSize = CUpti_PmSampling_CounterData_GetSampleInfo_Params_STRUCT_SIZE,
                .pPmSamplingObject = m_sampler,
                .pCounterDataImage = data.data(),
                .counterDataImageSize = data.size(),
                .sampleIndex = index};
            RAFTER_TRY(RAFTER_CUPTI(cuptiPmSamplingCounterDataGetSampleInfo)(&time));
            const auto values = m_chip->evaluate(names, data, index);
            RAFTER_TRY(values);
            auto& sample =
                samples.emplace_back(SignalSample{static_cast<std::int64_t>(time.startTimestamp),
                                                  static_cast<std::int64_t>(time.endTimestamp)});
            sample.values.fill(missing);
            for (std::size_t column = 0; column < names.size(); ++column) {
                // CUPTI 12 samples DRAM traffic only as a share of its peak.
                const double scale = m_plan.counters[column].starts_with("dramc__")
                                         ? m_dramBytesPerS / 100 *
                                               static_cast<double>(sample.endNs - sample.startNs) /
                                               1e9
                                         : 1;
                sample.values[static_cast<std::size_t>(m_plan.signals[column])] =
                    scale * (*values)[column];
            }
        }
        return samples;
    }

    Context m_context;
    std::uint32_t m_device;
    double m_dramBytesPerS;
    std::unique_ptr<CuptiChip> m_chip;
    SamplePlan m_plan;
    CUpti_PmSampling_Object* m_sampler = nullptr;

    std::thread m_thread;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::atomic<Stage> m_stage = Stage::Done;
    bool m_isTriggered = false;
    bool m_isCutShort = false;
    Result<std::vector<SignalSample>> m_result;
};

} // namespace

std::unique_ptr<Sampler> makePmSampler(Context context, std::uint32_t device,
                                       double dramBytesPerS) {
    return std::make_unique<PmSampler>(context, device, dramBytesPerS);
}

} // namespace rafter::recorder
