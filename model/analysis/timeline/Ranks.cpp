#include "model/analysis/timeline/Ranks.h"

#include "model/analysis/metrics/Thresholds.h"
#include "model/analysis/timeline/Collectives.h"
#include "model/base/Ascii.h"
#include "model/base/Median.h"
#include "model/base/Units.h"

#include <fmt/core.h>

#include <map>

namespace rafter {
namespace {

using Members = std::vector<const CollectivePart*>;

class RankMatcher {
public:
    RankMatcher(const Profile& profile, const WorkByDevice& work, const Activity& activity)
        : m_profile(profile), m_work(work), m_activity(activity), m_parts(collectiveParts(profile)),
          m_longestLead(profile.devices.size()) {
        for (std::size_t device = 0; device < profile.devices.size(); ++device) {
            const auto index = static_cast<std::uint16_t>(device);
            m_ranks.all.push_back({profile.rankOf(index), index, activity.byDevice[device]});
        }
    }

    Ranks run() && {
        std::map<std::string, std::map<std::uint16_t, Members>> groups;
        for (const auto& part : m_parts) {
            // Sends and receives pair by peer, which traces do not state.
            if (text::isOneOf(part.kind, {"send", "recv"})) {
                add({&part});
            } else {
                groups[part.group][part.device].push_back(&part);
            }
        }
        for (const auto& [name, byDevice] : groups) {
            match(byDevice);
        }
        for (auto& [key, total] : m_totals) {
            const double members = total.groupSize ? *total.groupSize : missing;
            total.busBytesPerS =
                known(total.bytes.value_or(missing) * static_cast<double>(total.count) /
                      total.transferNs * 1e9 * busFactor(total.kind, members));
            m_ranks.collectives.push_back(total);
        }
        std::ranges::stable_sort(m_ranks.collectives, std::greater(),
                                 [](const CollectiveTotal& total) {
                                     return total.transferNs + total.waitNs.value_or(0);
                                 });
        findStraggler();
        std::erase_if(m_ranks.all, [](const RankTime& rank) { return rank.time.spanNs == 0; });
        std::ranges::stable_sort(m_ranks.all, {}, &RankTime::rank);
        return std::move(m_ranks);
    }

private:
    /// The collective to which a GPU came latest, and how long the others waited there.
    struct Lead {
        double waitNs = 0;
        Members members;
    };

    double durationOf(const CollectivePart* part) const {
        return m_profile.launches.durationNs[part->entry];
    }

    /// The i-th collective of a group is the same on each member.
    void match(const std::map<std::uint16_t, Members>& byDevice) {
        const auto& first = byDevice.begin()->second;
        const bool agree = std::ranges::all_of(byDevice, [&](const auto& other) {
            return std::ranges::equal(first, other.second, {}, &CollectivePart::kind,
                                      &CollectivePart::kind);
        });
        m_disagree |= !agree;
        for (std::size_t index = 0; agree && index < first.size(); ++index) {
            Members members;
            for (const auto& [device, parts] : byDevice) {
                members.push_back(parts[index]);
            }
            add(members);
        }
        for (const auto& [device, parts] : byDevice) {
            for (std::size_t index = 0; !agree && index < parts.size(); ++index) {
                add({parts[index]});
            }
        }
    }

    void add(const Members& members) {
        const auto* last =
            std::ranges::min(members, {}, [this](const auto* part) { return durationOf(part); });
        const auto size = last->groupSize || members.size() == 1
                              ? last->groupSize
                              : std::optional<std::uint32_t>(members.size());
        auto& total = m_totals
                          .try_emplace({last->kind, known(last->bytes), size},
                                       CollectiveTotal{.kind = last->kind,
                                                       .bytes = known(last->bytes),
                                                       .groupSize = size,
                                                       .hasAllMembers = true})
                          .first->second;
        ++total.count;
        total.transferNs += durationOf(last);
        total.hasAllMembers &= size == members.size();
        m_lacksMembers |= members.size() > 1 && size != members.size();
        if (members.size() == 1) {
            return;
        }
        ++m_ranks.matched;
        ++m_ranks.all[last->device].timesLast;
        double waitedNs = 0;
        for (const auto* part : members) {
            auto& waitNs = m_ranks.all[part->device].waitNs;
            waitNs = waitNs.value_or(0) + durationOf(part) - durationOf(last);
            waitedNs += durationOf(part) - durationOf(last);
        }
        total.waitNs = total.waitNs.value_or(0) + waitedNs;
        if (waitedNs > m_longestLead[last->device].waitNs) {
            m_longestLead[last->device] = {waitedNs, members};
        }
    }

    void findStraggler() {
        const auto& all = m_ranks.all;
        const auto world = m_profile.job.worldSize.value_or(all.size());
        if (all.size() < 2 || m_parts.empty()) {
            return;
        }
        auto& why = m_ranks.whyNoStraggler;
        if (world > all.size() || m_lacksMembers) {
            why = world > all.size()
                      ? fmt::format("Only {} of the job's {} ranks are here", all.size(), world)
                      : "Some collectives lack members";
            why += ", so no straggler can be named, and bandwidths are lower bounds.";
            return;
        }
        if (m_disagree ||
            std::ranges::any_of(all, [](const RankTime& rank) { return !rank.waitNs; })) {
            why = "The ranks' collectives differ in number or kind, so they cannot be matched and "
                  "no straggler can be named.";
            return;
        }
        const auto& late = *std::ranges::min_element(all, {}, &RankTime::waitNs);
        double lostNs = 0;
        for (const auto& rank : all) {
            lostNs += *rank.waitNs - *late.waitNs;
        }
        // Ranks that take turns in coming last wait about equally.
        const double othersMeanNs = *late.waitNs + lostNs / static_cast<double>(all.size() - 1);
        if (100 * lostNs < thresholds::stragglerPct * m_activity.spanNs ||
            *late.waitNs > 0.7 * othersMeanNs || late.timesLast == 0) {
            why = "No rank keeps the others waiting much more than they keep it.";
            return;
        }
        m_ranks.straggler = {late.rank, lostNs};
        explain(late, *m_ranks.straggler);
    }

    /// What the straggler has more of than the median rank: idle time, or kernel time.
    void explain(const RankTime& late, Straggler& straggler) const {
        const auto excessNs = [&](const auto& of) {
            std::vector<double> others;
            for (const auto& rank : m_ranks.all) {
                if (&rank != &late) {
                    others.push_back(of(rank));
                }
            }
            return of(late) - medianOf(others);
        };
        const auto text = [](double durationNs) {
            return formatQuantity(durationNs, Unit::Nanoseconds);
        };
        const double idleNs = excessNs([](const RankTime& rank) { return rank.time.idleNs(); });
        const double computeNs = excessNs([](const RankTime& rank) { return rank.time.computeNs; });
        const auto& members = m_longestLead[late.device].members;
        if (const auto own = std::ranges::find(members, late.device, &CollectivePart::device);
            own != members.end()) {
            const auto time = m_profile.timeOf((*own)->entry);
            const auto* first = std::ranges::max(
                members, {}, [this](const auto* part) { return durationOf(part); });
            straggler.where = {time.endNs - static_cast<std::int64_t>(durationOf(first)),
                               time.endNs};
        }
        if (computeNs > std::max(idleNs, 0.0)) {
            const auto [kernel, slowerNs] = slowestKernel(late.device);
            straggler.cause =
                fmt::format("Its kernels take {} longer than the median rank's, led by {} with {}.",
                            text(computeNs), m_profile.kernels[kernel].shortName, text(slowerNs));
            return;
        }
        const auto own = activityOf(m_profile, m_work, {late.rank});
        const auto* blame = own && !own->blame.empty() ? own->blame.data() : nullptr;
        straggler.cause =
            idleNs > 0
                ? fmt::format("Its GPU is idle {} longer than the median rank's.", text(idleNs))
                : "It is neither idle nor computing for longer than the others, so it started "
                  "later.";
        if (blame != nullptr) {
            straggler.cause += fmt::format(" Its host is late most in {}, by {}.", blame->name,
                                           text(blame->durationNs));
            straggler.slice = blame->longest.slice;
        }
    }

    /// The kernel that takes most beyond its mean on the other GPUs.
    std::pair<std::size_t, double> slowestKernel(std::uint16_t device) const {
        const auto& launches = m_profile.launches;
        std::vector<double> excessNs(m_profile.kernels.size());
        for (std::size_t entry = 0; entry < launches.size(); ++entry) {
            if (m_profile.kernels[launches.kernel[entry]].category != Category::Communication) {
                excessNs[launches.kernel[entry]] +=
                    known(launches.durationNs[entry]).value_or(0) /
                    (launches.device[entry] == device
                         ? 1
                         : 1 - static_cast<double>(m_ranks.all.size()));
            }
        }
        const auto worst = std::ranges::max_element(excessNs);
        return {worst - excessNs.begin(), *worst};
    }

    const Profile& m_profile;
    const WorkByDevice& m_work;
    const Activity& m_activity;
    std::vector<CollectivePart> m_parts;
    Ranks m_ranks; ///< Its ranks are by device until the end.
    std::vector<Lead> m_longestLead;
    std::map<std::tuple<std::string, std::optional<double>, std::optional<std::uint32_t>>,
             CollectiveTotal>
        m_totals;
    bool m_disagree = false;
    bool m_lacksMembers = false;
};

} // namespace

Ranks compareRanks(const Profile& profile, const WorkByDevice& work, const Activity& activity) {
    return RankMatcher(profile, work, activity).run();
}

} // namespace rafter
