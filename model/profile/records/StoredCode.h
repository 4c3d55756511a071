#pragma once

#include "model/profile/code/CodeProfile.h"
#include "model/profile/records/Fields.h"

// A code profile as its record holds it. The order of fields here never changes.
namespace rafter {

auto fieldsOf(records::Is<SourceFile> auto& row) {
    return std::tie(row.name, row.sizeBytes, row.fromLibrary, row.text);
}
auto fieldsOf(records::Is<SourceFrame> auto& row) {
    return std::tie(row.file, row.line, row.caller);
}
auto fieldsOf(records::Is<CodeFunction> auto& row) {
    return std::tie(row.symbol, row.first);
}
auto fieldsOf(records::Is<InstructionCounts> auto& row) {
    return std::tie(row.executed, row.threadsExecuted, row.globalSectors, row.idealGlobalSectors,
                    row.sharedWavefronts, row.idealSharedWavefronts);
}

namespace records {

struct StoredStall {
    std::uint32_t reason = none; ///< An index into StoredCode::reasons.
    double samples = 0;
    double caused = 0;
};

struct StoredInstruction {
    std::uint32_t frame = none;
    InstructionKind kind = InstructionKind::Other;
    InstructionCounts counts;
    std::vector<StoredStall> stalls;
};

struct StoredCode {
    std::uint32_t kernel = none;
    CodeProfile profile; ///< Without its instructions.
    std::vector<std::string> reasons;
    std::vector<StoredInstruction> instructions;
};

auto fieldsOf(Is<StoredStall> auto& row) {
    return std::tie(row.reason, row.samples, row.caused);
}
auto fieldsOf(Is<StoredInstruction> auto& row) {
    return std::tie(row.frame, row.kind, row.counts, row.stalls);
}
auto fieldsOf(Is<StoredCode> auto& row) {
    auto& profile = row.profile;
    return std::tie(row.kernel, profile.architecture, profile.launches, profile.samplesElsewhere,
                    profile.code, profile.functions, profile.files, profile.frames, row.reasons,
                    row.instructions);
}

StoredCode storeCode(std::uint32_t kernel, CodeProfile profile);

/// Empty if the record breaks the format.
std::optional<CodeProfile> restoreCode(StoredCode stored);

} // namespace records
} // namespace rafter
