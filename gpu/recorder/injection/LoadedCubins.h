#pragma once

#include <cstdint>
#include <string_view>

// Copies of the modules that the program has loaded, kept for good. Safe on any thread.
namespace rafter::recorder {

void keepCubin(std::string_view bytes);

/// By the low half of CUPTI's checksum, which is all that its SASS records hold. Empty if unknown.
std::string_view keptCubin(std::uint32_t checksum);

} // namespace rafter::recorder
