#include "model/import/formats/torch/TorchTrace.h"

#include "model/import/formats/torch/EventStream.h"
#include "model/import/formats/torch/HostLabels.h"
#include "model/import/formats/torch/MergedRanks.h"
#include "model/import/formats/torch/TraceMetadata.h"
#include "model/import/formats/torch/XlaEvents.h"
#include "model/import/shared/Limits.h"
#include "model/import/shared/json/JsonString.h"
#include "model/import/shared/text/Spelling.h"
#include "model/import/shared/trace/TraceBuilder.h"
#include "model/import/shared/trace/TransferName.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace rafter::torch_trace {
namespace {

using text::holds;

class EventCollector {
public:
    Result<void> add(const EventBatch& batch) {
        m_numberOfName.assign(batch.names.size(), none);
        m_places.assign(batch.places.size(), {});
        for (const auto& event : batch.events) {
            if (batch.names[event.name].text.size() <= limits::nameLength.value) {
                add(batch, event);
            } else if (event.kind < EventKind::Frame) {
                return failLimit(limits::nameLength, "an event of the trace");
            }
        }
        return {};
    }

    Result<Profile> finish(TraceRemainder remainder, const std::stop_token& stop) && {
        auto& builder = m_trace.builder();
        auto metadata = readMetadata(std::move(remainder.metadata));
        builder.profile().capture.settings = std::move(metadata.settings);
        if (m_indexOfDevice.empty() && !metadata.devices.empty()) {
            const auto first = metadata.devices.begin()->first;
            m_indexOfDevice[first] = builder.device(first);
        }
        for (const auto& [id, index] : m_indexOfDevice) {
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
    /// The numbers of an EventPlace, each from when it is first needed.
    struct PlaceNumbers {
        std::optional<std::uint16_t> process;
        std::uint32_t thread = none;
    };

    /// Valid until the next call.
    std::string_view nameOf(const EventBatch& batch, const Event& event) {
        const auto name = batch.names[event.name].text;
        return holds(name, "\\") ? m_name = json::unescape(name) : name;
    }

    std::uint16_t processOf(const EventBatch& batch, const Event& event) {
        auto& process = m_places[event.place].process;
        if (!process) {
            process = m_ranks.process(batch.places[event.place].process);
        }
        return *process;
    }

    void add(const EventBatch& batch, const Event& event) {
        if (event.kind == EventKind::Naming) {
            m_xla.addNaming(event, batch.places[event.place], nameOf(batch, event));
        } else if (event.kind == EventKind::Uncategorised) {
            m_xla.add(event, batch.places[event.place], nameOf(batch, event));
        } else if (event.kind >= EventKind::Call) {
            addHostEvent(batch, event);
        } else if (event.kind == EventKind::Kernel) {
            addKernel(batch, event);
        } else {
            const auto name = nameOf(batch, event);
            m_trace.addTransfer(
                event.kind == EventKind::Copy ? transferKindOf(name) : TransferKind::Memset,
                batch.work[event.work].bytes, isPageableCopy(name), workOf(batch, event));
        }
    }

    void addKernel(const EventBatch& batch, const Event& event) {
        auto& timeline = m_trace.host().timeline();
        if (const auto detail = m_details.intern(event.arguments, timeline); detail != none) {
            timeline.launchDetails.push_back(
                {static_cast<std::uint32_t>(m_trace.builder().profile().launches.size()), detail});
        }
        auto& kernel = m_numberOfName[event.name];
        if (kernel == none) {
            const auto name = nameOf(batch, event);
            kernel = m_trace.builder().kernel(name.empty() ? "unnamed kernel" : name);
        }
        m_trace.addLaunch(kernel, batch.work[event.work].config, workOf(batch, event));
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

    void addHostEvent(const EventBatch& batch, const Event& event) {
        auto& host = m_trace.host();
        const auto process = processOf(batch, event);
        auto& thread = m_places[event.place].thread;
        if (thread == none) {
            thread = host.thread(process, m_threadNames.intern(batch.places[event.place].thread));
        }
        auto& label = m_numberOfName[event.name];
        if (label == none) {
            label = labelOf(event.kind, nameOf(batch, event));
        }
        if (host.timeline().labels[label].role <= CallRole::BlockingCopy) {
            m_ranks.addCall(process, event);
        }
        host.add({thread, label, event.time, keyOf(event.correlation),
                  m_details.intern(event.arguments, host.timeline())});
    }

    TracedWork workOf(const EventBatch& batch, const Event& event) {
        const auto& work = batch.work[event.work];
        auto device = m_indexOfDevice.find(work.device);
        if (device == m_indexOfDevice.end()) {
            device =
                m_indexOfDevice.emplace(work.device, m_trace.builder().device(work.device)).first;
        }
        m_ranks.addWork(processOf(batch, event), event);
        m_untimedWork += work.isPlaced && event.time.isWhole() ? 0 : 1;
        return {.time = event.time,
                .device = device->second,
                .stream = work.stream,
                .correlation = event.correlation,
                .isPlaced = work.isPlaced};
    }

    TraceBuilder m_trace;
    XlaEvents m_xla{m_trace};
    MergedRanks m_ranks;
    DetailTable m_details;
    std::string m_name;
    std::uint64_t m_untimedWork = 0;
    std::map<std::int64_t, std::uint16_t> m_indexOfDevice;
    NameTable m_threadNames;
    // For the batch in hand.
    std::vector<std::uint32_t> m_numberOfName; ///< Its kernel or its label; `none` until needed.
    std::vector<PlaceNumbers> m_places;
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
                        [&](const EventBatch& batch) { return collector.add(batch); })
        .and_then([&](TraceRemainder remainder) {
            return std::move(collector).finish(std::move(remainder), options.stop);
        });
}

} // namespace rafter::torch_trace
