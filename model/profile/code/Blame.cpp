#include "model/profile/code/Blame.h"

#include "model/profile/code/InstructionEncoding.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace rafter {
namespace {

using Indices = std::vector<std::uint32_t>;

/// Keeps the search linear in huge kernels. Compilers wait for a load long before that.
constexpr std::size_t longestWalk = 4096;

bool leavesTheSm(InstructionKind kind) {
    using enum InstructionKind;
    return kind == GlobalLoad || kind == GlobalStore || kind == GlobalAtomic ||
           kind == LocalAccess || kind == Texture || kind == BulkCopy;
}

class BlameTracer {
public:
    explicit BlameTracer(CodeProfile& profile)
        : m_profile(profile), m_instructions(profile.instructions),
          m_predecessors(m_instructions.size()), m_visitedIn(m_instructions.size()) {
        m_counted = std::ranges::any_of(m_instructions, [](const Instruction& instruction) {
            return instruction.counts.executed > 0U;
        });
        for (std::uint32_t index = 0; index < m_instructions.size(); ++index) {
            const Encoding encoding(profile, index);
            m_instructions[index].kind = encoding.kind();
            m_instructions[index].caused = {};
            if (m_counted && m_instructions[index].counts.executed.value_or(0) == 0) {
                continue;
            }
            if (const auto target = encoding.target()) {
                (encoding.isCall() ? m_calls[*target] : m_predecessors[*target]).push_back(index);
            }
            // The samples of a warp that has ended fall on the instruction after its EXIT.
            const auto next = index + 1;
            if (next < m_instructions.size() &&
                (encoding.fallsThrough() ||
                 (m_counted && !m_instructions[next].counts.executed.value_or(0)))) {
                m_predecessors[next].push_back(index);
            }
        }
    }

    void trace() {
        for (std::uint32_t index = 0; index < m_instructions.size(); ++index) {
            for (std::size_t reason = 0; reason < stallCount; ++reason) {
                if (const double samples = m_instructions[index].samples[reason]; samples > 0) {
                    StallSamples stalled{};
                    stalled[reason] = samples;
                    const auto causes = causesOf(index, stallReasons()[reason].id);
                    share(stalled, causes.empty() ? Indices{index} : causes);
                }
            }
        }
        for (const auto* queue : {"mio_throttle", "lg_throttle"}) {
            chargeToQueueUsers(*findStall(queue));
        }
        // Subroutines follow their callers, so going backwards also passes on nested calls.
        for (auto function = m_profile.functions.size(); function-- > 1;) {
            chargeToCalls(m_profile.functions[function].first, m_profile.endOf(function));
        }
    }

private:
    /// Visits the instructions that can run before `start`. `goesOn` says whether to look further.
    void walkBack(std::uint32_t start, const auto& goesOn) {
        ++m_walk;
        Indices queue;
        const auto enqueueBefore = [&](std::uint32_t index) {
            const std::span before(m_predecessors[index]);
            std::ranges::copy(before.first(std::min(before.size(), longestWalk - queue.size())),
                              std::back_inserter(queue));
        };
        enqueueBefore(start);
        for (std::size_t next = 0; next < queue.size();) {
            const auto index = queue[next++];
            if (std::exchange(m_visitedIn[index], m_walk) != m_walk && goesOn(index)) {
                enqueueBefore(index);
            }
        }
    }

    Indices nearest(std::uint32_t start, std::initializer_list<InstructionKind> kinds) {
        const auto matches = [&](std::uint32_t index) {
            return std::ranges::count(kinds, m_instructions[index].kind) > 0;
        };
        Indices found;
        walkBack(start, [&](std::uint32_t index) {
            if (found.empty() && matches(index)) {
                found.push_back(index);
            }
            return found.empty();
        });
        return found;
    }

    Indices producers(std::uint32_t start, bool farAway) {
        Indices found;
        const auto awaited = Encoding(m_profile, start).scoreboardsAwaited();
        for (unsigned scoreboard = 1; scoreboard <= awaited; scoreboard *= 2) {
            if ((awaited & scoreboard) == 0) {
                continue;
            }
            walkBack(start, [&](std::uint32_t index) {
                const Encoding encoding(m_profile, index);
                if ((encoding.scoreboardsHeld() & scoreboard) != 0) {
                    found.push_back(index);
                }
                return (encoding.scoreboardsAwaited() & scoreboard) == 0;
            });
        }
        auto fitting = found;
        std::erase_if(fitting, [&](std::uint32_t index) {
            return leavesTheSm(m_instructions[index].kind) != farAway;
        });
        return fitting.empty() ? found : fitting;
    }

    Indices causesOf(std::uint32_t index, std::string_view reason) {
        using enum InstructionKind;
        if (reason == "long_scoreboard" || reason == "short_scoreboard") {
            return producers(index, reason == "long_scoreboard");
        }
        if (reason == "barrier") {
            return nearest(index, {Barrier});
        }
        if (reason == "drain") {
            return nearest(index, {GlobalStore, GlobalAtomic});
        }
        if (m_counted && m_instructions[index].counts.executed.value_or(0) == 0) {
            return m_predecessors[index];
        }
        return {};
    }

    /// Of several loads that are awaited together, the one that moves more takes longer.
    double weightOf(std::uint32_t index) const {
        const auto& counts = m_instructions[index].counts;
        constexpr std::uint64_t sectorsPerPass = 4;
        return static_cast<double>(std::max({std::uint64_t{1}, counts.executed.value_or(0),
                                             counts.globalSectors.value_or(0) / sectorsPerPass,
                                             counts.sharedWavefronts.value_or(0)}));
    }

    void share(const StallSamples& samples, const Indices& causes) {
        double whole = 0;
        for (const auto cause : causes) {
            whole += weightOf(cause);
        }
        for (const auto cause : causes) {
            addSamples(m_instructions[cause].caused, samples, weightOf(cause) / whole);
        }
    }

    void chargeToQueueUsers(std::size_t reason) {
        double ofMoves = 0;
        double ofUsers = 0;
        for (const auto& instruction : m_instructions) {
            (instruction.kind == InstructionKind::Move ? ofMoves : ofUsers) +=
                instruction.caused[reason];
        }
        if (ofUsers > 0) {
            for (auto& instruction : m_instructions) {
                instruction.caused[reason] *=
                    instruction.kind == InstructionKind::Move ? 0 : 1 + ofMoves / ofUsers;
            }
        }
    }

    void chargeToCalls(std::uint32_t first, std::size_t end) {
        const auto body = std::span(m_instructions).subspan(first, end - first);
        const auto calls = m_calls.find(first);
        const auto isOwn = [this](const Instruction& instruction) {
            const auto frame = m_profile.ownFrame(instruction.frame);
            return frame != none && !m_profile.files[m_profile.frames[frame].file].fromLibrary;
        };
        if (calls == m_calls.end() || m_profile.frames.empty() ||
            std::ranges::any_of(body, isOwn)) {
            return;
        }
        const auto mainCall = std::ranges::max(
            calls->second, {}, [this](std::uint32_t call) { return weightOf(call); });
        StallSamples caused{};
        for (auto& instruction : body) {
            addSamples(caused, std::exchange(instruction.caused, {}));
            if (instruction.frame == none) {
                instruction.frame = m_instructions[mainCall].frame;
            }
        }
        share(caused, calls->second);
    }

    const CodeProfile& m_profile;
    std::vector<Instruction>& m_instructions;
    std::vector<Indices> m_predecessors;      ///< Only those that were executed.
    std::map<std::uint32_t, Indices> m_calls; ///< By their target.
    std::vector<std::size_t> m_visitedIn;
    std::size_t m_walk = 0;
    bool m_counted = false;
};

} // namespace

void assignBlame(CodeProfile& profile) {
    BlameTracer(profile).trace();
}

} // namespace rafter
