#pragma once

#include "model/export/document/SourceDocument.h"

#include <stop_token>

namespace rafter {

/// Runs the `nvdisasm` that is on the PATH, and waits for it, which takes a second or more. Needs
/// no application object. Fails, with what to do, if there is none or it refuses the code.
Result<Disassembly> disassemble(const CodeProfile& build, const std::stop_token& stop = {});

} // namespace rafter
