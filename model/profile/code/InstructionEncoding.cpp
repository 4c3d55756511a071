#include "model/profile/code/InstructionEncoding.h"

#include <algorithm>
#include <cstring>

namespace rafter {
namespace {

struct Opcode {
    std::uint64_t number; ///< The low nine bits; the next three say where the operands come from.
    std::string_view mnemonic;
    InstructionKind kind;
};

constexpr auto opcodes = [] {
    using enum InstructionKind;
    // clang-format off
    return std::to_array<Opcode>({
        {0x002, "MOV", Move}, {0x003, "P2R", Move}, {0x004, "R2P", Move}, {0x005, "CS2R", Move},
        {0x006, "VOTE", Shuffle}, {0x007, "SEL", Integer}, {0x008, "FSEL", Fp32},
        {0x009, "FMNMX", Fp32}, {0x00a, "FSET", Fp32}, {0x00b, "FSETP", Fp32},
        {0x00c, "ISETP", Integer}, {0x010, "IADD3", Integer}, {0x011, "LEA", Integer},
        {0x012, "LOP3", Integer}, {0x013, "IABS", Integer}, {0x014, "VABSDIFF", Integer},
        {0x015, "VABSDIFF4", Integer}, {0x016, "PRMT", Integer}, {0x017, "IMNMX", Integer},
        {0x019, "SHF", Integer}, {0x01a, "SGXT", Integer}, {0x01b, "BMSK", Integer},
        {0x01c, "PLOP3", Integer}, {0x020, "FMUL", Fp32}, {0x021, "FADD", Fp32},
        {0x023, "FFMA", Fp32}, {0x024, "IMAD", Integer}, {0x025, "IMAD", Integer},
        {0x026, "IDP", Integer}, {0x027, "IMAD", Integer}, {0x028, "DMUL", Fp64},
        {0x029, "DADD", Fp64}, {0x02a, "DSETP", Fp64}, {0x02b, "DFMA", Fp64},
        {0x02f, "ELECT", Shuffle}, {0x030, "HADD2", Fp16}, {0x031, "HFMA2", Fp16},
        {0x032, "HMUL2", Fp16}, {0x033, "HSET2", Fp16}, {0x034, "HSETP2", Fp16},
        {0x035, "HFMA2", Fp16}, {0x036, "VIADD", Integer}, {0x037, "IMMA", Tensor},
        {0x03b, "LDSM", SharedLoad}, {0x03c, "HMMA", Tensor}, {0x03e, "F2FP", Conversion},
        {0x03f, "DMMA", Tensor}, {0x040, "HMNMX2", Fp16}, {0x044, "STSM", SharedStore},
        {0x045, "I2FP", Conversion}, {0x046, "VIADDMNMX", Integer}, {0x048, "VIMNMX", Integer},
        {0x082, "UMOV", Move}, {0x086, "VOTEU", Shuffle}, {0x087, "USEL", Integer},
        {0x08c, "UISETP", Integer}, {0x090, "UIADD3", Integer}, {0x091, "ULEA", Integer},
        {0x092, "ULOP3", Integer}, {0x096, "UPRMT", Integer}, {0x097, "UIADD3", Integer},
        {0x099, "USHF", Integer}, {0x09c, "UPLOP3", Integer}, {0x0a4, "UIMAD", Integer},
        {0x0a5, "UIMAD", Integer}, {0x0b9, "ULDC", Move}, {0x0bb, "ULDC", Move},
        {0x0ca, "R2UR", Move}, {0x100, "FLO", Integer}, {0x101, "BREV", Integer},
        {0x102, "FCHK", Fp32}, {0x104, "F2F", Conversion}, {0x105, "F2I", Conversion},
        {0x106, "I2F", Conversion}, {0x107, "FRND", Conversion}, {0x108, "MUFU", SpecialFunction},
        {0x109, "POPC", Integer}, {0x110, "F2F", Fp64Conversion}, {0x111, "F2I", Conversion},
        {0x112, "I2F", Conversion}, {0x113, "FRND", Conversion}, {0x118, "NOP", Other},
        {0x119, "S2R", Move}, {0x11a, "DEPBAR", Other}, {0x11d, "BAR", Barrier},
        {0x141, "BSYNC", Branch}, {0x142, "BREAK", Branch}, {0x143, "CALL", Call},
        {0x144, "CALL", Call}, {0x145, "BSSY", Branch}, {0x146, "YIELD", Other},
        {0x147, "BRA", Branch}, {0x148, "WARPSYNC", Branch}, {0x149, "BRX", Branch},
        {0x14d, "EXIT", Branch}, {0x14e, "LEPC", Move}, {0x150, "RET", Branch},
        {0x155, "BMOV", Move}, {0x156, "BMOV", Move}, {0x15d, "NANOSLEEP", Other},
        {0x160, "TEX", Texture}, {0x161, "TEX", Texture}, {0x163, "TLD4", Texture},
        {0x164, "TLD4", Texture}, {0x166, "TLD", Texture}, {0x167, "TLD", Texture},
        {0x16c, "TXD", Texture}, {0x16d, "TXD", Texture}, {0x180, "LD", GlobalLoad},
        {0x181, "LDG", GlobalLoad}, {0x182, "LDC", ConstantLoad}, {0x183, "LDL", LocalAccess},
        {0x184, "LDS", SharedLoad}, {0x185, "ST", GlobalStore}, {0x186, "STG", GlobalStore},
        {0x187, "STL", LocalAccess}, {0x188, "STS", SharedStore}, {0x189, "SHFL", Shuffle},
        {0x18a, "ATOM", GlobalAtomic}, {0x18b, "ATOM", GlobalAtomic},
        {0x18c, "ATOMS", SharedAtomic}, {0x18d, "ATOMS", SharedAtomic},
        {0x18e, "RED", GlobalAtomic}, {0x18f, "CCTL", Fence}, {0x192, "MEMBAR", Fence},
        {0x199, "SULD", Texture}, {0x19d, "SUST", Texture}, {0x1a1, "MATCH", Shuffle},
        {0x1a3, "ATOMG", GlobalAtomic}, {0x1a6, "REDG", GlobalAtomic}, {0x1a7, "SYNCS", Other},
        {0x1a8, "ATOMG", GlobalAtomic}, {0x1a9, "ATOMG", GlobalAtomic}, {0x1ab, "ERRBAR", Fence},
        {0x1ac, "LDCU", Move}, {0x1ae, "LDGSTS", GlobalLoad}, {0x1af, "LDGDEPBAR", Other},
        {0x1b2, "SYNCS", Other}, {0x1b4, "UTMALDG", BulkCopy}, {0x1b5, "UTMASTG", BulkCopy},
        {0x1ba, "UBLKCP", BulkCopy}, {0x1c3, "S2UR", Move}, {0x1c4, "REDUX", Shuffle},
        {0x1c5, "WARPGROUP", Other}, {0x1c6, "FENCE", Fence}, {0x1f0, "HGMMA", Tensor},
        {0x1f3, "QGMMA", Tensor},
    });
    // clang-format on
}();
static_assert(std::ranges::is_sorted(opcodes, {}, &Opcode::number));

constexpr std::uint64_t relativeCall = 0x144;
constexpr std::uint64_t directBranch = 0x147;
constexpr std::uint64_t alwaysTrue = 7;

Opcode findOpcode(std::uint64_t number, std::optional<ComputeCapability> architecture) {
    // Blackwell gave this number to another instruction.
    if (number == 0x035 && architecture >= ComputeCapability{10, 0}) {
        return {number, "IADD", InstructionKind::Integer};
    }
    const auto* found = std::ranges::lower_bound(opcodes, number, {}, &Opcode::number);
    return found != opcodes.end() && found->number == number ? *found : Opcode{};
}

} // namespace

Encoding::Encoding(const CodeProfile& profile, std::size_t index)
    : m_profile(profile), m_index(index) {
    std::memcpy(m_words.data(), profile.code.data() + index * instructionBytes, instructionBytes);
}

std::uint64_t Encoding::bits(unsigned first, unsigned count) const {
    auto value = m_words[first / 64] >> (first % 64);
    if (first < 64 && first + count > 64) {
        value |= m_words[1] << (64 - first);
    }
    return value & ((1ULL << count) - 1);
}

std::string_view Encoding::mnemonic() const {
    return findOpcode(bits(0, 9), m_profile.architecture).mnemonic;
}

InstructionKind Encoding::kind() const {
    const auto kind = findOpcode(bits(0, 9), m_profile.architecture).kind;
    // With no register in its address, it reads a parameter, which is the same for all lanes.
    constexpr std::uint64_t zeroRegister = 255;
    return kind == InstructionKind::ConstantLoad && bits(24, 8) == zeroRegister
               ? InstructionKind::Move
               : kind;
}

std::string Encoding::predicate() const {
    if (bits(12, 4) == alwaysTrue) {
        return {};
    }
    return std::string(bits(15, 1) != 0 ? "@!" : "@") + (mnemonic().starts_with('U') ? "UP" : "P") +
           (bits(12, 3) == alwaysTrue ? "T" : std::to_string(bits(12, 3)));
}

bool Encoding::isCall() const {
    return bits(0, 9) == relativeCall;
}

std::optional<std::uint32_t> Encoding::target() const {
    if (bits(0, 9) != directBranch && !isCall()) {
        return std::nullopt;
    }
    // A signed count of 4 bytes from the next instruction. Hopper put eight more bits below it.
    auto words = static_cast<std::int64_t>(bits(34, 48) << 16U) / (1 << 16);
    if (m_profile.architecture >= ComputeCapability{9, 0}) {
        words = words * 256 + static_cast<std::int64_t>(bits(16, 8));
    }
    const auto index = static_cast<std::int64_t>(m_index) + 1 + words / 4;
    if (index < 0 || index >= std::ssize(m_profile.instructions)) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(index);
}

bool Encoding::fallsThrough() const {
    const auto name = mnemonic();
    // Beside its predicate, a jump has a second one, and a branch may depend on the warp's state.
    const bool conditional = bits(12, 4) != alwaysTrue || bits(87, 4) != alwaysTrue ||
                             (name == "BRA" && (bits(9, 3) != 4 || bits(32, 2) > 1));
    return conditional || (name != "BRA" && name != "BRX" && name != "EXIT" && name != "RET");
}

unsigned Encoding::scoreboardsHeld() const {
    constexpr unsigned allScoreboards = 0x3f;
    return ((1U << bits(110, 3)) | (1U << bits(113, 3))) & allScoreboards;
}

InstructionKind kindOfMnemonic(std::string_view mnemonic) {
    const auto* found = std::ranges::find(opcodes, mnemonic, &Opcode::mnemonic);
    return found != opcodes.end()      ? found->kind
           : mnemonic == "IADD"        ? InstructionKind::Integer
           : mnemonic.ends_with("MMA") ? InstructionKind::Tensor
                                       : InstructionKind::Other;
}

} // namespace rafter
