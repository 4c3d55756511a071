#include "ui/details/MetricSheet.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/CounterHelp.h"
#include "model/analysis/compare/MetricChange.h"
#include "ui/look/Text.h"
#include "ui/table/SummaryCells.h"

#include <set>

namespace rafter {
namespace {

struct About {
    QString label;
    QString help;
    Better better = Better::Neither;
    QString otherNames;
    bool isPercentage = false;
};

/// A percentage changes by points, since a ratio of two that are near zero means nothing.
Cell changeCell(const MetricChange& change, bool inPoints) {
    if (change.judgement == Judgement::Same) {
        return {.text = "same", .tone = Cell::Tone::Muted};
    }
    Cell cell{.text = change.changePct ? toQString(formatChangePct(change.changePct))
                      : change.delta   ? QString("from 0")
                                       : toQString(missingText),
              .number = change.changePct};
    if (inPoints && change.delta) {
        cell.text = toQString(formatChangePct(change.delta)).replace('%', "pt");
        cell.number = change.delta;
    }
    if (change.judgement != Judgement::Different) {
        const bool better = change.judgement == Judgement::Better;
        cell.text += better ? " better" : " worse";
        cell.tone = better ? Cell::Tone::Good : Cell::Tone::Bad;
    }
    return cell;
}

bool isMissing(const Cell& cell) {
    return !cell.number && cell.tone == Cell::Tone::Muted;
}

Cell rawCounterCell(const DetailSubject& subject, const std::vector<std::optional<double>>& values,
                    std::string_view name) {
    const auto& profile = subject.run->profile();
    const auto column = profile.counters.findColumn(name);
    const auto row = profile.launches.counterRow[subject.summary.longestEntry];
    if (column == none) {
        return textCell({});
    }
    if (const auto value = values[column]) {
        return {.text = toQString(formatCounter(value, profile.counters.unit(column))),
                .number = value,
                .tooltip = toQString(formatExact(*value) + ' ' + profile.counters.unit(column))};
    }
    const auto text = row == none ? std::nullopt : profile.counters.text(row, column);
    return textCell(toQString(text.value_or("")));
}

class SheetBuilder {
public:
    explicit SheetBuilder(const Details& details)
        : m_subjects(details.subjects),
          m_judges(details.pair ||
                   std::ranges::all_of(m_subjects, [this](const DetailSubject& subject) {
                       return subject.summary.kernel != none &&
                              subject.summary.name == m_subjects[0].summary.name;
                   })) {}

    MetricSheet build() && {
        addHeadings();
        addOverview();
        addCatalogue();
        addRawCounters();
        return std::move(m_sheet);
    }

private:
    void addHeadings() {
        m_sheet.headings.push_back({"Metric"});
        m_sheet.sideBySide = m_subjects.size() > 1;
        if (!m_sheet.sideBySide) {
            m_sheet.headings.insert(m_sheet.headings.end(), {{"Value", true}, {"Meaning"}});
            return;
        }
        for (const auto& subject : m_subjects) {
            m_sheet.headings.push_back({toQString(subject.title), true,
                                        toQString(subject.title + '\n' + subject.summary.name)});
            if (&subject != &m_subjects.front()) {
                m_sheet.headings.push_back({"Change", true, "From the first column."});
            }
        }
    }

    void add(const About& about, const std::function<Cell(const DetailSubject&)>& cellOf) {
        std::vector<Cell> values;
        std::ranges::transform(m_subjects, std::back_inserter(values), cellOf);
        if (std::ranges::all_of(values, isMissing)) {
            return;
        }
        MetricSheet::Line line{
            .section = m_section,
            .searchText = about.label + ' ' + about.otherNames + ' ' + m_section + ' ' + about.help,
            .cells = {{.text = about.label, .tooltip = about.label + '\n' + about.help}}};
        const auto& first = values.front();
        line.cells.push_back(first);
        for (const auto& value : std::span(values).subspan(1)) {
            line.cells.push_back(value);
            if (first.number || value.number) {
                const auto change = compareValues(first.number, value.number,
                                                  m_judges ? about.better : Better::Neither);
                line.differs = line.differs || change.judgement != Judgement::Same;
                line.cells.push_back(changeCell(change, about.isPercentage));
            } else {
                line.differs = line.differs || value.text != first.text || !value.stalls.empty();
                line.cells.emplace_back();
            }
        }
        if (values.size() == 1) {
            line.cells.push_back(
                {.text = about.help, .tooltip = about.help, .tone = Cell::Tone::Muted});
        }
        m_sheet.lines.push_back(std::move(line));
    }

    void addOverview() {
        m_section = "Overview";
        add({"Time", "GPU time, summed over the launches.", Better::Lower},
            [](const DetailSubject& of) {
                return quantityCell(of.summary.durationNs, Unit::Nanoseconds);
            });
        add({"Launches", "How many times it was launched."},
            [](const DetailSubject& of) { return countCell(of.summary.launches); });
        add({"Time per launch", "The mean over the launches.", Better::Lower},
            [](const DetailSubject& of) {
                return quantityCell(of.summary.duration.meanNs, Unit::Nanoseconds);
            });
        add({"Bound", "The busy unit. Busy is not the same as useful."},
            [](const DetailSubject& of) { return boundCell(of.summary); });
        add({"Stalls", "Why warps waited, the largest reason first. Grey is healthy."},
            [](const DetailSubject& of) { return stallsCell(of.summary); });
        add({"Configuration", "The grid and the block."},
            [](const DetailSubject& of) { return configCell(*of.run, of.summary); });
        add({"Occupancy limiter", "The resource that keeps more warps off an SM."},
            [](const DetailSubject& of) { return limiterCell(of.summary); });
    }

    void addCatalogue() {
        for (const auto& metric : catalogue()) {
            m_section = toQString(metric.section);
            add({toQString(metric.label), toQString(metric.help), metric.better,
                 toQString(metric.id), metric.unit == Unit::Percent},
                [&](const DetailSubject& of) { return metricCell(of.summary, metric.metric); });
        }
    }

    void addRawCounters() {
        m_section = "Raw counters";
        std::set<std::string_view> names;
        std::map<const DetailSubject*, std::vector<std::optional<double>>> values;
        for (const auto& subject : m_subjects) {
            const auto& counters = subject.run->profile().counters;
            values[&subject] = aggregateCounters(*subject.run, subject.entries);
            for (std::uint32_t column = 0; column < counters.columnCount(); ++column) {
                names.insert(counters.name(column));
            }
        }
        for (const auto name : names) {
            const auto metric = findMetric(name);
            add({toQString(name), toQString(explainCounter(name)),
                 metric ? info(*metric).better : Better::Neither},
                [&](const DetailSubject& of) { return rawCounterCell(of, values[&of], name); });
        }
    }

    const std::vector<DetailSubject>& m_subjects;
    bool m_judges; ///< Unrelated kernels are neither better nor worse than each other.
    MetricSheet m_sheet;
    QString m_section;
};

} // namespace

CellTable MetricSheet::table(const QString& search, bool differencesOnly) const {
    CellTable found{headings, {}};
    QString section;
    for (const auto& line : lines) {
        if ((differencesOnly && !line.differs) || !holdsWords(line.searchText, search)) {
            continue;
        }
        if (line.section != section && &line != &lines.front()) {
            found.rows.emplace_back(headings.size(), Cell{.tone = Cell::Tone::Heading})
                .front()
                .text = line.section;
        }
        section = line.section;
        found.rows.push_back(line.cells);
    }
    return found;
}

MetricSheet metricSheet(const Details& details) {
    return SheetBuilder(details).build();
}

} // namespace rafter
