#pragma once

#include "model/import/shared/LoadOptions.h"
#include "model/import/shared/bytes/Input.h"

/// The Chrome trace that torch.profiler, JAX and TensorFlow write.
namespace rafter::torch_trace {

bool recognises(std::string_view head);

Result<Profile> read(Input& input, const LoadOptions& options);

} // namespace rafter::torch_trace
