#include "model/import/formats/summary_csv/SummaryCsvReader.h"

#include "model/base/Utf8.h"
#include "model/import/formats/summary_csv/Metadata.h"
#include "model/import/formats/summary_csv/SummaryRows.h"
#include "model/import/formats/summary_csv/UnitRepair.h"
#include "model/import/shared/text/Spelling.h"
#include "model/import/shared/text/Table.h"
#include "model/profile/metrics/Catalogue.h"
#include "model/profile/names/KernelName.h"

#include <algorithm>

namespace rafter::summary_csv {
namespace {

using namespace text;

class Reader {
public:
    explicit Reader(TextSource& source) : m_source(source) {}

    Profile read() && {
        while (const auto line = m_source.next()) {
            if (!readHeader(*line) && m_table) {
                if (const auto row = m_table->read(*line)) {
                    readRow(*row);
                }
            }
        }
        addRows();
        m_source.warnOfRuns(m_tables);
        auto profile = std::move(m_builder).finish();
        for (const auto& [kernel, category] : m_categories) {
            profile.kernels[kernel].category = category;
        }
        applyMetadata(m_source.path, profile);
        return profile;
    }

private:
    bool readHeader(const Line& line) {
        if (hasNumberCell(line.text) || !recognises(line.text, folded(line.text))) {
            return false;
        }
        auto table = std::make_unique<Table>(m_source, line);
        if (!SummaryColumns::fits(table->columns())) {
            return false;
        }
        if (!line.ended) {
            m_source.warnCutOff(line);
        }
        addRows();
        m_table = std::move(table);
        m_table->ignoreCutIn(m_table->columns().find({"units", "timesharepct"}));
        m_columns.emplace(m_table->columns());
        return true;
    }

    void warnAsTheRunDid(const Row& row) {
        if (const auto fault = row.text(row.columns().find({"incomplete"})); !fault.empty()) {
            m_source.warn(fault == "truncated" ? "truncated" : "profiler_error",
                          "This summarises a run that was cut off or stopped with an error, so "
                          "launches are missing.");
        }
        if (row.columns().has({"estimated"})) {
            m_source.warn("estimated_values", "The values that the file's column \"estimated\" "
                                              "names were sampled or modelled, not counted.");
        }
    }

    void readRow(const Row& row) {
        if (SummaryColumns::isNested(row)) {
            return;
        }
        const auto name = row.text(row.columns().find({"kernelname"}));
        if (name.empty() ||
            (isTotalLabel(name) && row.text(row.columns().find({"shortname"})).empty())) {
            m_source.warnSkipped(row.line(), "it names no kernel");
        } else if (m_source.within(limits::values, m_rows.size() * row.columns().size())) {
            m_rows.push_back(m_columns->read(row));
            if (m_tables == 0 && m_rows.size() == 1) {
                m_builder.profile().capture = SummaryColumns::readCapture(row);
                warnAsTheRunDid(row);
            }
        }
    }

    /// Scratch space stands in for a column that the table lacks.
    double& valueOf(SummaryRow& row, Metric metric) {
        const auto& metrics = m_columns->metrics();
        const auto found = std::ranges::find(metrics, metric, &MetricColumn::metric);
        return found == metrics.end() ? m_absent = missing : row.metrics[found - metrics.begin()];
    }

    void checkUnits() {
        std::vector<Traffic> traffic;
        traffic.reserve(m_rows.size());
        for (auto& row : m_rows) {
            traffic.push_back({row.durationNs, valueOf(row, Metric::DramBytesPerS),
                               valueOf(row, Metric::DramReadBytes),
                               valueOf(row, Metric::DramWriteBytes)});
        }
        if (!hasDroppedUnits(traffic)) {
            return;
        }
        const std::string fault =
            "The file's units look wrong: no kernel in it moves even 10 kB/s "
            "of DRAM traffic, so its writer seems to have dropped ncu's units. ";
        const auto repair = findUnitRepair(traffic);
        if (!repair || !m_source.options().repairUnits) {
            m_source.warn("suspect_units", fault + "Times and DRAM values are shown as written, "
                                                   "and should not be trusted.");
            return;
        }
        m_source.warn("suspect_units",
                      fault + "Rafter inferred the units that agree with each other: " +
                          repair->inWords + ". To read the file as written, use --no-repair.");
        m_builder.profile().capture.settings["units"] = "inferred";
        for (auto& row : m_rows) {
            row.durationNs = std::round(row.durationNs * repair->factors.durationNs);
            valueOf(row, Metric::DramBytesPerS) *= repair->factors.bytesPerS;
            valueOf(row, Metric::DramReadBytes) *= repair->factors.readBytes;
            valueOf(row, Metric::DramWriteBytes) *= repair->factors.writeBytes;
        }
    }

    /// The counter table holds the mean launch.
    std::uint32_t addCounters(const SummaryRow& row) {
        auto& counters = m_builder.profile().counters;
        const auto launches = static_cast<double>(row.sum.count.value_or(1));
        auto counterRow = none;
        for (std::size_t index = 0; index < row.metrics.size(); ++index) {
            if (!known(row.metrics[index])) {
                continue;
            }
            const auto [column, metric] = m_columns->metrics()[index];
            auto name = m_table->columns()[column].label;
            bool isTotal = false;
            if (metric) {
                const auto& entry = info(*metric);
                name = entry.counters.empty() ? entry.id : entry.counters.front();
                isTotal = entry.aggregation.kind == Aggregation::Kind::Sum;
            }
            counterRow = counterRow == none ? counters.addRow() : counterRow;
            counters.set(counterRow, counters.addColumn(printableUtf8(name)),
                         row.metrics[index] / (isTotal ? launches : 1));
        }
        return counterRow;
    }

    /// Short names are unique, so they tell apart the kernels whose names were cut alike.
    std::uint32_t kernelOf(const SummaryRow& row) {
        if (!isCutName(row.name)) {
            return m_builder.kernel(row.name);
        }
        const auto [known, added] = m_cutKernels.try_emplace({row.name, row.shortName}, none);
        known->second = added ? m_builder.distinctKernel(row.name) : known->second;
        return known->second;
    }

    std::uint16_t deviceOf(const Device& device) {
        const auto capability = device.computeCapability.value_or(ComputeCapability());
        const auto index =
            m_builder.device(m_deviceKeys.intern(device.name + '\n' + capability.text() + '\n' +
                                                 std::to_string(device.smCount.value_or(0))));
        m_builder.profile().devices[index] = device;
        return index;
    }

    /// A total under a label that isTotalLabel() does not know could also be a kernel, so it stays.
    void warnOfPossibleTotal() {
        double othersNs = 0;
        for (const auto& row : std::span(m_rows).first(m_rows.size() - 1)) {
            othersNs += row.durationNs;
        }
        if (m_rows.size() > 2 && m_rows.back().shortName.empty() &&
            std::abs(m_rows.back().durationNs / othersNs - 1) < 1e-6) {
            m_source.warn(
                "possible_total_row",
                "The last row's time is the sum of all the others. It was read as a kernel; "
                "if it is a total, delete it or leave it out with --exclude.");
        }
    }

    void addRows() {
        if (m_rows.empty()) {
            return;
        }
        warnOfPossibleTotal();
        checkUnits();
        for (const auto& row : std::exchange(m_rows, {})) {
            const auto kernel = kernelOf(row);
            if (row.category) {
                m_categories[kernel] = *row.category;
            }
            m_builder.profile().launches.append({
                .kernel = kernel,
                .config = m_builder.config(row.config),
                .durationNs = row.durationNs,
                .device = deviceOf(row.device),
                .sum = m_builder.sum(row.sum),
                .counterRow = addCounters(row),
            });
        }
        ++m_tables;
    }

    TextSource& m_source;
    ProfileBuilder m_builder;
    std::unique_ptr<Table> m_table;
    std::optional<SummaryColumns> m_columns;
    std::vector<SummaryRow> m_rows; ///< Of the table being read.
    std::size_t m_tables = 0;
    double m_absent = missing;
    std::map<std::pair<std::string, std::string>, std::uint32_t> m_cutKernels;
    std::map<std::uint32_t, Category> m_categories;
    NameTable m_deviceKeys;
};

} // namespace

bool recognises(std::string_view /*line*/, std::string_view folded) {
    return holds(folded, "kernelname") &&
           (holds(folded, "gputimedurationns") || holds(folded, "timems") ||
            holds(folded, "pctmean") || holds(folded, "gbpsmean"));
}

Profile read(TextSource& source) {
    return Reader(source).read();
}

} // namespace rafter::summary_csv
