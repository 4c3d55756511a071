#pragma once

#include "model/base/Result.h"
#include "model/profile/code/LineTable.h"

#include <map>

namespace rafter {

/// The ELF file that holds a module's GPU code, read without NVIDIA's software.
class Cubin {
public:
    /// `bytes` must outlive the cubin.
    static Result<Cubin> read(std::string_view bytes);

    /// Whether read() would find a line table; this looks only at the sections' names.
    static bool hasLineTable(std::string_view bytes);

    std::optional<ComputeCapability> architecture() const { return m_architecture; }

    /// Adds the code, lines and subroutines of a function to `profile`, unless they are there
    /// already, and gives the index of its first instruction. Append the kernel first, and then
    /// any function that was compiled apart from it.
    Result<std::uint32_t> append(std::string_view symbol, CodeProfile& profile) const;

private:
    struct Text {
        std::string_view code;
        std::map<std::uint64_t, std::string_view> functions; ///< By offset.
        /// The offset at which each of its line sequences starts, and the sequence's index.
        std::vector<std::pair<std::uint64_t, std::size_t>> sequences;
    };

    void appendLines(const Text& text, std::size_t first, CodeProfile& profile) const;

    std::optional<ComputeCapability> m_architecture;
    std::map<std::size_t, Text> m_texts; ///< By section.
    std::map<std::string_view, std::size_t> m_sectionOfFunction;
    LineTable m_lines;
};

} // namespace rafter
