#pragma once

#include <cstdint>
#include <span>

namespace rafter::recorder {

/// How many launches to let pass, from the latest on, so that a short window holds every awaited
/// shape. A model's layers repeat within its step, and to count one of them is enough.
///
/// `history` has the shapes of the last two periods and of the latest launch, with `none` for those
/// that are not awaited. The answer is 0 unless the periods are alike and much would be saved,
/// since to wait can cost a kernel one of its repetitions.
std::size_t launchesBeforeWindow(std::span<const std::uint32_t> history);

} // namespace rafter::recorder
