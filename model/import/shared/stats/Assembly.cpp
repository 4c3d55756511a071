#include "model/import/shared/stats/Assembly.h"

#include "model/base/Utf8.h"
#include "model/import/shared/stats/Selection.h"
#include "model/import/shared/text/Row.h"
#include "model/import/shared/text/Spelling.h"
#include "model/profile/names/KernelName.h"

#include <algorithm>

namespace rafter::stats {
namespace {

class Assembly {
public:
    explicit Assembly(const Reports& reports) : m_reports(reports) {}

    Profile finish(std::string_view tool) && {
        const auto selections = selectReports(m_reports);
        const auto runs = static_cast<std::size_t>(
            std::ranges::count_if(selections, [](const Selection& selection) {
                return selection.kernels != nullptr || selection.calls != nullptr;
            }));
        auto& profile = m_builder.profile();
        profile.capture = {.tool = std::string(tool), .settings = {{"timing", "traced"}}};
        for (const auto& selection : selections) {
            // Each run has its own clock, and a timeline needs the copies as well as the kernels.
            m_keepsStarts =
                runs == 1 && selection.kernels != nullptr && !selection.kernels->hasCoarseStarts &&
                (selection.transfers == nullptr || selection.transfers == selection.kernels);
            addKernels(selection.kernels);
            addCalls(selection.calls);
            addTransfers(selection);
        }
        addRanges();
        if (runs > 1) {
            profile.warnings.push_back(text::severalRuns(runs));
        }
        return std::move(m_builder).finish();
    }

private:
    /// From "Tesla T4 (0)", "Tesla T4" or "0".
    std::uint16_t device(std::uint32_t label) {
        const auto [known, added] = m_devices.try_emplace(label, 0);
        if (added) {
            const std::string_view whole = label == none ? "" : m_reports.names[label].c_str();
            const auto open = whole.rfind(" (");
            const bool isNumbered = open != std::string_view::npos && whole.ends_with(')');
            known->second = m_builder.device(label);
            m_builder.profile().devices[known->second].name =
                text::parseId(whole) ? "" : whole.substr(0, isNumbered ? open : whole.size());
        }
        return known->second;
    }

    /// `lookalike` counts the earlier rows of its table that only a cut has given the same name.
    std::uint32_t kernel(std::uint32_t name, std::uint32_t lookalike) {
        const auto [known, added] = m_kernels.try_emplace({name, lookalike}, none);
        if (added) {
            const auto& spelling = m_reports.names[name];
            known->second =
                lookalike == 0 ? m_builder.kernel(spelling) : m_builder.distinctKernel(spelling);
        }
        return known->second;
    }

    std::uint32_t counterRow(const std::vector<MetricValue>& metrics) {
        auto& counters = m_builder.profile().counters;
        const auto row = metrics.empty() ? none : counters.addRow();
        for (const auto& [name, unit, value, words] : metrics) {
            const auto column = counters.addColumn(printableUtf8(name), unit);
            if (words.empty()) {
                counters.set(row, column, value);
            } else {
                counters.setText(row, column, printableUtf8(words));
            }
        }
        return row;
    }

    void addKernels(const Report* report) {
        if (report == nullptr) {
            return;
        }
        std::map<std::array<std::uint32_t, 4>, std::uint32_t> seen;
        for (const auto& row : report->kernels) {
            const auto config = m_builder.config(row.config);
            const bool mayLookAlike = row.sum && report->kind != ReportKind::KernelsByCall &&
                                      isCutName(m_reports.names[row.name]);
            m_builder.profile().launches.append({
                .kernel = kernel(
                    row.name, mayLookAlike ? seen[{row.name, config, row.range, row.device}]++ : 0),
                .config = config,
                .startNs = m_keepsStarts ? row.startNs : noTime,
                .durationNs = row.durationNs,
                .stream = row.stream,
                .device = device(row.device),
                .range =
                    row.range == none ? none : m_builder.range(none, m_reports.names[row.range]),
                .sum = row.sum ? m_builder.sum(*row.sum) : none,
                .counterRow = counterRow(row.metrics),
            });
        }
    }

    void addCalls(const Report* report) {
        if (report == nullptr) {
            return;
        }
        auto& totals = m_builder.profile().apiTotals;
        for (const auto& call : report->calls) {
            const auto index = m_callNames.intern(call.name);
            if (index == totals.size()) {
                totals.push_back(call);
                continue;
            }
            auto& total = totals[index];
            addIfKnown(total.calls, call.calls);
            addIfKnown(total.totalNs, call.totalNs);
            total.minNs = std::min(total.minNs, call.minNs);
            total.maxNs =
                total.maxNs && call.maxNs ? std::max(total.maxNs, call.maxNs) : std::nullopt;
        }
    }

    /// A trace rounds each size to a kilobyte, so the table of sizes has the better totals.
    static void applySizes(std::span<Transfer> transfers, const Report& sizes) {
        struct Totals {
            double bytes = 0;
            double count = 0;
        };
        std::map<TransferKind, Totals> listed;
        std::map<TransferKind, Totals> stated;
        for (const auto& transfer : transfers) {
            listed[transfer.kind].bytes += transfer.bytes;
            listed[transfer.kind].count += static_cast<double>(transfer.count);
        }
        for (const auto& [transfer, device] : sizes.transfers) {
            stated[transfer.kind].bytes += transfer.bytes;
            stated[transfer.kind].count += static_cast<double>(transfer.count);
        }
        for (auto& transfer : transfers) {
            const auto [bytes, count] = listed[transfer.kind];
            if (stated[transfer.kind].count == count) {
                const double share = bytes > 0 ? transfer.bytes / bytes
                                               : static_cast<double>(transfer.count) / count;
                transfer.bytes = stated[transfer.kind].bytes * share;
            }
        }
    }

    void addTransfers(const Selection& selection) {
        const auto* report =
            selection.transfers != nullptr ? selection.transfers : selection.transferSizes;
        if (report == nullptr) {
            return;
        }
        auto& transfers = m_builder.profile().transfers;
        for (auto [transfer, label] : report->transfers) {
            transfer.device = label == none && !m_devices.empty() ? 0 : device(label);
            transfer.startNs = m_keepsStarts ? transfer.startNs : noTime;
            transfers.push_back(transfer);
        }
        if (selection.transfers != nullptr && selection.transferSizes != nullptr) {
            applySizes(std::span(transfers).last(report->transfers.size()),
                       *selection.transferSizes);
        }
    }

    /// Within a run, each kind of table tells its own side of a range; runs add up.
    void addRanges() {
        std::map<std::pair<std::size_t, std::string_view>, RangeTotal> ofRun;
        NameTable order;
        for (const auto& report : m_reports.all()) {
            std::map<std::string_view, RangeTotal> ofReport;
            for (const auto& row : report.ranges) {
                order.intern(row.name);
                add(ofReport[row.name], row);
            }
            for (const auto& [name, part] : ofReport) {
                auto& total = ofRun[{report.run, name}];
                if (report.kind == ReportKind::Ranges || !total.instances) {
                    total.instances = part.instances;
                }
                total.cpuNs =
                    report.kind == ReportKind::Ranges || !total.cpuNs ? part.cpuNs : total.cpuNs;
                total.projectedNs = std::max(total.projectedNs, part.projectedNs);
                total.kernelNs = std::max(total.kernelNs, part.kernelNs);
                total.kernelLaunches = std::max(total.kernelLaunches, part.kernelLaunches);
            }
        }
        auto& totals = m_builder.profile().rangeTotals;
        totals.resize(order.size());
        for (const auto& [key, part] : ofRun) {
            auto& total = totals[order.find(key.second)];
            total.name = key.second;
            add(total, part);
        }
    }

    static void add(RangeTotal& total, const RangeTotal& part) {
        addIfKnown(total.instances, part.instances);
        addIfKnown(total.cpuNs, part.cpuNs);
        addIfKnown(total.projectedNs, part.projectedNs);
        addIfKnown(total.kernelNs, part.kernelNs);
        addIfKnown(total.kernelLaunches, part.kernelLaunches);
    }

    const Reports& m_reports;
    ProfileBuilder m_builder;
    bool m_keepsStarts = false;
    std::map<std::uint32_t, std::uint16_t> m_devices;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> m_kernels;
    NameTable m_callNames;
};

} // namespace

Profile assemble(const Reports& reports, std::string_view tool) {
    return Assembly(reports).finish(tool);
}

} // namespace rafter::stats
