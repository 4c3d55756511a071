// Mends to the C++ runtime that this library links statically. Nothing here is exported.
#include <unistd.h>

#include <cstdint>

/// The runtime refers to this for std::random_device, and glibc has it only from 2.36.
extern "C" std::uint32_t arc4random() noexcept {
    std::uint32_t value = 0;
    return getentropy(&value, sizeof value) == 0 ? value : 0;
}

// NOLINTBEGIN(*-reserved-identifier, readability-identifier-naming): the ABI's names.
extern "C" int __cxa_thread_atexit_impl(void (*destroy)(void*), void* object, void* library);

/// Only glibc destroys the main thread's objects before the static ones, as watchMainThread()
/// needs. A runtime that was built for an old glibc, such as conda-forge's, would not ask it to.
extern "C" int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* library) noexcept {
    return __cxa_thread_atexit_impl(destroy, object, library);
}
// NOLINTEND(*-reserved-identifier, readability-identifier-naming)
