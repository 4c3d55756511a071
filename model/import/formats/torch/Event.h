#pragma once

#include "model/base/Interval.h"
#include "model/import/formats/torch/EventText.h"
#include "model/profile/Launch.h"

namespace rafter::torch_trace {

enum class EventKind : std::uint8_t {
    Kernel,
    Copy,
    Memset,
    Call,
    Operator,
    Annotation,
    Frame,
    Overhead,
    Uncategorised, ///< As all of JAX's and TensorFlow's are.
    Naming,        ///< Of a process or a thread.
    Other
};

/// An event that has a duration, with its numbers read. Its texts point into the JSON.
struct Event {
    explicit Event(EventKind ofKind) : kind(ofKind) {}

    EventKind kind;
    bool isPlaced = true;  ///< False for GPU work whose `time` tells only how long it took.
    std::string_view name; ///< With its escapes.
    std::string_view process;
    std::string_view thread;
    Interval time;
    std::optional<std::uint64_t> correlation; ///< For an operator, its sequence number.
    std::string_view arguments;               ///< Only where they hold more than the fields here.
    // For GPU work alone.
    std::uint32_t device = 0;
    std::uint32_t stream = none;
    double bytes = missing;
    LaunchConfig config;
};

/// Appends nothing for an event that Rafter has no use for.
void appendIfUsed(const EventText& text, std::vector<Event>& events);

} // namespace rafter::torch_trace
