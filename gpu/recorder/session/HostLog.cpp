#include "gpu/recorder/session/HostLog.h"

namespace rafter::recorder {

void HostLog::addCall(std::string_view function, std::uint32_t correlation, Interval time) {
    const std::scoped_lock lock(m_mutex);
    post(SliceKind::Call, function, threadNumber(), time, keyOf(correlation));
}

void HostLog::addOverhead(Interval time) {
    const std::scoped_lock lock(m_mutex);
    post(SliceKind::Overhead, "Reading counters", threadNumber(), time, 0);
}

void HostLog::open(const OpenRange& range) {
    const std::scoped_lock lock(m_mutex);
    if (m_openRanges.insert(range.id).second) {
        post(range.kind, range.label, range.thread, {range.startNs, noTime}, range.id);
    }
}

void HostLog::close(const OpenRange& range, std::int64_t endNs) {
    const std::scoped_lock lock(m_mutex);
    if (m_openRanges.erase(range.id) > 0) {
        post(range.kind, range.label, range.thread, {range.startNs, endNs}, range.id);
    }
}

void HostLog::post(SliceKind kind, std::string_view name, std::uint64_t thread, Interval time,
                   std::uint64_t key) {
    auto& labels = m_labels[kind];
    m_outbox.add([&](Batch& batch) {
        auto label = labels.find(name);
        if (label == labels.end()) {
            label = labels.emplace(name, m_labelCount++).first;
            batch.sliceLabels.push_back({kind, std::string(name)});
        }
        batch.slices.push_back({.thread = thread,
                                .label = label->second,
                                .startNs = time.startNs,
                                .durationNs = time.endNs == noTime ? missing : time.durationNs(),
                                .key = key});
    });
}

} // namespace rafter::recorder
