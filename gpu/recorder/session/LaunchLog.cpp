#include "gpu/recorder/session/LaunchLog.h"

#include "model/profile/names/KernelName.h"

#include <algorithm>

namespace rafter::recorder {
namespace {

/// Far more calls than the driver and CUPTI's buffers can hold in flight.
constexpr std::size_t notesPerGeneration = 1 << 17;

bool isNamedLikeCommunication(std::string_view name) {
    return categorise(demangle(name)) == Category::Communication;
}

std::int64_t startOf(const auto& record) {
    return record.startNs == 0 ? noTime : static_cast<std::int64_t>(record.startNs);
}

double durationOf(const auto& record) {
    const bool timed = record.startNs != 0 && record.endNs >= record.startNs;
    return timed ? static_cast<double>(record.endNs - record.startNs) : missing;
}

} // namespace

CallNote LaunchLog::note(const Call& call, bool hidden) {
    CallNote note{
        .kind = call.kind, .recorded = m_profiling && !hidden, .correlation = call.correlation};
    note.range = note.recorded ? m_ranges.current() : none;
    if (call.kind == Call::Kind::Kernel) {
        const std::scoped_lock lock(m_mutex);
        note.shape = shapeOf({call.device, kernelNamed(call.name), call.grid, call.block,
                              call.dynamicSharedBytes, call.smCount},
                             call.function);
        note.shape = m_poolsBuilds ? poolOf(note.shape) : note.shape;
        note.group = m_shapes[note.shape].group;
        note.recorded = note.recorded && passesFilter(m_shapes[note.shape]);
        m_ledger.addCall(note.shape, note.recorded);
    }
    return note;
}

void LaunchLog::expect(const CallNote& note) {
    const auto untracedAt = m_pauses > 0 ? m_gpu.nowNs() : noTime;
    const std::scoped_lock lock(m_mutex);
    if (m_notes.size() >= notesPerGeneration) {
        std::swap(m_notes, m_olderNotes);
        m_notes.clear();
    }
    auto& kept = m_notes[note.correlation] = note;
    if (note.kind != Call::Kind::Kernel || !note.recorded) {
        return;
    }
    kept.untracedAtNs = untracedAt;
    m_awaitedKernels += untracedAt == noTime ? 1 : 0;
}

void LaunchLog::settle(std::uint32_t correlation, bool succeeded) {
    const std::scoped_lock lock(m_mutex);
    auto* note = findNote(correlation);
    if (note == nullptr || !note->recorded || (succeeded && note->untracedAtNs == noTime)) {
        return;
    }
    if (succeeded) {
        post(*note, note->untracedAtNs, missing);
    } else if (note->kind == Call::Kind::Kernel && note->untracedAtNs == noTime) {
        --m_awaitedKernels;
    }
    note->recorded = false;
}

void LaunchLog::add(const KernelRecord& record) {
    const std::scoped_lock lock(m_mutex);
    auto* const found = findNote(record.correlation);
    auto note = found != nullptr ? *found : CallNote{Call::Kind::Graph, m_profiling};
    if (note.untracedAtNs != noTime) {
        return;
    }
    note.correlation = record.correlation;
    const auto kernel = kernelNamed(record.name);
    const auto addRun = [&](std::uint32_t shape) {
        if (!note.measured && !std::isnan(durationOf(record))) {
            m_ledger.addRun(record.device,
                            {shape, startOf(record), static_cast<std::int64_t>(record.endNs)});
        }
    };
    if (note.shape != none && m_shapes[note.shape].key.kernel == kernel) {
        m_awaitedKernels -= note.recorded ? 1 : 0;
    } else if (note.recorded && !note.measured) {
        // A graph's kernel, or one that another kernel launched: it has no call of its own.
        note.shape = shapeOf({record.device, kernel, *record.config.grid, *record.config.block,
                              record.dynamicSharedBytes},
                             nullptr);
        auto& shape = m_shapes[note.shape];
        note.group = shape.group;
        note.recorded = passesFilter(shape);
        shape.recordedInGraph = shape.recordedInGraph || note.recorded;
    } else {
        addRun(none);
        return;
    }
    addRun(note.recorded ? note.shape : none);

    auto& shape = m_shapes[note.shape];
    // A replayed kernel's record has a carve-out that the kernel did not run with. The shape then
    // stays without one, so that its launches keep one configuration.
    const bool wasSeen = shape.config.registersPerThread.has_value();
    const bool isReliable = record.startNs != 0 && (!wasSeen || shape.config.carveOutBytes);
    const auto carveOutBytes = (isReliable ? record.config : shape.config).carveOutBytes;
    shape.config = record.config;
    shape.config.carveOutBytes = carveOutBytes;
    shape.stream = record.stream;
    if (!note.recorded) {
        return;
    }
    if (note.measured) {
        post(note, record.startNs == 0 ? m_gpu.nowNs() : startOf(record), missing);
        return;
    }
    if (std::isnan(durationOf(record))) {
        m_outbox.warn("untimed_launches",
                      "CUPTI gave no time for some launches. Each shows the median time of its "
                      "launch configuration, if that is known.");
    }
    post(note, startOf(record), durationOf(record));
}

void LaunchLog::add(const TransferRecord& record) {
    const std::scoped_lock lock(m_mutex);
    // Under a kernel's call, or under none, it is the recorder that copies.
    const auto* note = findNote(record.correlation);
    if (note == nullptr || !note->recorded || note->kind == Call::Kind::Kernel) {
        return;
    }
    const Transfer transfer{.kind = record.kind,
                            .device = sentDevice(record.device),
                            .range = sentRange(note->range),
                            .startNs = startOf(record),
                            .durationNs = durationOf(record),
                            .bytes = static_cast<double>(record.bytes)};
    m_outbox.add([&](Batch& batch) {
        batch.transfers.push_back(transfer);
        batch.transferOrigins.push_back(
            {keyOf(record.correlation), 0, record.stream, record.isPageable});
    });
}

void LaunchLog::addDropped(std::uint64_t count) {
    const std::scoped_lock lock(m_mutex);
    m_dropped += count;
    m_outbox.warn("dropped_records",
                  "CUPTI dropped records, so launches or copies are missing. Record a shorter "
                  "part of the program.",
                  count);
}

void LaunchLog::pauseTracing() {
    const std::scoped_lock lock(m_pauseMutex);
    if (m_pauses++ == 0) {
        m_gpu.traceKernels(false);
    }
}

void LaunchLog::resumeTracing() {
    const std::scoped_lock lock(m_pauseMutex);
    if (m_pauses == 1) {
        m_gpu.traceKernels(true);
    }
    --m_pauses;
}

std::uint32_t LaunchLog::groupInStep(std::size_t position, std::uint32_t shape) {
    const std::scoped_lock lock(m_mutex);
    const auto [entry, added] = m_stepGroups.try_emplace({position, shape});
    if (added) {
        entry->second = newGroup(m_shapes[shape].group);
    }
    return entry->second;
}

bool LaunchLog::wantsCounters(std::uint32_t shape) {
    const std::scoped_lock lock(m_mutex);
    return !m_shapes[shape].claimed && !m_kernels[m_shapes[shape].key.kernel].isCommunication;
}

void LaunchLog::setClaimed(std::uint32_t shape, bool claimed) {
    const std::scoped_lock lock(m_mutex);
    m_shapes[shape].claimed = claimed;
}

bool LaunchLog::isCommunication(std::uint32_t shape) {
    const std::scoped_lock lock(m_mutex);
    return m_kernels[m_shapes[shape].key.kernel].isCommunication;
}

void LaunchLog::addCounters(std::uint32_t shape, std::uint32_t group, const CounterPlan& plan,
                            std::vector<double> values) {
    const std::scoped_lock lock(m_mutex);
    auto& owner = m_shapes[shape];
    if (!m_kernels[owner.key.kernel].matchesFilter) {
        return;
    }
    m_ledger.mark(shape, &ShapeAccount::hasSomeCounters);
    m_ledger.mark(shape, &ShapeAccount::hasAllCounters);
    CounterEvent event{{group}, plan.metrics, std::move(values)};
    if (!std::exchange(owner.hasCounters, true) && group != owner.group) {
        event.groups.push_back(owner.group);
    }
    m_outbox.add([&](Batch& batch) { batch.counters.push_back(std::move(event)); });
}

void LaunchLog::addValues(std::uint32_t shape, const CounterValues& values, CounterExtent extent) {
    const std::scoped_lock lock(m_mutex);
    auto& owner = m_shapes[shape];
    if (extent >= CounterExtent::Some) {
        owner.hasCounters = true;
        m_ledger.mark(shape, &ShapeAccount::hasSomeCounters);
    }
    if (extent == CounterExtent::All) {
        m_ledger.mark(shape, &ShapeAccount::hasAllCounters);
    }
    CounterEvent event{.groups = {owner.group}, .extent = extent};
    for (const auto& [name, value] : values) {
        event.names.push_back(name);
        event.values.push_back(value);
    }
    m_outbox.add([&](Batch& batch) { batch.counters.push_back(std::move(event)); });
}

void LaunchLog::addCode(std::uint32_t shape, CodeProfile code) {
    const std::scoped_lock lock(m_mutex);
    auto stored = records::storeCode(sentKernel(m_shapes[shape].key.kernel), std::move(code));
    m_outbox.add([&](Batch& batch) { batch.code.push_back(std::move(stored)); });
}

void LaunchLog::noteDeviceGraph() {
    m_outbox.warn("device_graphs", "The program makes graphs that the GPU launches by itself. The "
                                   "kernels of those launches are missing.");
}

std::string LaunchLog::kernelName(std::uint32_t shape) {
    const std::scoped_lock lock(m_mutex);
    return m_names[m_shapes[shape].key.kernel];
}

bool LaunchLog::filterIsCounting() {
    const std::scoped_lock lock(m_mutex);
    return m_filter.isCounting();
}

bool LaunchLog::awaitsKernels() {
    const std::scoped_lock lock(m_mutex);
    return m_awaitedKernels > static_cast<std::int64_t>(m_dropped);
}

bool LaunchLog::hasRecordedKernels() {
    const std::scoped_lock lock(m_mutex);
    return m_sentKernels > 0;
}

void LaunchLog::finish(const Settings& settings) {
    const std::scoped_lock lock(m_mutex);
    if (const auto lost = m_awaitedKernels - static_cast<std::int64_t>(m_dropped); lost > 0) {
        m_outbox.warn("missing_launches",
                      "Some launches left no record: a kernel failed, or another profiler in the "
                      "program, such as torch.profiler, took over CUPTI.",
                      lost);
    }
    if (!settings.metrics.needsCounters() || settings.method == CountingMethod::Sample) {
        return;
    }
    const bool isAuto = settings.method == CountingMethod::Auto;
    const std::string have =
        isAuto && !settings.replaysEverything() ? "have sampled values at most" : "have times only";
    for (const auto& shape : m_shapes) {
        if (!shape.recorded || shape.hasCounters) {
            continue;
        }
        if (m_kernels[shape.key.kernel].isCommunication) {
            m_outbox.warn("communication_kernels", "Communication kernels such as NCCL's " + have +
                                                       ", because they hang when replayed.");
        } else if (shape.recordedInGraph) {
            m_outbox.warn("graph_kernels", "Kernels that ran only inside a CUDA graph " + have +
                                               ". To get their counters, also launch them outside "
                                               "it while recording.");
        } else if (isAuto && m_talksToPeers) {
            m_outbox.warn("peer_process",
                          "The program talks to other GPUs, so its kernels " + have +
                              ". --method rotate reads the counters, but hangs if a kernel waits "
                              "for one that the same process launches later.");
        }
    }
}

std::uint32_t LaunchLog::kernelNamed(std::string_view name) {
    const auto kernel = m_names.intern(name);
    if (kernel == m_kernels.size()) {
        m_kernels.push_back({m_filter.matchesName(name), isNamedLikeCommunication(name)});
        if (m_kernels.back().isCommunication) {
            notePeers();
        }
    }
    return kernel;
}

std::uint32_t LaunchLog::shapeOf(const ShapeKey& key, const void* function) {
    // A record does not name its function, and is taken for the newest shape with its key.
    const auto [first, last] = m_shapesByKey.equal_range(key);
    for (auto entry = last; entry != first;) {
        auto& shape = m_shapes[(--entry)->second];
        shape.function = shape.function == nullptr ? function : shape.function;
        if (function == nullptr || function == shape.function) {
            return entry->second;
        }
    }
    m_shapes.push_back({key, function, newGroup(none), {.grid = key.grid, .block = key.block}});
    const auto& kernel = m_kernels[key.kernel];
    m_ledger.open({key.device, key.kernel, kernel.matchesFilter && !kernel.isCommunication});
    return m_shapesByKey.emplace(key, m_shapes.size() - 1)->second;
}

std::uint32_t LaunchLog::poolOf(std::uint32_t shape) const {
    if (m_shapes[shape].invocations > 0) {
        return shape;
    }
    std::vector<std::uint32_t> builds;
    for (auto [entry, end] = m_shapesByKey.equal_range(m_shapes[shape].key); entry != end;
         ++entry) {
        if (m_shapes[entry->second].invocations > 0) {
            builds.push_back(entry->second);
        }
    }
    return builds.size() >= 2 ? builds.back() : shape;
}

std::uint32_t LaunchLog::newGroup(std::uint32_t standIn) {
    m_outbox.add([&](Batch& batch) { batch.groups.push_back(standIn); });
    return m_groupCount++;
}

bool LaunchLog::passesFilter(Shape& shape) {
    return m_kernels[shape.key.kernel].matchesFilter && m_filter.take(++shape.invocations);
}

CallNote* LaunchLog::findNote(std::uint32_t correlation) {
    for (auto* notes : {&m_notes, &m_olderNotes}) {
        if (const auto found = notes->find(correlation); found != notes->end()) {
            return &found->second;
        }
    }
    return nullptr;
}

void LaunchLog::post(const CallNote& note, std::int64_t startNs, double durationNs) {
    auto& shape = m_shapes[note.shape];
    shape.recorded = true;
    const auto kernel = sentKernel(shape.key.kernel);
    const auto device = sentDevice(shape.key.device);
    const auto range = sentRange(note.range);
    m_outbox.add([&](Batch& batch) {
        batch.launches.push_back({kernel, shape.config, startNs, durationNs, shape.stream, device,
                                  range, note.group, note.measured, keyOf(note.correlation),
                                  shape.key.smCount});
    });
}

std::uint16_t LaunchLog::sentDevice(std::uint32_t device) {
    const auto [entry, added] = m_devices.try_emplace(device, m_devices.size());
    if (added) {
        auto event = m_gpu.describe(device);
        m_outbox.add([&](Batch& batch) { batch.devices.push_back(std::move(event)); });
    }
    return entry->second;
}

std::uint32_t LaunchLog::sentKernel(std::uint32_t kernel) {
    auto& sentAs = m_kernels[kernel].sentAs;
    if (sentAs == none) {
        sentAs = m_sentKernels++;
        m_outbox.add([&](Batch& batch) { batch.kernels.push_back(m_names[kernel]); });
    }
    return sentAs;
}

std::uint32_t LaunchLog::sentRange(std::uint32_t range) {
    if (range != none && range >= m_sentRanges) {
        const auto nodes = m_ranges.nodesFrom(m_sentRanges);
        m_sentRanges += nodes.size();
        m_outbox.add(
            [&](Batch& batch) { std::ranges::copy(nodes, std::back_inserter(batch.ranges)); });
    }
    return range;
}

} // namespace rafter::recorder
