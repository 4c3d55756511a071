#include "model/query/FindRows.h"

#include <algorithm>
#include <climits>

namespace rafter {
namespace {

std::vector<bool> marked(std::size_t size, const std::vector<std::uint32_t>& indices) {
    std::vector<bool> marks(size);
    for (const auto index : indices) {
        if (index < size) {
            marks[index] = true;
        }
    }
    return marks;
}

std::vector<bool> pickedInCurrentRun(const Profile& profile, const LaunchPick& pick) {
    auto picked = marked(profile.launches.size(), pick.entries);
    const auto kernels = marked(profile.kernels.size(), pick.kernels);
    for (std::size_t entry = 0; entry < picked.size() && !pick.kernels.empty(); ++entry) {
        picked[entry] = picked[entry] || kernels[profile.launches.kernel[entry]];
    }
    return picked;
}

std::size_t countMarked(Entries entries, const std::vector<bool>& marks) {
    return std::ranges::count_if(entries, [&](std::uint32_t entry) { return marks[entry]; });
}

} // namespace

std::vector<RowKey> rowsHolding(const ListedRows& rows, const LaunchPick& pick) {
    const auto& baseline = rows.listing->query.baseline;
    const auto picked = pickedInCurrentRun(rows.run().profile(), pick);
    const auto pickedBase =
        marked(baseline ? baseline->profile().launches.size() : 0, pick.baseEntries);
    std::vector<RowKey> keys;
    int wholeDepth = INT_MAX;
    for (const auto& row : rows.lines) {
        if (row.depth > wholeDepth) {
            continue;
        }
        wholeDepth = INT_MAX;
        const auto current = rows.currentEntries(row);
        const auto base = rows.baselineEntries(row);
        const auto held = countMarked(current, picked) + countMarked(base, pickedBase);
        if (held == current.size() + base.size() ||
            (held > 0 && row.kind == ListedRow::Kind::Pair)) {
            wholeDepth = row.depth;
            keys.push_back(row.key);
        } else if (held > 0 && row.branch != ListedRow::Branch::Open) {
            keys.push_back(row.key);
        }
    }
    return keys;
}

std::vector<LineRange> linesWithKeys(const ListedRows& rows, std::vector<RowKey> keys) {
    std::ranges::sort(keys);
    std::vector<LineRange> ranges;
    for (int line = 0; line < std::ssize(rows.lines) && !keys.empty(); ++line) {
        if (!std::ranges::binary_search(keys, rows.lines[line].key)) {
            continue;
        }
        if (!ranges.empty() && ranges.back().last == line - 1) {
            ranges.back().last = line;
        } else {
            ranges.push_back({line, line});
        }
    }
    return ranges;
}

} // namespace rafter
