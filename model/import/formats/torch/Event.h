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

/// The "pid" and the "tid" of an event.
struct EventPlace {
    std::string_view process;
    std::string_view thread;
};

/// An event that has a duration, with its numbers read. It fills one cache line, since it is
/// mostly written by one core and read by another.
struct Event {
    EventKind kind = EventKind::Other;
    // Indices into its batch.
    std::uint32_t name = 0;
    std::uint32_t place = 0;
    std::uint32_t work = none;
    Interval time;
    std::optional<std::uint64_t> correlation; ///< For an operator, its sequence number.
    std::string_view arguments;               ///< Only where they hold more than the fields here.
};

/// What only a kernel, a copy or a memset has.
struct EventWork {
    bool isPlaced = true; ///< False if the event's `time` tells only how long it took.
    std::uint32_t device = 0;
    std::uint32_t stream = none;
    double bytes = missing;
    LaunchConfig config;
};

/// Events that follow each other. Their texts point into the JSON, and most that repeat are listed
/// once, so that whoever files the events seldom has to look at them.
class EventBatch {
public:
    struct Name {
        EventKind kind;
        std::string_view text; ///< With its escapes.
    };

    std::vector<Event> events;
    std::vector<Name> names;
    std::vector<EventPlace> places;
    std::vector<EventWork> work;

    /// Adds nothing for an event that Rafter has no use for.
    void addIfUsed(const EventText& text);
    void clear();

private:
    static constexpr unsigned nameHashBits = 10;

    std::uint32_t nameOf(EventKind kind, std::string_view text);
    std::uint32_t placeOf(EventKind kind, const EventText& text);

    // Hints, which are checked before they are used.
    std::array<std::uint32_t, std::size_t{1} << nameHashBits> m_nameByHash{};
    std::array<std::uint32_t, 2> m_lastPlaces{}; ///< Of GPU work, and of the rest.
};

} // namespace rafter::torch_trace
