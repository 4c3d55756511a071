#include "model/import/formats/torch/MergedRanks.h"

#include "model/import/shared/json/JsonNumber.h"

#include <algorithm>
#include <map>
#include <set>

namespace rafter::torch_trace {

std::uint16_t MergedRanks::process(std::string_view pid) {
    return static_cast<std::uint16_t>(std::min(m_pids.intern(pid), 0xFFFFU));
}

void MergedRanks::addCall(std::uint16_t process, const Event& event) {
    m_hasSeveralCallers |= !m_calls.empty() && m_calls.back().process != process;
    m_calls.push_back({event.correlation.value_or(0), m_position++, process});
}

void MergedRanks::addWork(std::uint16_t process, const Event& event) {
    (event.kind == EventKind::Kernel ? m_launches : m_transfers)
        .push_back({event.correlation.value_or(0), m_position++, process});
}

std::string_view MergedRanks::tagOf(std::uint16_t process) const {
    const std::string_view pid = m_pids[process];
    return pid.substr(0, pid.find_last_not_of("0123456789") + 1);
}

/// Of the calls with the work's correlation id: one with its tag, and the nearest in the file. A
/// call is written before its work, or just after it.
std::uint16_t MergedRanks::ownerOf(const Mention& work) const {
    constexpr std::uint32_t justAfter = 4;
    const auto calls =
        std::ranges::equal_range(m_calls, work.correlation, {}, &Mention::correlation);
    if (calls.empty()) {
        return 0xFFFF;
    }
    return std::ranges::min(calls, {},
                            [&](const Mention& call) {
                                return std::tuple(
                                    tagOf(call.process) != tagOf(work.process),
                                    call.position > work.position + justAfter,
                                    std::abs(std::int64_t{call.position} - work.position));
                            })
        .process;
}

void MergedRanks::separate(Profile& profile) {
    std::ranges::stable_sort(m_calls, {}, &Mention::correlation);
    const auto devices = std::exchange(profile.devices, {});
    std::map<std::pair<std::uint16_t, std::uint16_t>, std::uint16_t> deviceOf;
    std::map<std::uint16_t, std::uint16_t> lastOwner;
    // Work without a call goes with the work before it under the same "pid".
    const auto place = [&](const Mention& work, std::uint16_t& process, std::uint16_t& device) {
        const auto owner = ownerOf(work);
        auto& last = lastOwner.try_emplace(work.process, m_calls.front().process).first->second;
        process = last = owner == 0xFFFF ? last : owner;
        const auto [entry, added] = deviceOf.try_emplace({process, device}, profile.devices.size());
        if (added) {
            profile.devices.push_back(devices[device]);
        }
        device = entry->second;
    };
    for (std::size_t entry = 0; entry < m_launches.size(); ++entry) {
        place(m_launches[entry], profile.launches.process[entry], profile.launches.device[entry]);
    }
    for (std::size_t index = 0; index < m_transfers.size(); ++index) {
        place(m_transfers[index], profile.transfers[index].process,
              profile.transfers[index].device);
    }
    // The number in a tag is the rank, if each GPU has its own.
    std::vector<std::uint32_t> ranks(profile.devices.size());
    for (const auto& [key, device] : deviceOf) {
        auto tag = tagOf(key.first);
        tag.remove_prefix(std::min(tag.find_first_of("0123456789"), tag.size()));
        ranks[device] =
            json::toInteger32(tag.substr(0, tag.find_first_not_of("0123456789"))).value_or(none);
    }
    const std::set distinct(ranks.begin(), ranks.end());
    profile.job = {distinct.size() == ranks.size() && !distinct.contains(none)
                       ? ranks
                       : std::vector<std::uint32_t>()};
}

} // namespace rafter::torch_trace
