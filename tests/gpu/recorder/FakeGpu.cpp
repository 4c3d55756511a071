#include "tests/gpu/recorder/FakeGpu.h"

#include "gpu/recorder/link/Compatibility.h"
#include "tests/gpu/recorder/FakeChip.h"

#include <iostream>

namespace rafter::test {

using namespace recorder;

namespace {

void require(bool condition, const char* rule) {
    if (!condition) {
        std::cerr << "broken rule: " << rule << '\n';
        std::_Exit(99);
    }
}

} // namespace

class FakeGpu::FakeCounters final : public Counters {
public:
    FakeCounters(FakeGpu& gpu, std::uint32_t device, MetricRequest request)
        : m_gpu(gpu), m_device(device), m_request(std::move(request)) {}

    bool replaysItself() const { return m_replay == Replay::ByCupti; }

    void measure(int work, bool cold) {
        require(replaysItself() || !m_gpu.m_tracing, "no tracing in the caller's passes");
        m_gpu.wait(replaysItself() ? 0.3 : 0.001);
        m_pass.push_back({{"gpu__time_duration.sum", 1500.0 * work},
                          {"smsp__inst_executed.sum", work},
                          {"dram__bytes_read.sum", cold ? work : 0}});
    }

    Result<CounterPlan> acquire() override {
        if (m_gpu.fault == Fault::Forbidden) {
            return tl::unexpected(explainCuptiError("cuptiRangeProfilerEnable",
                                                    "CUPTI_ERROR_INSUFFICIENT_PRIVILEGES"));
        }
        require(!std::exchange(m_held, true), "acquire once");
        FakeChip chip;
        m_plan = planCounters(m_request, chip).value();
        return m_plan;
    }

    void release() override {
        require(std::exchange(m_held, false) && m_gpu.m_inPass != this, "release when idle");
        m_gpu.giveBack(this);
        m_turn.reset();
        m_isConfigured = false;
    }

    Result<TurnPlan> planTurns(std::optional<TurnPlan> early) override {
        require(early.has_value(), "no planning while the program waits");
        return m_turns = early.value_or(TurnPlan{});
    }

    Result<void> configureTurn(std::size_t turn) override {
        require(!m_isConfigured, "a release between replay and rotation");
        m_replay = Replay::ByCaller;
        m_turn = turn;
        return {};
    }

    Result<void> configure(Replay replay, std::size_t launches) override {
        require(!m_turn, "a release between rotation and replay");
        m_isConfigured = true;
        m_replay = replay;
        m_launches = launches;
        m_passes.clear();
        return {};
    }

    Result<void> start() override {
        require(m_held && m_gpu.m_inPass == nullptr && !m_gpu.capturing, "start when idle");
        m_gpu.take(this, m_device);
        m_gpu.m_inPass = this;
        m_pass.clear();
        return {};
    }

    Result<bool> stop() override {
        require(std::exchange(m_gpu.m_inPass, nullptr) == this, "stop after start");
        m_passes.resize(replaysItself() ? m_plan.passes : m_passes.size() + 1, m_pass);
        return m_passes.size() == m_plan.passes;
    }

    /// Each pass gives one counter, as the real ones give a few.
    Result<std::vector<std::vector<double>>> read() override {
        if (m_turn) {
            require(m_pass.size() <= launchesPerTurn, "a window within its size");
            std::vector<std::vector<double>> rows;
            for (const auto& launch : m_pass) {
                auto& row = rows.emplace_back();
                for (const auto& name : m_turns.turns.at(*m_turn)) {
                    row.push_back(m_gpu.fault == Fault::EmptyRows ? missing : launch.at(name));
                }
            }
            return rows;
        }
        require(m_passes.size() == m_plan.passes, "read after the last pass");
        std::vector<std::vector<double>> rows(m_launches);
        for (std::size_t pass = 0; pass < m_passes.size(); ++pass) {
            require(m_passes[pass].size() == m_launches, "the same launches in each pass");
            for (std::size_t launch = 0; launch < m_launches; ++launch) {
                const double value = m_passes[pass][launch].at(m_plan.metrics[pass]);
                rows[launch].push_back(m_gpu.fault == Fault::EmptyRows ? missing : value);
            }
        }
        return rows;
    }

    Result<void> flushCaches() override {
        if (m_gpu.m_inPass == this) {
            measure(999, false);
        }
        m_gpu.m_cold = true;
        return {};
    }

    Result<void> launch(const Call& call) override {
        m_gpu.execute(call);
        return {};
    }

    Result<void> saveMemory() override {
        m_savedEffects = m_gpu.effects;
        return {};
    }

    Result<void> restoreMemory() override {
        m_gpu.effects = m_savedEffects.value();
        return {};
    }

    void discardSavedMemory() override { m_savedEffects.reset(); }

private:
    using Pass = std::vector<std::map<std::string, double>>;

    FakeGpu& m_gpu;
    std::uint32_t m_device;
    MetricRequest m_request;
    CounterPlan m_plan;
    TurnPlan m_turns;
    std::optional<std::size_t> m_turn;
    bool m_isConfigured = false;
    bool m_held = false;
    Replay m_replay = Replay::ByCupti;
    std::size_t m_launches = 0;
    Pass m_pass;
    std::vector<Pass> m_passes;
    std::optional<int> m_savedEffects;
};

class FakeGpu::FakeSampler final : public Sampler {
public:
    explicit FakeSampler(FakeGpu& gpu) : m_gpu(gpu) {}

    void prepare(std::int64_t intervalNs, bool) override {
        m_gpu.take(this);
        m_intervalNs = intervalNs;
        m_startNs = noTime;
    }

    void trigger(bool) override { m_startNs = m_gpu.nowNs(); }

    bool isDone() override { return m_gpu.nowNs() >= m_startNs + samplesPerBurst * m_intervalNs; }

    Result<std::vector<SignalSample>> take() override {
        std::vector<SignalSample> samples;
        for (std::int64_t index = 0; index < samplesPerBurst && m_startNs != noTime; ++index) {
            SignalSample sample{m_startNs + index * m_intervalNs,
                                m_startNs + (index + 1) * m_intervalNs};
            double busyNs = 0;
            for (const auto& run : m_gpu.m_runs) {
                const auto endNs =
                    std::min<std::int64_t>(run.startNs + 1000L * run.work, sample.endNs);
                busyNs += static_cast<double>(
                    std::max<std::int64_t>(endNs - std::max(run.startNs, sample.startNs), 0));
            }
            const double busyPct = 100 * busyNs / static_cast<double>(m_intervalNs);
            sample.values = {busyPct, busyPct / 2, 0, busyNs, 0, 1e9, busyPct / 4, 0, 0, 0};
            samples.push_back(sample);
        }
        m_gpu.giveBack(this);
        return samples;
    }

private:
    FakeGpu& m_gpu;
    std::int64_t m_intervalNs = 0;
    std::int64_t m_startNs = noTime;
};

/// Finds every warp at a kernel's second instruction.
class FakeGpu::FakeCodeProbe final : public CodeProbe {
public:
    FakeCodeProbe(FakeGpu& gpu, bool counts) : m_gpu(gpu), m_counts(counts) {}

    Result<void> start() override {
        m_gpu.synchronize(nullptr);
        require(!m_gpu.m_tracing, "no tracing of sampled or patched code");
        m_gpu.take(this);
        return {};
    }

    Result<std::vector<CodeSample>> stop() override {
        std::vector<CodeSample> samples;
        for (const auto& run : m_gpu.m_runs) {
            auto& sample = samples.emplace_back(CodeSample{0, run.name, instructionBytes});
            if (m_counts) {
                sample.counts.executed = run.work;
            } else {
                sample.stalls.at(findStall("selected").value()) = 100UL * run.work;
                sample.stalls.at(findStall("long_scoreboard").value()) = 300UL * run.work;
            }
        }
        m_gpu.giveBack(this);
        return samples;
    }

private:
    FakeGpu& m_gpu;
    bool m_counts;
};

void FakeGpu::take(const void* instrument, std::uint32_t device) {
    const auto* earlier = std::exchange(m_instrumentOfDevice.at(device), instrument);
    require(earlier == nullptr || earlier == instrument, "one instrument at a time");
    m_runs.clear();
}

void FakeGpu::giveBack(const void* instrument) {
    std::ranges::replace(m_instrumentOfDevice, instrument, nullptr);
}

std::unique_ptr<Sampler> FakeGpu::sampler(Context, std::uint32_t) {
    return std::make_unique<FakeSampler>(*this);
}

std::unique_ptr<CodeProbe> FakeGpu::codeSampler(Context) {
    return std::make_unique<FakeCodeProbe>(*this, false);
}

std::unique_ptr<CodeProbe> FakeGpu::codeCounter(Context, std::uint32_t) {
    return std::make_unique<FakeCodeProbe>(*this, true);
}

void FakeGpu::execute(const Call& call, bool inGraph) {
    const std::scoped_lock lock(m_mutex);
    const int work = *static_cast<const int*>(call.arguments);
    const bool cold = std::exchange(m_cold, false);
    if (m_inPass != nullptr) {
        require(!inGraph && !call.name.starts_with("nccl"), "no graph or NCCL in a pass");
        require(call.name != "waits_for_peer", "no kernel that waits for a peer in a pass");
        m_inPass->measure(work, cold);
    }
    ++effects;
    const auto startNs = m_clockNs;
    m_runs.push_back({std::string(call.name), work, static_cast<std::int64_t>(startNs)});
    const bool replayed = m_inPass != nullptr && m_inPass->replaysItself();
    KernelRecord record{call.correlation,
                        call.device,
                        7,
                        {},
                        {call.grid, call.block, 32, 0, replayed ? 8192 : 65536}};
    if (!replayed && fault != Fault::Untimed) {
        record.startNs = startNs;
        record.endNs = startNs + 1000ULL * work;
    }
    m_clockNs = startNs + 1'000'000;
    if (m_tracing && fault != Fault::NoRecords) {
        m_kernels.emplace_back(call.name, record);
    }
}

void FakeGpu::copy(const Call& call, std::uint64_t bytes) {
    const std::scoped_lock lock(m_mutex);
    m_transfers.push_back({call.correlation, call.device, TransferKind::HostToDevice, bytes,
                           m_clockNs, m_clockNs + 500, 7, true});
    m_clockNs += 1000;
}

DeviceEvent FakeGpu::describe(std::uint32_t device) {
    return {"uuid-" + std::to_string(device),
            {"GPU " + std::to_string(device), {{9, 0}}, 132, 1e9, 4e9}};
}

Result<std::unique_ptr<Chip>> FakeGpu::openChip(std::uint32_t) {
    return std::make_unique<FakeChip>();
}

std::unique_ptr<Counters> FakeGpu::counters(Context, std::uint32_t device,
                                            const MetricRequest& request) {
    return std::make_unique<FakeCounters>(*this, device, request);
}

void FakeGpu::synchronize(Context) {
    require(!capturing, "no waiting during a capture");
}

void FakeGpu::flushRecords(bool all) {
    const std::scoped_lock lock(m_mutex);
    const auto isUnfinished = [](const auto& entry) { return entry.second.startNs == 0; };
    if (!all && std::ranges::any_of(m_kernels, isUnfinished)) {
        return;
    }
    for (auto& [name, record] : std::exchange(m_kernels, {})) {
        record.name = name;
        log->add(record);
    }
    for (const auto& record : std::exchange(m_transfers, {})) {
        log->add(record);
    }
}

} // namespace rafter::test
