#include "ui/details/Details.h"

#include "ui/look/Text.h"

namespace rafter {
namespace {

DetailSubject makeSubject(std::string title, RunPtr run, Entries entries) {
    DetailSubject subject{std::move(title), std::move(run), {entries.begin(), entries.end()}};
    subject.summary = summarise(*subject.run, entries);
    if (subject.summary.kernel != none) {
        subject.verdict = verdictOf(*subject.run, entries);
        subject.findings = subject.verdict->findings;
    } else {
        subject.findings = fixFirst(*subject.run, entries);
    }
    return subject;
}

std::string groupTitle(const ListedRows& rows, const ListedRow& row) {
    const auto& profile = rows.run().profile();
    const auto by = rows.groupingOf(row).by;
    const auto entry = rows.currentEntries(row).front();
    auto name = groupShortName(rows.run(), by, rows.groupOf(row));
    if (by == GroupBy::Launch) {
        return '#' + std::to_string(entry) + ' ' + name;
    }
    if (const auto config = profile.launches.config[entry];
        by == GroupBy::Config && config != none) {
        return name + ", " + describeConfig(profile.configs[config]);
    }
    return name;
}

std::string sideTitle(const ListedRows& rows, const ListedRow& row, const RunEntries& part,
                      bool namesKernel) {
    const auto& query = rows.listing->query;
    const bool isBaseline = part.entries.data() == rows.baselineEntries(row).data();
    auto run = part.run->label();
    if (query.run->label() == query.baseline->label()) {
        run = isBaseline ? "baseline" : "now";
    }
    return namesKernel ? run + ": " + rows.pairOf(row).shortName : run;
}

DetailSubject takenTogether(const RowSelection& selection) {
    const auto& query = selection.rows->listing->query;
    const auto title = countText(selection.count(), "row", "rows").toStdString() + " together";
    const auto entries = selection.entries(false);
    return entries.empty() ? makeSubject(title, query.baseline, selection.entries(true))
                           : makeSubject(title, query.run, entries);
}

} // namespace

bool mayBeOfNvidia(const std::vector<DetailSubject>& subjects) {
    return std::ranges::any_of(subjects, [](const DetailSubject& subject) {
        return subject.run->profile().mayBeOfNvidia();
    });
}

Details detailsOf(const RowSelection& selection) {
    if (selection.count() > mostSideBySide) {
        return {{takenTogether(selection)}, {}};
    }
    const auto& rows = *selection.rows;
    const auto lines = selection.lines();
    std::size_t partCount = 0;
    for (const auto& line : lines) {
        partCount += rows.parts(line).size();
    }
    Details details;
    if (lines.size() == 1 && lines.front().kind == ListedRow::Kind::Pair) {
        details.pair = rows.pairOf(lines.front());
    }
    for (const auto& line : lines) {
        auto parts = rows.parts(line);
        if (partCount > mostSideBySide) {
            parts = {parts.back()};
        }
        for (const auto& part : parts) {
            const bool namesKernel = !details.pair || partCount == 1;
            details.subjects.push_back(makeSubject(line.kind == ListedRow::Kind::Group
                                                       ? groupTitle(rows, line)
                                                       : sideTitle(rows, line, part, namesKernel),
                                                   part.run, part.entries));
        }
    }
    return details;
}

} // namespace rafter
