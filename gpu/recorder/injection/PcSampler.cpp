#include "gpu/recorder/injection/PcSampler.h"

#include "gpu/recorder/injection/Hooks.h"
#include "gpu/recorder/injection/OwnCalls.h"

#include <cupti_pcsampling.h>

#include <algorithm>

namespace rafter::recorder {

namespace {

/// Each SM gives a sample every 2 ^ this many cycles: the shortest period at which an H100 drops
/// none.
constexpr std::uint32_t periodLog2 = 9;

/// Room for the samples of some instructions, which CUPTI fills in.
class PcBuffer {
public:
    explicit PcBuffer(std::size_t reasonCount)
        : m_reasonCount(reasonCount), m_reasons(m_instructions.size() * reasonCount) {}

    CUpti_PCSamplingData* emptied() {
        for (std::size_t index = 0; index < m_instructions.size(); ++index) {
            m_instructions[index] = {.size = sizeof(CUpti_PCSamplingPCData),
                                     .stallReasonCount = m_reasonCount,
                                     .stallReason = &m_reasons[index * m_reasonCount]};
        }
        m_data = {.size = sizeof m_data,
                  .collectNumPcs = m_instructions.size(),
                  .pPcData = m_instructions.data()};
        return &m_data;
    }

    const CUpti_PCSamplingData& data() const { return m_data; }
    bool holdsMore() const { return m_data.totalNumPcs > 0 || m_data.remainingNumPcs > 0; }

private:
    std::size_t m_reasonCount;
    std::vector<CUpti_PCSamplingPCData> m_instructions = std::vector<CUpti_PCSamplingPCData>(4096);
    std::vector<CUpti_PCSamplingStallReason> m_reasons;
    CUpti_PCSamplingData m_data{};
};

class PcSampler final : public CodeProbe {
public:
    explicit PcSampler(Context context) : m_context(static_cast<CUcontext>(context)) {}

    Result<void> start() override {
        const OwnCalls own(m_context);
        RAFTER_TRY(RAFTER_CUDA(cuCtxSynchronize)());
        CUpti_PCSamplingEnableParams enable{.size = CUpti_PCSamplingEnableParamsSize,
                                            .ctx = m_context};
        RAFTER_TRY(RAFTER_CUPTI(cuptiPCSamplingEnable)(&enable));
        CUpti_PCSamplingStartParams start{.size = CUpti_PCSamplingStartParamsSize,
                                          .ctx = m_context};
        auto started = readReasons().and_then([&] { return configure(); }).and_then([&] {
            return RAFTER_CUPTI(cuptiPCSamplingStart)(&start);
        });
        if (!started) {
            disable();
        }
        endCountingFirstAtExit();
        return started;
    }

    Result<std::vector<CodeSample>> stop() override {
        const OwnCalls own(m_context);
        RAFTER_CUDA(cuCtxSynchronize).raw();
        CUpti_PCSamplingStopParams stop{.size = CUpti_PCSamplingStopParamsSize, .ctx = m_context};
        auto samples =
            RAFTER_CUPTI(cuptiPCSamplingStop)(&stop).and_then([this] { return drain(); });
        disable();
        return samples;
    }

private:
    Result<void> readReasons() {
        std::size_t count = 0;
        CUpti_PCSamplingGetNumStallReasonsParams number{
            .size = CUpti_PCSamplingGetNumStallReasonsParamsSize,
            .ctx = m_context,
            .numStallReasons = &count};
        RAFTER_TRY(RAFTER_CUPTI(cuptiPCSamplingGetNumStallReasons)(&number));
        m_indices.resize(count);
        std::vector<std::array<char, CUPTI_STALL_REASON_STRING_SIZE>> texts(count);
        std::vector<char*> names(count);
        std::ranges::transform(texts, names.begin(), [](auto& text) { return text.data(); });
        CUpti_PCSamplingGetStallReasonsParams reasons{.size =
                                                          CUpti_PCSamplingGetStallReasonsParamsSize,
                                                      .ctx = m_context,
                                                      .numStallReasons = count,
                                                      .stallReasonIndex = m_indices.data(),
                                                      .stallReasons = names.data()};
        RAFTER_TRY(RAFTER_CUPTI(cuptiPCSamplingGetStallReasons)(&reasons));
        // The `_not_issued` twins are no known reason, and would count their samples twice.
        constexpr std::string_view prefix = "smsp__pcsamp_warps_issue_stalled_";
        for (std::size_t index = 0; index < count; ++index) {
            const std::string_view name = names[index];
            if (const auto stall = name.starts_with(prefix) ? findStall(name.substr(prefix.size()))
                                                            : std::nullopt) {
                m_stallOfIndex[m_indices[index]] = *stall;
            }
        }
        return {};
    }

    Result<void> configure() {
        m_configured.emplace(m_indices.size());
        std::vector<CUpti_PCSamplingConfigurationInfo> attributes;
        const auto add = [&](CUpti_PCSamplingConfigurationAttributeType type) -> auto& {
            attributes.push_back({.attributeType = type});
            return attributes.back().attributeData;
        };
        add(CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_STALL_REASON).stallReasonData = {
            m_indices.size(), m_indices.data()};
        add(CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_DATA_BUFFER)
            .samplingDataBufferData = {m_configured->emptied()};
        add(CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SCRATCH_BUFFER_SIZE).scratchBufferSizeData = {
            std::size_t{32} << 20};
        add(CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_ENABLE_START_STOP_CONTROL)
            .enableStartStopControlData = {1};
        add(CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_COLLECTION_MODE).collectionModeData = {
            CUPTI_PC_SAMPLING_COLLECTION_MODE_CONTINUOUS};
        add(CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_PERIOD).samplingPeriodData = {
            periodLog2};
        CUpti_PCSamplingConfigurationInfoParams configuration{
            .size = CUpti_PCSamplingConfigurationInfoParamsSize,
            .ctx = m_context,
            .numAttributes = attributes.size(),
            .pPCSamplingConfigurationInfo = attributes.data()};
        return RAFTER_CUPTI(cuptiPCSamplingSetConfigurationAttribute)(&configuration);
    }

    Result<std::vector<CodeSample>> drain() {
        std::vector<CodeSample> samples;
        PcBuffer fetched(m_indices.size());
        for (int emptyRounds = 0; emptyRounds < 3;) {
            CUpti_PCSamplingGetDataParams request{.size = CUpti_PCSamplingGetDataParamsSize,
                                                  .ctx = m_context,
                                                  .pcSamplingData = fetched.emptied()};
            RAFTER_TRY(RAFTER_CUPTI(cuptiPCSamplingGetData)(&request));
            const auto& data = fetched.data();
            for (const auto& instruction : std::span(data.pPcData, data.totalNumPcs)) {
                samples.push_back(sampleOf(instruction));
            }
            if (!fetched.holdsMore() && !m_configured->holdsMore()) {
                break;
            }
            emptyRounds = data.totalNumPcs == 0 ? emptyRounds + 1 : 0;
        }
        return samples;
    }

    CodeSample sampleOf(const CUpti_PCSamplingPCData& instruction) const {
        CodeSample sample{static_cast<std::uint32_t>(instruction.cubinCrc),
                          instruction.functionName == nullptr ? "" : instruction.functionName,
                          instruction.pcOffset};
        for (std::size_t index = 0; index < instruction.stallReasonCount; ++index) {
            const auto reason = instruction.stallReason[index];
            if (const auto stall = m_stallOfIndex.find(reason.pcSamplingStallReasonIndex + 0U);
                stall != m_stallOfIndex.end()) {
                sample.stalls[stall->second] += reason.samples;
            }
        }
        return sample;
    }

    void disable() {
        CUpti_PCSamplingDisableParams disable{.size = CUpti_PCSamplingDisableParamsSize,
                                              .ctx = m_context};
        RAFTER_CUPTI(cuptiPCSamplingDisable).raw(&disable);
        m_configured.reset();
    }

    CUcontext m_context;
    std::vector<std::uint32_t> m_indices;
    std::map<std::uint32_t, std::size_t> m_stallOfIndex;
    std::optional<PcBuffer> m_configured; ///< CUPTI writes to it at any time until it is disabled.
};

} // namespace

std::unique_ptr<CodeProbe> makePcSampler(Context context) {
    return std::make_unique<PcSampler>(context);
}

} // namespace rafter::recorder
