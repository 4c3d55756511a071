#include "model/import/formats/torch/TorchTrace.h"

#include "model/import/formats/torch/EventStream.h"
#include "model/import/formats/torch/HostLabels.h"
#include "model/import/formats/torch/MergedRanks.h"
#include "model/import/formats/torch/RecentNames.h"
#include "model/import/formats/torch/TraceMetadata.h"
#include "model/import/formats/torch/XlaEvents.h"
#include "model/import/shared/Limits.h"
#include "model/import/shared/json/JsonString.h"
#include "model/import/shared/text/Spelling.h"
#include "model/import/shared/trace/TraceBuilder.h"
#include "model/import/shared/trace/TransferName.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace rafter::torch_trace {
namespace {

using text::holds;

class EventCollector {
public:
    Result<void> add(std::span<const Event> events) {
        constexpr std::size_t lookAhead = 6;
        for (std::size_t index = 0; index < events.size(); ++index) {
            // The text may lie in the cache of the core that parsed it.
            const auto& later = events[std::min(index + lookAhead, events.size() - 1)];
            __builtin_prefetch(later.name.data());
            __builtin_prefetch(later.thread.data());
            if (events[index].name.size() <= limits::nameLength.value) {
                add(events[index]);
            } else if (events[index].kind < EventKind::Frame) {
                return failLimit(limits::nameLength, "an event of the trace");
            }
        }
        return {};
    }

    Result<Profile> finish(TraceRemainder remainder, const std::stop_token& stop) && {
        auto& builder = m_trace.builder();
        auto metadata = readMetadata(std::move(remainder.metadata));
        builder.profile().capture.settings = std::move(metadata.settings);
        if (m_usedDevices.empty() && !metadata.devices.empty()) {
            m_usedDevices.insert(metadata.devices.begin()->first);
        }
        for (const auto id : m_usedDevices) {
            const auto index = builder.device(id);
            builder.profile().devices[index] = metadata.devices[id];
        }
        auto& profile = builder.profile();
        if (m_ranks.isMerged() && !m_xla.isXlaTrace()) {
            m_ranks.separate(profile);
        } else {
            m_trace.host().mergeProcesses();
            profile.job = {{}, metadata.worldSize, metadata.baseTimeNs};
            if (metadata.rank && profile.devices.size() == 1) {
                profile.job.rankOfDevice = {*metadata.rank};
            }
        }
        m_ranks = {};
        if (remainder.cutOff) {
            builder.warn("truncated",
                         "The trace is cut off. Only the events before the cut are shown.");
        }
        if (remainder.hasAnotherTrace) {
            builder.warn("mixed_formats", "The file holds a second trace, which was left out. To "
                                          "see it, put it in a file of its own.");
        }
        if (m_untimedWork > 0) {
            builder.warn(
                "unreadable_values",
                fmt::format("The trace has no usable \"ts\" or \"dur\" for {} of its kernels and "
                            "copies. That start or duration counts as missing.",
                            m_untimedWork),
                m_untimedWork);
        }
        if (const auto invalid = remainder.skippedEvents + remainder.repairedEvents; invalid > 0) {
            builder.warn("invalid_json",
                         fmt::format("The trace holds events that are not valid JSON: {} skipped, "
                                     "{} read in spite of it. These are usually Python frames, "
                                     "which take nothing from the kernels.",
                                     remainder.skippedEvents, remainder.repairedEvents),
                         invalid);
        }
        return std::move(m_trace).finish(m_xla.isXlaTrace() ? "xla" : "pytorch", stop);
    }

private:
    /// Valid until the next call.
    std::string_view nameOf(const Event& event) {
        return holds(event.name, "\\") ? m_name = json::unescape(event.name) : event.name;
    }

    void add(const Event& event) {
        if (event.kind == EventKind::Naming) {
            m_xla.addNaming(event);
        } else if (event.kind == EventKind::Uncategorised) {
            m_xla.add(event, nameOf(event));
        } else if (event.kind >= EventKind::Call) {
            addHostEvent(event);
        } else if (event.kind == EventKind::Kernel) {
            auto& timeline = m_trace.host().timeline();
            if (const auto detail = m_details.intern(event.arguments, timeline); detail != none) {
                timeline.launchDetails.push_back(
                    {static_cast<std::uint32_t>(m_trace.builder().profile().launches.size()),
                     detail});
            }
            const auto kernel = m_names.numberOf(event, [&] {
                return m_trace.builder().kernel(event.name.empty() ? "unnamed kernel"
                                                                   : nameOf(event));
            });
            m_trace.addLaunch(kernel, event.config, workOf(event));
        } else {
            const auto name = nameOf(event);
            m_trace.addTransfer(event.kind == EventKind::Copy ? transferKindOf(name)
                                                              : TransferKind::Memset,
                                event.bytes, isPageableCopy(name), workOf(event));
        }
    }

    std::uint32_t labelOf(EventKind kind, std::string_view name) {
        auto& host = m_trace.host();
        switch (kind) {
        case EventKind::Call:
            return host.label(SliceKind::Call, name);
        case EventKind::Operator:
            return host.label(operatorKindOf(name), name);
        case EventKind::Annotation:
            return host.label(rangeKindOf(name), name);
        case EventKind::Frame:
            return frameLabel(host, name);
        default:
            return host.label(SliceKind::Overhead, name);
        }
    }

    void addHostEvent(const Event& event) {
        auto& host = m_trace.host();
        if (m_thread == none || event.thread != m_threadId || event.process != m_processId) {
            m_threadId = event.thread;
            m_processId = event.process;
            m_process = m_ranks.process(m_processId);
            m_thread = host.thread(m_process, m_threadNames.intern(m_threadId));
        }
        const auto label =
            m_names.numberOf(event, [&] { return labelOf(event.kind, nameOf(event)); });
        if (host.timeline().labels[label].role <= CallRole::BlockingCopy) {
            m_ranks.addCall(m_process, event);
        }
        host.add({m_thread, label, event.time, keyOf(event.correlation),
                  m_details.intern(event.arguments, host.timeline())});
    }

    TracedWork workOf(const Event& event) {
        m_usedDevices.insert(event.device);
        m_ranks.addWork(event);
        m_untimedWork += event.isPlaced && event.time.isWhole() ? 0 : 1;
        return {.time = event.time,
                .device = m_trace.builder().device(event.device),
                .stream = event.stream,
                .correlation = event.correlation,
                .isPlaced = event.isPlaced};
    }

    TraceBuilder m_trace;
    XlaEvents m_xla{m_trace};
    MergedRanks m_ranks;
    DetailTable m_details;
    RecentNames m_names;
    std::string m_name;
    std::uint64_t m_untimedWork = 0;
    std::set<std::int64_t> m_usedDevices;
    NameTable m_threadNames;
    /// The thread of the last event, which is nearly always that of the next.
    std::string m_processId;
    std::string m_threadId;
    std::uint32_t m_thread = none;
    std::uint16_t m_process = 0;
};

} // namespace

bool recognises(std::string_view head) {
    const auto first = head.find_first_not_of("\xEF\xBB\xBF \t\r\n");
    if (first != std::string_view::npos && head[first] == '{') {
        // Any of the others may come first, and push the events out of the head.
        static constexpr std::array keys{R"("traceEvents")",     R"("deviceProperties")",
                                         R"("distributedInfo")", R"("schemaVersion")",
                                         R"("stackFrames")",     R"("displayTimeUnit")",
                                         R"("otherData")",       R"("systemTraceEvents")"};
        return std::ranges::any_of(keys, [head](const char* key) { return holds(head, key); });
    }
    const auto second = head.find_first_not_of(" \t\r\n", first + 1);
    return first != std::string_view::npos && head[first] == '[' &&
           second != std::string_view::npos && head[second] == '{' && holds(head, "\"ph\"");
}

Result<Profile> read(Input& input, const LoadOptions& options) {
    EventCollector collector;
    return streamEvents(input, options,
                        [&](std::span<const Event> events) { return collector.add(events); })
        .and_then([&](TraceRemainder remainder) {
            return std::move(collector).finish(std::move(remainder), options.stop);
        });
}

} // namespace rafter::torch_trace
