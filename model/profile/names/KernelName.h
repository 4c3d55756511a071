#pragma once

#include "model/profile/names/Kernel.h"

#include <span>
#include <string>
#include <string_view>

namespace rafter {

/// The readable form of an Itanium-mangled name. Any other name stays as it is, as does one whose
/// readable form would be endless.
std::string demangle(std::string_view name);

/// A name that is the same for one kernel in every tool's spelling: no return type, namespaces,
/// parameters, casts or spaces, and no numeric suffix on a generated Triton name.
std::string normaliseKernelName(std::string_view name);

/// Whether the source cut the name short with an ellipsis.
bool isCutName(std::string_view name);
std::string_view withoutEllipsis(std::string_view name);

/// Whether a compiler made the name up from the operators that it fused, as Inductor does.
bool isGeneratedName(std::string_view name);

/// Sets the short name, the normalised name and the category of each kernel from its name.
void nameKernels(std::span<Kernel> kernels);

} // namespace rafter
