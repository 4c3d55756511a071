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

void readGpuWork(const EventText& text, Event& event, EventWork& work) {
    work.device = toInteger32(text.device.empty() ? text.process : text.device).value_or(0);
    // The thread of GPU work is its stream: 7, or "stream 7".
    const auto stream =
        text.stream.empty() ? text.thread.substr(text.thread.rfind(' ') + 1) : text.stream;
    work.stream = toInteger32(stream).value_or(none);
    work.isPlaced = event.time.hasStart();
    if (!work.isPlaced) {
        event.time = {0, toNanoseconds(text.durationUs)};
    }
    if (event.kind == EventKind::Kernel) {
        work.config.grid = toDimensions(text.grid);
        work.config.block = toDimensions(text.block);
        work.config.registersPerThread = toInteger32(text.registers);
        work.config.sharedBytes = toInteger32(text.sharedBytes);
    } else if (const auto bytes = toInteger(text.bytes)) {
        work.bytes = static_cast<double>(*bytes);
    }
}

/// Of three words only, since a kernel's name can be long. The JSON is padded, so a short name has
/// a word too.
std::uint64_t sparseHashOf(std::string_view name) {
    constexpr std::size_t wordBytes = sizeof(std::uint64_t);
    if (name.empty()) {
        return 0;
    }
    std::uint64_t hash = name.size();
    const auto last = std::max(name.size(), wordBytes) - wordBytes;
    for (const auto offset : {last / 4, last / 2, last}) {
        std::uint64_t word = 0;
        std::memcpy(&word, name.data() + offset, wordBytes);
        hash = (hash ^ word) * 0x9E37'79B9'7F4A'7C15;
    }
    return hash;
}

/// For a few characters, this is quicker than the call that operator== makes.
bool isSameId(std::string_view first, std::string_view second) {
    return first.size() == second.size() && std::ranges::mismatch(first, second).in1 == first.end();
}

} // namespace

std::uint32_t EventBatch::nameOf(EventKind kind, std::string_view text) {
    auto& index = m_nameByHash[sparseHashOf(text) >> (64 - nameHashBits)];
    if (index >= names.size() || names[index].kind != kind || names[index].text != text) {
        index = static_cast<std::uint32_t>(names.size());
        names.push_back({kind, text});
    }
    return index;
}

std::uint32_t EventBatch::placeOf(EventKind kind, const EventText& text) {
    auto& index = m_lastPlaces[kind < EventKind::Call ? 0 : 1];
    if (index >= places.size() || !isSameId(places[index].thread, text.thread) ||
        !isSameId(places[index].process, text.process)) {
        index = static_cast<std::uint32_t>(places.size());
        places.push_back({text.process, text.thread});
    }
    return index;
}

void EventBatch::clear() {
    events.clear();
    names.clear();
    places.clear();
    work.clear();
}

[[gnu::flatten]] void EventBatch::addIfUsed(const EventText& text) {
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
    auto& event = events.emplace_back();
    event.kind = kind;
    event.name = nameOf(kind, text.name);
    event.place = placeOf(kind, text);
    if (const auto start = toNanoseconds(text.startUs); start != noTime) {
        const auto duration = toNanoseconds(text.durationUs);
        event.time = {start, duration == noTime ? noTime : start + duration};
    }
    if (text.hasDetail || kind >= EventKind::Uncategorised) {
        event.arguments = text.arguments;
    }
    if (const auto number =
            toInteger(kind == EventKind::Operator ? text.sequence : text.correlation)) {
        // GCC would copy the whole optional through memory, which stalls.
        event.correlation = *number; // NOLINT(bugprone-optional-value-conversion)
    }
    if (kind < EventKind::Call) {
        event.work = static_cast<std::uint32_t>(work.size());
        readGpuWork(text, event, work.emplace_back());
    }
}

} // namespace rafter::torch_trace
