#include "model/import/formats/torch/Event.h"

#include "model/import/shared/json/JsonNumber.h"
#include "model/import/shared/text/Spelling.h"

namespace rafter::torch_trace {
namespace {

using namespace json;
using text::holds;

/// The capitalised categories are those of PyTorch 1.8 to 1.12.
constexpr std::array<std::pair<std::string_view, EventKind>, 14> categories{{
    {"python_function", EventKind::Frame},
    {"overhead", EventKind::Overhead},
    {"cuda_runtime", EventKind::Call},
    {"cpu_op", EventKind::Operator},
    {"kernel", EventKind::Kernel},
    {"cuda_driver", EventKind::Call},
    {"user_annotation", EventKind::Annotation},
    {"gpu_memcpy", EventKind::Copy},
    {"gpu_memset", EventKind::Memset},
    {"Runtime", EventKind::Call},
    {"Operator", EventKind::Operator},
    {"Kernel", EventKind::Kernel},
    {"Memcpy", EventKind::Copy},
    {"Memset", EventKind::Memset},
}};

EventKind kindOf(const EventText& event) {
    for (const auto& [category, kind] : categories) {
        if (event.category == category) {
            // Annotations such as ProfilerStep#3 once had no category of their own.
            return kind == EventKind::Operator && holds(event.name, "#") ? EventKind::Annotation
                                                                         : kind;
        }
    }
    return event.category.empty()                 ? EventKind::Uncategorised
           : event.category.ends_with("_runtime") ? EventKind::Call
                                                  : EventKind::Other;
}

void readGpuWork(const EventText& text, Event& event) {
    event.device = toInteger32(text.device.empty() ? text.process : text.device).value_or(0);
    // The thread of GPU work is its stream: 7, or "stream 7".
    const auto stream =
        text.stream.empty() ? text.thread.substr(text.thread.rfind(' ') + 1) : text.stream;
    event.stream = toInteger32(stream).value_or(none);
    event.isPlaced = event.time.hasStart();
    if (!event.isPlaced) {
        event.time = {0, toNanoseconds(text.durationUs).value_or(noTime)};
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

void appendIfUsed(const EventText& text, std::vector<Event>& events) {
    const auto kind = text.phase == "X"   ? kindOf(text)
                      : text.phase == "M" ? EventKind::Naming
                                          : EventKind::Other;
    if (kind == EventKind::Other) {
        return;
    }
    auto& event = events.emplace_back();
    event.kind = kind;
    event.name = text.name;
    event.nameHasEscapes = text.name.find('\\') != std::string_view::npos;
    event.process = text.process;
    event.thread = text.thread;
    if (const auto start = toNanoseconds(text.startUs)) {
        const auto duration = toNanoseconds(text.durationUs);
        event.time = {*start, duration ? *start + *duration : noTime};
    }
    if (text.hasDetail || kind >= EventKind::Uncategorised) {
        event.arguments = text.arguments;
    }
    event.correlation = toInteger(kind == EventKind::Operator ? text.sequence : text.correlation);
    if (kind < EventKind::Call) {
        readGpuWork(text, event);
    }
}

} // namespace rafter::torch_trace
