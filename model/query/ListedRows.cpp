#include "model/query/ListedRows.h"

namespace rafter {

Entries ListedRows::currentEntries(const ListedRow& row) const {
    if (row.kind == ListedRow::Kind::Group) {
        return groupingOf(row).entries(row.item);
    }
    const auto& side = pairOf(row).other;
    return side && row.kind != ListedRow::Kind::Baseline ? Entries(side->entries) : Entries();
}

Entries ListedRows::baselineEntries(const ListedRow& row) const {
    if (row.kind == ListedRow::Kind::Group || row.kind == ListedRow::Kind::Current) {
        return {};
    }
    const auto& side = pairOf(row).base;
    return side ? Entries(side->entries) : Entries();
}

std::vector<RunEntries> ListedRows::parts(const ListedRow& row) const {
    std::vector<RunEntries> found{{listing->query.baseline, baselineEntries(row)},
                                  {listing->query.run, currentEntries(row)}};
    std::erase_if(found, [](const RunEntries& part) { return part.entries.empty(); });
    return found;
}

std::size_t RowSelection::count() const {
    std::size_t total = 0;
    for (const auto& range : ranges) {
        total += range.last - range.first + 1;
    }
    return total;
}

std::vector<ListedRow> RowSelection::lines(std::size_t limit) const {
    std::vector<ListedRow> found;
    for (const auto& range : ranges) {
        for (int line = range.first; line <= range.last && found.size() < limit; ++line) {
            found.push_back(rows->lines[line]);
        }
    }
    return found;
}

std::vector<std::uint32_t> RowSelection::entries(bool ofBaseline) const {
    const auto& run = ofBaseline ? rows->listing->query.baseline : rows->listing->query.run;
    std::vector<bool> taken(run ? run->profile().launches.size() : 0);
    for (const auto& range : ranges) {
        for (int line = range.first; line <= range.last; ++line) {
            const auto& row = rows->lines[line];
            for (const auto entry :
                 ofBaseline ? rows->baselineEntries(row) : rows->currentEntries(row)) {
                taken[entry] = true;
            }
        }
    }
    std::vector<std::uint32_t> found;
    for (std::uint32_t entry = 0; entry < taken.size(); ++entry) {
        if (taken[entry]) {
            found.push_back(entry);
        }
    }
    return found;
}

} // namespace rafter
