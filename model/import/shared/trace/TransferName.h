#pragma once

#include "model/profile/Profile.h"

namespace rafter {

/// The kind in a name such as "[CUDA memcpy HtoD]", "Memcpy DtoH (Device -> Pageable)",
/// "[CUDA memcpy Host-to-Device]" or "[CUDA memset]".
TransferKind transferKindOf(std::string_view name);

/// Whether a copy's description says that its memory on the host is pageable, or that it is pinned.
std::optional<bool> isPageableCopy(std::string_view description);

} // namespace rafter
