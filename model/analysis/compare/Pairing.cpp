#include "model/analysis/compare/Pairing.h"

#include "model/analysis/KernelMatch.h"
#include "model/profile/names/KernelName.h"
#include "model/profile/names/KernelRole.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace rafter {
namespace {

using Indices = std::vector<std::uint32_t>;

bool isNamed(const Kernel& kernel, std::string_view name) {
    return kernel.name == name || kernel.shortName == name;
}

/// The kernels of one run that no row holds yet.
class Pool {
public:
    explicit Pool(ComparedRun side)
        : m_run(side.run), m_grouping(groupEntries(side.run, side.entries, GroupBy::Kernel)),
          m_taken(m_grouping.groups.size()) {}

    const Kernel& kernel(std::uint32_t index) const {
        return m_run.profile().kernels[m_grouping.groups[index].key];
    }

    template <typename Predicate>
    Indices left(const Predicate& predicate) const {
        Indices found;
        for (std::uint32_t index = 0; index < m_taken.size(); ++index) {
            if (!m_taken[index] && predicate(kernel(index))) {
                found.push_back(index);
            }
        }
        return found;
    }

    Indices left() const {
        return left([](const Kernel&) { return true; });
    }

    const std::string& deviceName(std::uint32_t index) const {
        const auto& profile = m_run.profile();
        return profile.devices[profile.launches.device[m_grouping.entries(index).front()]].name;
    }

    bool hasSeveralModels() const {
        return std::ranges::any_of(
            left(), [&](std::uint32_t index) { return deviceName(index) != deviceName(0); });
    }

    /// Empty for a kernel that the filter has left out.
    Result<Indices> named(const std::string& name) const {
        auto found = left([&](const Kernel& candidate) { return isNamed(candidate, name); });
        const auto index = findKernel(m_run.profile(), name);
        const bool isFilteredOut =
            index != none && std::ranges::count(m_grouping.groups, index, &Group::key) == 0;
        if (found.empty() && !isFilteredOut) {
            return fail("no unpaired kernel is named \"" + name + '"',
                        "Give a full or short name as `rafter summary` prints it.", m_run.label());
        }
        return found;
    }

    std::optional<ComparedKernel> take(const Indices& indices) {
        if (indices.empty()) {
            return std::nullopt;
        }
        ComparedKernel side;
        for (const auto index : indices) {
            m_taken[index] = true;
            side.kernels.push_back(m_grouping.groups[index].key);
            const auto entries = m_grouping.entries(index);
            side.entries.insert(side.entries.end(), entries.begin(), entries.end());
        }
        side.summary = summarise(m_run, side.entries);
        return side;
    }

private:
    const Run& m_run;
    Grouping m_grouping;
    std::vector<bool> m_taken;
};

class Pairing {
public:
    Pairing(ComparedRun base, ComparedRun other)
        : m_base(base), m_other(other),
          m_shareNumbers(!base.run.profile().capture.setting(sharedNumbersSetting).empty() &&
                         !other.run.profile().capture.setting(sharedNumbersSetting).empty()) {}

    Result<void> pairAsTold(const std::string& baseName, const std::string& otherName) {
        const auto base = m_base.named(baseName);
        const auto other = m_other.named(otherName);
        if (!base || !other) {
            return tl::unexpected(base ? other.error() : base.error());
        }
        if (base->empty() || other->empty()) {
            return {};
        }
        auto& row = addRow(*base, *other, PairedBy::User);
        if (const auto& from = m_base.kernel(base->front()).shortName; from != row.shortName) {
            row.shortName = from + " → " + row.shortName;
        }
        return {};
    }

    void pairByName() {
        // A run on two GPU models has each kernel twice, and each pairs with its own model.
        const bool byModel = m_base.hasSeveralModels() || m_other.hasSeveralModels();
        const auto kernelsOf = [byModel](const Pool& pool, const Indices& indices) {
            std::vector<Kernel> kernels;
            for (const auto index : indices) {
                auto& kernel = kernels.emplace_back(pool.kernel(index));
                if (byModel) {
                    kernel.name += '@' + pool.deviceName(index);
                    kernel.normalisedName += '@' + pool.deviceName(index);
                }
            }
            return kernels;
        };
        const auto hasName = [this](const Kernel& kernel) {
            return m_shareNumbers || !categoryOfAnonymous(kernel.name);
        };
        const auto base = m_base.left(hasName);
        const auto other = m_other.left(hasName);
        for (const auto& match : matchKernels(kernelsOf(m_base, base), kernelsOf(m_other, other))) {
            addRow({base[match.first]}, {other[match.second]},
                   match.exact ? PairedBy::Name : PairedBy::NormalisedName);
        }
    }

    /// Different kernels whose names a tool cut to the same text, and those that start with it.
    void groupCutNames() {
        const auto isCut = [](const Kernel& kernel) { return isCutName(kernel.name); };
        std::set<std::string_view, std::greater<>> starts;
        for (const auto* pool : {&m_base, &m_other}) {
            for (const auto index : pool->left(isCut)) {
                starts.insert(withoutEllipsis(pool->kernel(index).name));
            }
        }
        for (const auto start : starts) {
            const auto startsSo = [start](const Kernel& kernel) {
                return kernel.name.starts_with(start);
            };
            const auto base = m_base.left(startsSo);
            const auto other = m_other.left(startsSo);
            if (!base.empty() && !other.empty()) {
                addRow(base, other, PairedBy::Group).shortName += " and its namesakes";
            }
        }
    }

    void groupGenerated() {
        const auto base = m_base.left(wasFused);
        const auto other = m_other.left(wasFused);
        if (!base.empty() && !other.empty()) {
            auto& row = addRow(base, other, PairedBy::Group);
            row.name = "Triton kernels, fused anew";
            row.shortName = fmt::format("Triton kernels ({} → {})", base.size(), other.size());
        }
    }

    std::vector<ComparisonRow> finish() && {
        for (const auto index : m_base.left()) {
            addRow({index}, {}, PairedBy::Nothing).status = Status::Removed;
        }
        for (const auto index : m_other.left()) {
            addRow({}, {index}, PairedBy::Nothing).status = Status::Added;
        }
        return std::move(m_rows);
    }

private:
    ComparisonRow& addRow(const Indices& base, const Indices& other, PairedBy pairedBy) {
        const auto& kernel = other.empty() ? m_base.kernel(base[0]) : m_other.kernel(other[0]);
        auto& row = m_rows.emplace_back(ComparisonRow{.name = kernel.name,
                                                      .shortName = kernel.shortName,
                                                      .pairedBy = pairedBy,
                                                      .base = m_base.take(base),
                                                      .other = m_other.take(other)});
        for (auto* side : {&row.base, &row.other}) {
            if (*side && (*side)->summary.name.empty()) {
                (*side)->summary.name = (*side)->summary.shortName = fmt::format(
                    "{} kernels together", side == &row.base ? base.size() : other.size());
            }
        }
        return row;
    }

    Pool m_base;
    Pool m_other;
    bool m_shareNumbers;
    std::vector<ComparisonRow> m_rows;
};

} // namespace

std::uint32_t findKernel(const Profile& profile, std::string_view name) {
    const auto found = std::ranges::find_if(
        profile.kernels, [name](const Kernel& kernel) { return isNamed(kernel, name); });
    return found == profile.kernels.end()
               ? none
               : static_cast<std::uint32_t>(found - profile.kernels.begin());
}

Result<std::vector<ComparisonRow>> pairKernels(ComparedRun base, ComparedRun other,
                                               const KernelPairs& userPairs,
                                               bool skipsUnknownPairs) {
    Pairing pairing(base, other);
    for (const auto& [baseName, otherName] : userPairs) {
        if (const auto paired = pairing.pairAsTold(baseName, otherName);
            !paired && !skipsUnknownPairs) {
            return tl::unexpected(paired.error());
        }
    }
    pairing.pairByName();
    pairing.groupCutNames();
    pairing.groupGenerated();
    return std::move(pairing).finish();
}

Result<void> requirePairs(const Comparison& comparison) {
    if (comparison.hasPairs()) {
        return {};
    }
    const bool isAnonymous = categoryOfAnonymous(comparison.rows.front().name).has_value();
    return fail("it has no kernel in common with " + comparison.base->label(),
                isAnonymous
                    ? "Runs that were anonymised separately number their kernels differently. "
                      "Compare the originals, or pair kernels with --pair OLD=NEW."
                    : "",
                comparison.other->label());
}

} // namespace rafter
