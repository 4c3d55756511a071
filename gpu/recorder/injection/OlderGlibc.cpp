#include <unistd.h>

#include <cstdint>

/// The static C++ runtime refers to this for std::random_device, and glibc has it only from 2.36.
/// This copy is not exported.
extern "C" std::uint32_t arc4random() noexcept {
    std::uint32_t value = 0;
    return getentropy(&value, sizeof value) == 0 ? value : 0;
}
