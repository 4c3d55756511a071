#include "model/import/formats/torch/Event.h"

#include "model/import/shared/json/JsonNumber.h"
#include "model/import/shared/text/Spelling.h"

namespace rafter::torch_trace {
namespace {

using namespace json;
using text::holds;

/// The capitalised categories are those of PyTorch 1.8 to 1.12.
EventKind kindOf(const EventText& event) {
    using enum EventKind;
    const auto isIn = [&event](const auto&... categories) {
        return (is(event.category, categories) || ...);
    };
    if (isIn("cpu_op", "Operator")) {
        // Annotations such as ProfilerStep#3 once had no category of their own.
        return holds(event.name, "#") ? Annotation : Operator;
    }
    return isIn("python_function")                          ? Frame
           : isIn("cuda_runtime", "cuda_driver", "Runtime") ? Call
           : isIn("kernel", "Kernel")                       ? Kernel
           : isIn("user_annotation")                        ? Annotation
           : isIn("gpu_memcpy", "Memcpy")                   ? Copy
           : isIn("gpu_memset", "Memset")                   ? Memset
           : isIn("overhead")                               ? Overhead
           : event.category.empty()                         ? Uncategorised
           : event.category.ends_with("_runtime")           ? Call
                                                            : Other;
}

void readGpuWork(const EventText& text, Event& event) {
    event.device = toInteger32(text.device.empty() ? text.process : text.device).value_or(0);
    // The thread of GPU work is its stream: 7, or "stream 7".
    const auto stream =
        text.stream.empty() ? text.thread.substr(text.thread.rfind(' ') + 1) : text.stream;
    event.stream = toInteger32(stream).value_or(none);
    event.isPlaced = event.time.hasStart();
    if (!event.isPlaced) {
        event.time = {0, toNanoseconds(text.durationUs)};
    }
    if (event.kind == EventKind::Kernel) {
        event.config.grid = toDimensions(text.grid);
        event.config.block = toDimensions(text.block);
        event.config.registersPerThread = toInteger32(text.registers);
        event.config.sharedBytes = toInteger32(text.sharedBytes);
    } else if (const auto bytes = toInteger(text.bytes)) {
        event.bytes = static_cast<double>(*bytes);
    }
}

} // namespace

[[gnu::flatten]] void appendIfUsed(const EventText& text, std::vector<Event>& events) {
    auto kind = is(text.phase, "X")   ? kindOf(text)
                : is(text.phase, "M") ? EventKind::Naming
                                      : EventKind::Other;
    if (kind == EventKind::Other) {
        // Only a kernel has all these, however its phase and category are spelt.
        if (text.grid.empty() || text.block.empty() || text.stream.empty() ||
            text.durationUs.empty()) {
            return;
        }
        kind = EventKind::Kernel;
    }
    auto& event = events.emplace_back(kind);
    event.name = text.name;
    event.process = text.process;
    event.thread = text.thread;
    if (const auto start = toNanoseconds(text.startUs); start != noTime) {
        const auto duration = toNanoseconds(text.durationUs);
        event.time = {start, duration == noTime ? noTime : start + duration};
    }
    if (text.hasDetail || kind >= EventKind::Uncategorised) {
        event.arguments = text.arguments;
    }
    if (const auto number =
            toInteger(kind == EventKind::Operator ? text.sequence : text.correlation)) {
        event.correlation = *number;
    }
    if (kind < EventKind::Call) {
        readGpuWork(text, event);
    }
}

} // namespace rafter::torch_trace
