#pragma once

#include "model/base/Result.h"
#include "model/profile/code/CodeProfile.h"

namespace rafter {

/// A cubin's `.debug_line`: DWARF 2 to 4, with NVIDIA's opcode for inlining.
struct LineTable {
    struct Row {
        std::uint64_t offset = 0; ///< In bytes, from the start of the sequence.
        SourceFrame frame;        ///< Its caller is a row of the same sequence.
    };

    /// The rows of one function. The last row at an offset owns the instructions from there.
    struct Sequence {
        /// Where its address stands in the section, which is where a relocation names the function.
        std::uint64_t addressPosition = 0;
        std::uint64_t address = 0;
        std::uint64_t endOffset = 0;
        std::vector<Row> rows;
    };

    std::vector<SourceFile> files;
    std::vector<Sequence> sequences;
};

Result<LineTable> readLineTable(std::string_view section);

} // namespace rafter
