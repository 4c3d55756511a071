#pragma once

#include "model/profile/names/Kernel.h"

namespace rafter {

/// What the findings read from a kernel's name, beyond its category.
enum class Role {
    Plain,
    Product,    ///< The matrix product or convolution itself, which tensor cores could run.
    Conversion, ///< Between NCHW and NHWC.
    Unfolding,  ///< im2col and its like, outside cuDNN.
    Flush,      ///< A fill of the kind that benchmarks empty the cache with.
};

Role roleOf(const Kernel& kernel);

/// The libraries name a kernel for the instructions that it is built on.
bool isNamedForFp32Pipe(const Kernel& kernel);

/// "kernel_7_convolution_lib": says nothing of the original name, and keeps what the
/// functions here read from it.
std::string anonymousName(const Kernel& kernel, std::size_t number);

/// Whether a compiler generated the kernel, also if its name was since made anonymous.
bool wasFused(const Kernel& kernel);

/// The category in a name from anonymousName(); empty for any other name.
std::optional<Category> categoryOfAnonymous(std::string_view name);

} // namespace rafter
