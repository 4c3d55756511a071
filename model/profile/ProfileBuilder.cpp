#include "model/profile/ProfileBuilder.h"

#include "model/base/Utf8.h"
#include "model/profile/names/KernelName.h"

#include <algorithm>
#include <cmath>

namespace rafter {
namespace {

/// Numbers ids as they come. Past the range of the type, all share the last ordinal.
std::uint16_t ordinal(std::map<std::int64_t, std::uint16_t>& seen, std::int64_t sourceId) {
    const auto next = std::min<std::size_t>(seen.size(), std::numeric_limits<std::uint16_t>::max());
    return seen.try_emplace(sourceId, static_cast<std::uint16_t>(next)).first->second;
}

} // namespace

std::uint32_t ProfileBuilder::kernel(std::string_view name) {
    if (const auto spelling = m_spellings.find(name); spelling != none) {
        return m_kernelOfSpelling[spelling];
    }
    const auto readable = printableUtf8(demangle(name));
    if (m_spellings.intern(readable) == m_kernelOfSpelling.size()) {
        m_kernelOfSpelling.push_back(distinctKernel(readable));
    }
    const auto index = m_kernelOfSpelling[m_spellings.find(readable)];
    if (m_spellings.intern(name) == m_kernelOfSpelling.size()) {
        m_kernelOfSpelling.push_back(index);
    }
    return index;
}

std::uint32_t ProfileBuilder::distinctKernel(std::string_view name) {
    m_profile.kernels.push_back({.name = printableUtf8(demangle(name))});
    return static_cast<std::uint32_t>(m_profile.kernels.size() - 1);
}

std::uint32_t ProfileBuilder::config(const LaunchConfig& config) {
    if (config == LaunchConfig{}) {
        return none;
    }
    const auto [entry, added] = m_configs.try_emplace(config, m_profile.configs.size());
    if (added) {
        m_profile.configs.push_back(config);
    }
    return entry->second;
}

std::uint32_t ProfileBuilder::range(std::uint32_t parent, std::string_view name) {
    const auto key = std::uint64_t{parent} << 32 | m_rangeNames.intern(name);
    const auto [entry, added] = m_ranges.try_emplace(key, m_profile.ranges.size());
    if (added) {
        m_profile.ranges.push_back({printableUtf8(name), parent});
    }
    return entry->second;
}

std::uint16_t ProfileBuilder::device(std::int64_t sourceId) {
    const auto index = ordinal(m_devices, sourceId);
    if (index >= m_profile.devices.size()) {
        m_profile.devices.resize(index + 1U);
    }
    return index;
}

std::uint16_t ProfileBuilder::process(std::int64_t sourceId) {
    return ordinal(m_processes, sourceId);
}

std::uint32_t ProfileBuilder::sum(const LaunchSum& sum) {
    m_profile.sums.push_back(sum);
    return static_cast<std::uint32_t>(m_profile.sums.size() - 1);
}

void ProfileBuilder::warn(std::string_view id, std::string message, std::uint64_t count) {
    const auto same = std::ranges::find(m_profile.warnings, id, &Warning::id);
    if (same != m_profile.warnings.end()) {
        same->count += count;
    } else {
        m_profile.warnings.push_back({std::string(id), std::move(message), count});
    }
}

void ProfileBuilder::dropImpossibleDurations() {
    const auto drop = [this](double& durationNs) {
        if (durationNs < 0 || std::isinf(durationNs)) {
            durationNs = missing;
            warn("unreadable_values",
                 "A duration in the file is negative or infinite. It counts as missing.");
        }
    };
    std::ranges::for_each(m_profile.launches.durationNs, drop);
    std::ranges::for_each(m_profile.transfers, drop, &Transfer::durationNs);
}

/// A kernel whose name says nothing gets the category on which all its operators agree.
void ProfileBuilder::categoriseByOperator() {
    const auto& launches = m_profile.launches;
    std::vector<std::optional<Category>> ofOperator(m_profile.operators.size());
    std::vector<std::optional<Category>> agreed(m_profile.kernels.size());
    for (std::size_t entry = 0; entry < launches.size() && !ofOperator.empty(); ++entry) {
        const auto kernel = launches.kernel[entry];
        if (const auto op = launches.op[entry];
            op != none && m_profile.kernels[kernel].category == Category::Other) {
            ofOperator[op] =
                ofOperator[op] ? ofOperator[op] : categoriseOperator(m_profile.operators[op]);
            agreed[kernel] = agreed[kernel].value_or(*ofOperator[op]) == ofOperator[op]
                                 ? ofOperator[op]
                                 : Category::Other;
        }
    }
    for (std::size_t kernel = 0; kernel < agreed.size(); ++kernel) {
        m_profile.kernels[kernel].category =
            agreed[kernel].value_or(m_profile.kernels[kernel].category);
    }
}

Profile ProfileBuilder::finish() && {
    dropImpossibleDurations();
    if (m_profile.devices.empty()) {
        m_profile.devices.emplace_back();
    }
    const auto clean = [](auto& table, auto field) {
        for (auto& row : table) {
            row.*field = printableUtf8(row.*field);
        }
    };
    clean(m_profile.devices, &Device::name);
    clean(m_profile.rangeTotals, &RangeTotal::name);
    clean(m_profile.apiTotals, &ApiTotal::name);
    clean(m_profile.warnings, &Warning::message);
    nameKernels(m_profile.kernels);
    categoriseByOperator();
    return std::move(m_profile);
}

} // namespace rafter
