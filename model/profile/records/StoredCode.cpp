#include "model/profile/records/StoredCode.h"

#include "model/base/Utf8.h"

namespace rafter::records {

StoredCode storeCode(std::uint32_t kernel, CodeProfile profile) {
    const auto instructions = std::exchange(profile.instructions, {});
    StoredCode stored{kernel, std::move(profile)};
    for (const auto& reason : stallReasons()) {
        stored.reasons.emplace_back(reason.id);
    }
    for (const auto& instruction : instructions) {
        StoredInstruction row{instruction.frame, instruction.kind, instruction.counts};
        for (std::uint32_t reason = 0; reason < stallCount; ++reason) {
            if (instruction.samples[reason] > 0 || instruction.caused[reason] > 0) {
                row.stalls.push_back(
                    {reason, instruction.samples[reason], instruction.caused[reason]});
            }
        }
        stored.instructions.push_back(std::move(row));
    }
    return stored;
}

std::optional<CodeProfile> restoreCode(StoredCode stored) {
    const auto isCount = [](double value) { return value >= 0 && value < 1e15; };
    auto profile = std::move(stored.profile);
    for (const auto& row : stored.instructions) {
        // A later release may know more kinds and reasons.
        Instruction instruction{.frame = row.frame,
                                .counts = row.counts,
                                .kind = row.kind <= InstructionKind::Last ? row.kind
                                                                          : InstructionKind::Other};
        for (const auto& stall : row.stalls) {
            if (stall.reason >= stored.reasons.size() || !isCount(stall.samples) ||
                !isCount(stall.caused)) {
                return std::nullopt;
            }
            const auto reason =
                findStall(stored.reasons[stall.reason]).value_or(*findStall("misc"));
            instruction.samples[reason] += stall.samples;
            instruction.caused[reason] += stall.caused;
        }
        profile.instructions.push_back(instruction);
    }
    for (auto& file : profile.files) {
        file.name = printableUtf8(file.name.substr(file.name.find_last_of("/\\") + 1));
    }
    for (auto& function : profile.functions) {
        function.symbol = printableUtf8(function.symbol);
    }
    return profile.isConsistent() ? std::optional(std::move(profile)) : std::nullopt;
}

} // namespace rafter::records
