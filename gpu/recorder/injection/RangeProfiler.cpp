#include "gpu/recorder/injection/RangeProfiler.h"

#include "gpu/recorder/cupti/CuptiChip.h"
#include "gpu/recorder/injection/CacheFlusher.h"
#include "gpu/recorder/injection/Hooks.h"
#include "gpu/recorder/injection/KernelArguments.h"
#include "gpu/recorder/injection/OwnCalls.h"

#include <cupti_checkpoint.h>
#include <cupti_range_profiler.h>

namespace rafter::recorder {
namespace {

using namespace NV::Cupti::Checkpoint;

class RangeProfiler final : public Counters {
public:
    RangeProfiler(Context context, std::uint32_t device, MetricRequest request)
        : m_context(static_cast<CUcontext>(context)), m_device(device),
          m_request(std::move(request)) {}

    Result<CounterPlan> acquire() override {
        const OwnCalls own(m_context);
        if (!m_chip) {
            RAFTER_TRY(plan());
        }
        return enable().map([this] { return m_plan; });
    }

    void release() override {
        const OwnCalls own(m_context);
        CUpti_RangeProfiler_Disable_Params disable{
            .structSize = CUpti_RangeProfiler_Disable_Params_STRUCT_SIZE,
            .pRangeProfilerObject = std::exchange(m_profiler, nullptr)};
        RAFTER_CUPTI(cuptiRangeProfilerDisable).raw(&disable);
        m_counterData = {};
        m_nextTurn.reset();
    }

    Result<void> configure(Replay replay, std::size_t launches) override {
        const OwnCalls own(m_context);
        return setConfig(*m_chip, m_plan.metrics, replay, launches, 0);
    }

    Result<TurnPlan> planTurns(std::optional<TurnPlan> early) override {
        auto chip = m_chip->reopen();
        RAFTER_TRY(chip);
        m_turns = early ? std::move(*early) : recorder::planTurns(m_plan, **chip);
        const auto passes = (*chip)->scheduleEach(m_turns.turns);
        RAFTER_TRY(passes);
        if (*passes != m_turns.turns.size()) {
            return fail("CUPTI does not keep the groups of counters apart", "Use --method replay.");
        }
        m_turnChip = std::move(*chip);
        return m_turns;
    }

    // CUPTI keeps the first configuration of a session, and a new session takes half a second. So
    // the turns are the passes of one configuration, each read into fresh counter data. A session
    // can start at any pass, and then goes through them in order.
    Result<void> configureTurn(std::size_t turn) override {
        const OwnCalls own(m_context);
        if (m_nextTurn && turn < *m_nextTurn) {
            release();
            RAFTER_TRY(enable());
        }
        const auto configureFor = [this](std::size_t pass) {
            return setConfig(*m_turnChip, m_turns.turns[pass], Replay::ByCaller, launchesPerTurn,
                             pass);
        };
        for (auto skipped = m_nextTurn.value_or(turn); skipped < turn; ++skipped) {
            RAFTER_TRY(configureFor(skipped).and_then([this] { return start(); }));
            RAFTER_TRY(stop());
        }
        m_nextTurn = turn + 1;
        return configureFor(turn);
    }

    Result<void> start() override {
        const OwnCalls own(m_context);
        RAFTER_TRY(RAFTER_CUDA(cuCtxSynchronize)());
        CUpti_RangeProfiler_Start_Params start{.structSize =
                                                   CUpti_RangeProfiler_Start_Params_STRUCT_SIZE,
                                               .pRangeProfilerObject = m_profiler};
        auto started = RAFTER_CUPTI(cuptiRangeProfilerStart)(&start);
        if (m_nextTurn) {
            endCountingFirstAtExit();
        }
        return started;
    }

    Result<bool> stop() override {
        const OwnCalls own(m_context);
        const auto finished = RAFTER_CUDA(cuCtxSynchronize)();
        CUpti_RangeProfiler_Stop_Params stop{.structSize =
                                                 CUpti_RangeProfiler_Stop_Params_STRUCT_SIZE,
                                             .pRangeProfilerObject = m_profiler};
        const auto stopped = RAFTER_CUPTI(cuptiRangeProfilerStop)(&stop);
        RAFTER_TRY(finished ? stopped : finished);
        return stop.isAllPassSubmitted != 0;
    }

    Result<std::vector<std::vector<double>>> read() override {
        const OwnCalls own(m_context);
        CUpti_RangeProfiler_DecodeData_Params decode{
            .structSize = CUpti_RangeProfiler_DecodeData_Params_STRUCT_SIZE,
            .pRangeProfilerObject = m_profiler};
        RAFTER_TRY(RAFTER_CUPTI(cuptiRangeProfilerDecodeData)(&decode));
        if (decode.numOfRangeDropped > 0) {
            return fail("CUPTI saw more launches than the program made");
        }
        CUpti_RangeProfiler_GetCounterDataInfo_Params info{
            .structSize = CUpti_RangeProfiler_GetCounterDataInfo_Params_STRUCT_SIZE,
            .pCounterDataImage = m_counterData.data(),
            .counterDataImageSize = m_counterData.size()};
        RAFTER_TRY(RAFTER_CUPTI(cuptiRangeProfilerGetCounterDataInfo)(&info));
        std::vector<std::vector<double>> rows;
        for (std::size_t range = 0; range < info.numTotalRanges; ++range) {
            RAFTER_TRY(m_configuredChip->evaluate(m_configuredNames, m_counterData, range)
                           .map([&](std::vector<double> row) { rows.push_back(std::move(row)); }));
        }
        return rows;
    }

    Result<void> flushCaches() override {
        const OwnCalls own(m_context);
        return m_flusher.flush();
    }

    Result<void> launch(const Call& call) override {
        const OwnCalls own(m_context);
        return static_cast<const KernelArguments*>(call.arguments)->launch();
    }

    Result<void> saveMemory() override {
        // The flusher's buffer must exist before the checkpoint does.
        RAFTER_TRY(flushCaches());
        const OwnCalls own(m_context);
        m_checkpoint = {.structSize = CUpti_Checkpoint_STRUCT_SIZE, .ctx = m_context};
        return RAFTER_BIND(checkpointSymbol, cuptiCheckpointSave)(&m_checkpoint);
    }

    Result<void> restoreMemory() override {
        const OwnCalls own(m_context);
        return RAFTER_BIND(checkpointSymbol, cuptiCheckpointRestore)(&m_checkpoint)
            .map_error([](Error error) {
                error.advice =
                    "A kernel ran more than once, so the program's results may be wrong.";
                return error;
            });
    }

    void discardSavedMemory() override {
        const OwnCalls own(m_context);
        RAFTER_BIND(checkpointSymbol, cuptiCheckpointFree).raw(&m_checkpoint);
    }

private:
    Result<void> enable() {
        CUpti_RangeProfiler_Enable_Params enable{
            .structSize = CUpti_RangeProfiler_Enable_Params_STRUCT_SIZE, .ctx = m_context};
        RAFTER_TRY(RAFTER_CUPTI(cuptiRangeProfilerEnable)(&enable));
        m_profiler = enable.pRangeProfilerObject;
        return {};
    }

    Result<void> setConfig(CuptiChip& chip, const std::vector<std::string>& metrics, Replay replay,
                           std::size_t launches, std::size_t pass) {
        m_configuredChip = &chip;
        m_configuredNames = cuptiNames(metrics);
        RAFTER_TRY(resetCounterData(launches));
        CUpti_RangeProfiler_SetConfig_Params config{
            .structSize = CUpti_RangeProfiler_SetConfig_Params_STRUCT_SIZE,
            .pRangeProfilerObject = m_profiler,
            .configSize = chip.configImage().size(),
            .pConfig = chip.configImage().data(),
            .counterDataImageSize = m_counterData.size(),
            .pCounterDataImage = m_counterData.data(),
            .range = CUPTI_AutoRange,
            .replayMode = replay == Replay::ByCupti ? CUPTI_KernelReplay : CUPTI_UserReplay,
            .maxRangesPerPass = launches,
            .numNestingLevels = 1,
            .minNestingLevel = 1,
            .passIndex = pass,
            .targetNestingLevel = 1};
        return RAFTER_CUPTI(cuptiRangeProfilerSetConfig)(&config);
    }

    Result<void> plan() {
        const auto name = CuptiChip::nameOfDevice(m_device);
        RAFTER_TRY(name);
        // The size is that of CUDA 12.6. Newer headers add fields, which older libraries refuse.
        CUpti_Profiler_GetCounterAvailability_Params query{
            .structSize = CUPTI_PROFILER_STRUCT_SIZE(CUpti_Profiler_GetCounterAvailability_Params,
                                                     pCounterAvailabilityImage),
            .ctx = m_context};
        RAFTER_TRY(RAFTER_CUPTI(cuptiProfilerGetCounterAvailability)(&query));
        std::vector<std::uint8_t> availability(query.counterAvailabilityImageSize);
        query.pCounterAvailabilityImage = availability.data();
        RAFTER_TRY(RAFTER_CUPTI(cuptiProfilerGetCounterAvailability)(&query));
        return CuptiChip::open(*name, CuptiChip::Use::Ranges, std::move(availability))
            .and_then([&](std::unique_ptr<CuptiChip> chip) {
                return planCounters(m_request, *chip).map([&](CounterPlan plan) {
                    m_plan = std::move(plan);
                    m_chip = std::move(chip);
                });
            });
    }

    Result<void> resetCounterData(std::size_t launches) {
        CUpti_RangeProfiler_GetCounterDataSize_Params size{
            .structSize = CUpti_RangeProfiler_GetCounterDataSize_Params_STRUCT_SIZE,
            .pRangeProfilerObject = m_profiler,
            .pMetricNames = m_configuredNames.data(),
            .numMetrics = m_configuredNames.size(),
            .maxNumOfRanges = launches,
            .maxNumRangeTreeNodes = static_cast<std::uint32_t>(launches)};
        RAFTER_TRY(RAFTER_CUPTI(cuptiRangeProfilerGetCounterDataSize)(&size));
        m_counterData.resize(size.counterDataSize);
        CUpti_RangeProfiler_CounterDataImage_Initialize_Params image{
            .structSize = CUpti_RangeProfiler_CounterDataImage_Initialize_Params_STRUCT_SIZE,
            .pRangeProfilerObject = m_profiler,
            .counterDataSize = m_counterData.size(),
            .pCounterData = m_counterData.data()};
        return RAFTER_CUPTI(cuptiRangeProfilerCounterDataImageInitialize)(&image);
    }

    CUcontext m_context;
    std::uint32_t m_device;
    MetricRequest m_request;
    std::unique_ptr<CuptiChip> m_chip;
    CounterPlan m_plan;
    std::unique_ptr<CuptiChip> m_turnChip;
    TurnPlan m_turns;
    std::optional<std::size_t> m_nextTurn; ///< Empty until a session has begun.
    CuptiChip* m_configuredChip = nullptr;
    std::vector<const char*> m_configuredNames;
    CUpti_RangeProfiler_Object* m_profiler = nullptr;
    std::vector<std::uint8_t> m_counterData;
    CacheFlusher m_flusher;
    CUpti_Checkpoint m_checkpoint{};
};

} // namespace

std::unique_ptr<Counters> makeRangeProfiler(Context context, std::uint32_t device,
                                            MetricRequest request) {
    return std::make_unique<RangeProfiler>(context, device, std::move(request));
}

} // namespace rafter::recorder
