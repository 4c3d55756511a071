#pragma once

#include "model/profile/code/CodeProfile.h"

namespace rafter {

/// The fields of a 128-bit machine instruction that are the same from Volta to Blackwell.
class Encoding {
public:
    /// `profile` must have its code.
    Encoding(const CodeProfile& profile, std::size_t index);

    /// "LDG"; empty for an opcode that Rafter does not know.
    std::string_view mnemonic() const;
    InstructionKind kind() const;

    /// "@!P0"; empty if the instruction always runs.
    std::string predicate() const;

    /// The instruction that a direct branch or call leads to, if it lies within the code.
    std::optional<std::uint32_t> target() const;
    bool isCall() const;
    bool fallsThrough() const;

    /// One bit for each scoreboard that it holds until its result is written or its operands read.
    unsigned scoreboardsHeld() const;
    unsigned scoreboardsAwaited() const { return static_cast<unsigned>(bits(116, 6)); }

private:
    std::uint64_t bits(unsigned first, unsigned count) const;

    const CodeProfile& m_profile;
    std::size_t m_index;
    std::array<std::uint64_t, 2> m_words{};
};

/// The kind that goes with a mnemonic without its modifiers.
InstructionKind kindOfMnemonic(std::string_view mnemonic);

} // namespace rafter
