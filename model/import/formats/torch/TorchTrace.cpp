#include "model/import/formats/torch/TorchTrace.h"

#include "model/import/formats/torch/EventStream.h"
#include "model/import/formats/torch/TraceMetadata.h"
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

/// A trace is of one process; its "pid" is a device or a label as often as a process id.
class EventCollector {
public:
    Result<void> add(std::span<const Event> events) {
        constexpr std::size_t lookAhead = 6;
        for (std::size_t index = 0; index < events.size(); ++index) {
            // The text may lie in the cache of the core that parsed it.
            const auto& later = events[std::min(index + lookAhead, events.size() - 1)];
            __builtin_prefetch(later.name.data());
            __builtin_prefetch(later.thread.data());
            if (events[index].name.size() > limits::nameLength.value) {
                return failLimit(limits::nameLength, "an event of the trace");
            }
            add(events[index]);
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
        return std::move(m_trace).finish("pytorch", stop);
    }

private:
    void add(const Event& event) {
        auto name = event.name;
        if (event.nameHasEscapes) {
            name = m_name = json::unescape(name);
        }
        if (event.kind == EventKind::Call) {
            m_trace.addCall(m_trace.apiFunction(name), threadOf(event), event.time,
                            event.correlation);
        } else if (event.kind == EventKind::Operator) {
            m_trace.addOperator(threadOf(event), name, event.time);
        } else if (event.kind == EventKind::Annotation) {
            m_trace.addRange(threadOf(event), name, event.time);
        } else if (event.kind == EventKind::Kernel) {
            m_trace.addLaunch(m_trace.builder().kernel(name.empty() ? "unnamed kernel" : name),
                              event.config, workOf(event));
        } else {
            m_trace.addTransfer(event.kind == EventKind::Copy ? transferKindOf(name)
                                                              : TransferKind::Memset,
                                event.bytes, workOf(event));
        }
    }

    std::uint32_t threadOf(const Event& event) {
        if (m_thread == none || event.thread != m_threadId || event.process != m_processId) {
            m_threadId = event.thread;
            m_processId = event.process;
            m_thread = m_trace.thread(0, m_threadNames.intern(m_processId + '/' + m_threadId));
        }
        return m_thread;
    }

    GpuWork workOf(const Event& event) {
        m_usedDevices.insert(event.device);
        m_untimedWork += event.isPlaced && event.time.isWhole() ? 0 : 1;
        return {.time = event.time,
                .device = m_trace.builder().device(event.device),
                .stream = event.stream,
                .correlation = event.correlation,
                .isPlaced = event.isPlaced};
    }

    TraceBuilder m_trace;
    std::string m_name;
    std::uint64_t m_untimedWork = 0;
    std::set<std::int64_t> m_usedDevices;
    NameTable m_threadNames;
    /// The thread of the last event, which is nearly always that of the next.
    std::string m_processId;
    std::string m_threadId;
    std::uint32_t m_thread = none;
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
