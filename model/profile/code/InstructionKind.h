#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace rafter {

/// What an instruction does, as far as findings care. Files store the numbers, so only append.
enum class InstructionKind : std::uint8_t {
    Other,
    Integer,
    Fp32,
    Fp16,
    Fp64,
    Tensor,
    SpecialFunction,
    Conversion,
    Fp64Conversion, ///< Between double and a narrower float.
    GlobalLoad,
    GlobalStore,
    GlobalAtomic,
    LocalAccess,
    SharedLoad,
    SharedStore,
    SharedAtomic,
    ConstantLoad,
    Texture,
    BulkCopy,
    Shuffle,
    Barrier,
    Fence,
    Branch,
    Move,
    Call,
    Last = Call,
};

inline constexpr std::size_t instructionKindCount =
    static_cast<std::size_t>(InstructionKind::Last) + 1;

/// For people, in the plural: "global loads".
constexpr std::string_view kindLabel(InstructionKind kind) {
    constexpr std::array<std::string_view, instructionKindCount> labels{"other instructions",
                                                                        "integer operations",
                                                                        "FP32 operations",
                                                                        "FP16 operations",
                                                                        "FP64 operations",
                                                                        "tensor operations",
                                                                        "special functions",
                                                                        "conversions",
                                                                        "FP64 conversions",
                                                                        "global loads",
                                                                        "global stores",
                                                                        "global atomics",
                                                                        "local accesses",
                                                                        "shared loads",
                                                                        "shared stores",
                                                                        "shared atomics",
                                                                        "constant loads",
                                                                        "texture accesses",
                                                                        "bulk copies",
                                                                        "shuffles and votes",
                                                                        "barriers",
                                                                        "fences",
                                                                        "branches",
                                                                        "moves",
                                                                        "calls"};
    return labels[static_cast<std::size_t>(kind)];
}

} // namespace rafter
