#include "model/import/formats/ncu_csv/NcuCsv.h"

#include "model/import/formats/ncu_csv/LaunchRows.h"
#include "model/import/formats/ncu_csv/MetricRows.h"
#include "model/import/shared/text/Spelling.h"

namespace rafter::ncu_csv {
namespace {

using namespace text;

bool namesKernels(std::string_view foldedLine) {
    return holds(foldedLine, "kernelname") || holds(foldedLine, "functionname") ||
           holds(foldedLine, "mangledname");
}

/// The window can export a column for each launch, with the headings down the first column.
bool isTransposedHeading(std::string_view line) {
    const auto separator = line.find_first_of(",;\t");
    return separator != std::string_view::npos && !holds(folded(line), "metricname") &&
           isOneOf(folded(line.substr(0, separator)),
                   {"kernelname", "functionname", "demangledname", "mangledname"});
}

/// Rows are told from headers by a cheap look, because a raw page's rows are very long.
bool mayBeHeader(std::string_view line, bool inTable) {
    constexpr std::size_t look = 400;
    if (!inTable) {
        return namesKernels(folded(line));
    }
    const auto first = line.find_first_not_of("\" ");
    return first < line.size() && !isDigit(line[first]) &&
           namesKernels(folded(line.substr(0, look)));
}

/// A program's last output may lack its line end, and so stand before the header.
Line withoutGluedOutput(Line line) {
    if (const auto start = line.text.find(R"("ID","Process ID","Process Name")");
        start != std::string_view::npos && start > 0 && line.text[start - 1] != ',') {
        line.text.remove_prefix(start);
    }
    return line;
}

class Reader {
public:
    explicit Reader(TextSource& source) : m_source(source), m_launches(source) {}

    Profile read() && {
        while (const auto line = m_source.next()) {
            if (line->text.starts_with("==")) {
                m_launches.noteMessage(line->text);
            } else if (mayBeHeader(line->text, m_table != nullptr) && open(*line)) {
                m_launches.startRun();
            } else if (m_table) {
                readRow(*line);
            } else if (isTransposedHeading(line->text)) {
                readTransposed(m_source, *line, m_launches);
            }
        }
        closeLaunchRows();
        return std::move(m_launches).finish();
    }

private:
    bool open(const Line& line) {
        auto table = std::make_unique<Table>(m_source, withoutGluedOutput(line));
        const auto& columns = table->columns();
        const bool byMetric = MetricRows::fits(columns);
        if (!LaunchColumns(columns).hasName() || (!byMetric && !LaunchRows::fits(columns))) {
            return false;
        }
        if (!line.ended) {
            m_source.warnCutOff(line);
        }
        closeLaunchRows();
        m_metricRows.reset();
        m_table = std::move(table);
        if (byMetric) {
            m_metricRows.emplace(m_source, *m_table, m_launches);
        }
        return true;
    }

    void readRow(const Line& line) {
        const auto row = m_table->read(line);
        if (!row) {
            return;
        }
        if (m_metricRows) {
            m_metricRows->read(*row);
            return;
        }
        if (!m_launchRows) {
            m_launchRows.emplace(m_source, m_table->columns(), m_launches);
        }
        if (auto* place = m_launchRows->add(*row)) {
            m_table->swapCells(*place);
        }
    }

    void closeLaunchRows() {
        if (m_launchRows) {
            m_launchRows->flush();
            m_launchRows.reset();
        }
    }

    TextSource& m_source;
    PrintedLaunches m_launches;
    std::unique_ptr<Table> m_table;
    std::optional<MetricRows> m_metricRows;
    std::optional<LaunchRows> m_launchRows; ///< Made at the first row, when the units are known.
};

} // namespace

bool recognises(std::string_view line, std::string_view folded) {
    return namesKernels(folded) && likeliestSeparator(line) != 0 && !holds(folded, "nvtxrange") &&
           (holds(folded, "metricname") || holds(line, "__") || holds(folded, "processid") ||
            holds(folded, "mangledname") || isTransposedHeading(line) || holds(line, "Duration ["));
}

Profile read(TextSource& source) {
    return Reader(source).read();
}

} // namespace rafter::ncu_csv
