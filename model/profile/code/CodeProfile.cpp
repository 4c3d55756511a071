#include "model/profile/code/CodeProfile.h"

#include <algorithm>
#include <numeric>

namespace rafter {
namespace {

using Count = std::optional<std::uint64_t>;

Count excessOver(Count actual, Count ideal) {
    return actual && ideal ? Count(*actual - std::min(*actual, *ideal)) : std::nullopt;
}

} // namespace

double totalSamples(const StallSamples& samples) {
    return std::accumulate(samples.begin(), samples.end(), 0.0);
}

void addSamples(StallSamples& total, const StallSamples& part, double share) {
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        total[reason] += share * part[reason];
    }
}

Count InstructionCounts::wastedSectors() const {
    return excessOver(globalSectors, idealGlobalSectors);
}

Count InstructionCounts::bankConflicts() const {
    return excessOver(sharedWavefronts, idealSharedWavefronts);
}

InstructionCounts& InstructionCounts::operator+=(const InstructionCounts& other) {
    using Counts = InstructionCounts;
    for (const auto field :
         {&Counts::executed, &Counts::threadsExecuted, &Counts::globalSectors,
          &Counts::idealGlobalSectors, &Counts::sharedWavefronts, &Counts::idealSharedWavefronts}) {
        addIfKnown(this->*field, other.*field);
    }
    return *this;
}

bool CodeProfile::isConsistent() const {
    for (std::uint32_t index = 0; index < frames.size(); ++index) {
        const auto& frame = frames[index];
        if (frame.file >= files.size() || (frame.caller != none && frame.caller >= index)) {
            return false;
        }
    }
    const auto isValid = [this](const Instruction& instruction) {
        return (instruction.frame == none || instruction.frame < frames.size()) &&
               instruction.kind <= InstructionKind::Last;
    };
    return std::ranges::all_of(instructions, isValid) &&
           (code.empty() || code.size() == instructions.size() * instructionBytes) &&
           std::ranges::is_sorted(functions, {}, &CodeFunction::first) &&
           (functions.empty() || functions.back().first <= instructions.size());
}

std::uint32_t CodeProfile::ownFrame(std::uint32_t frame) const {
    constexpr int deepestInlining = 1000;
    for (int depth = 0; depth < deepestInlining && frame != none &&
                        files[frames[frame].file].fromLibrary && frames[frame].caller != none;
         ++depth) {
        frame = frames[frame].caller;
    }
    return frame;
}

std::size_t CodeProfile::endOf(std::size_t function) const {
    return function + 1 < functions.size() ? functions[function + 1].first : instructions.size();
}

} // namespace rafter
