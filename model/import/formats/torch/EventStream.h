#pragma once

#include "model/import/formats/torch/Event.h"
#include "model/import/shared/LoadOptions.h"
#include "model/import/shared/bytes/Input.h"

namespace rafter::torch_trace {

/// What a trace holds beside its events, and what was wrong with it.
struct TraceRemainder {
    std::string metadata; ///< The JSON before and after the array of events.
    std::uint64_t skippedEvents = 0;
    std::uint64_t repairedEvents = 0;
    bool cutOff = false;
    bool hasAnotherTrace = false; ///< More events follow the end of the array.
};

using EventConsumer = std::function<Result<void>(const EventBatch&)>;

/// Hands the events to `consume`, in order and on this thread, holding only a small window of the
/// file. An event that is not valid JSON is stepped over.
Result<TraceRemainder> streamEvents(Input& input, const LoadOptions& options,
                                    const EventConsumer& consume);

} // namespace rafter::torch_trace
