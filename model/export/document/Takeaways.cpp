#include "model/export/document/Takeaways.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/Filter.h"
#include "model/analysis/Overview.h"
#include "model/analysis/TimeByBound.h"
#include "model/analysis/Wording.h"

#include <fmt/core.h>

namespace rafter {
namespace {

using Shares = std::multimap<double, std::string, std::greater<>>;

/// "a 50.0 %, b 30.0 %" for the largest.
std::string listShares(const Shares& shares, std::size_t most) {
    std::string text;
    for (const auto& [sharePct, name] : shares) {
        if (most > 0 && sharePct >= 1) {
            text += (text.empty() ? "" : ", ") + name + ' ' + pctText(sharePct);
            --most;
        }
    }
    return text;
}

std::string concentration(const Run& run, const Grouping& kernels) {
    const double totalNs = *run.durationNs();
    const auto& top = kernels.groups.front();
    auto text = fmt::format("{} takes {}, {} of the kernel time.",
                            groupShortName(run, GroupBy::Kernel, top), timeText(top.durationNs),
                            pctText(100 * top.durationNs / totalNs));
    std::size_t count = 0;
    double coveredNs = 0;
    while (count < kernels.groups.size() && coveredNs < 0.8 * totalNs) {
        coveredNs += known(kernels.groups[count++].durationNs).value_or(0);
    }
    if (count > 1 && count < kernels.groups.size()) {
        text += fmt::format(" The {} longest of {} kernels take {}.", count, kernels.groups.size(),
                            pctText(100 * coveredNs / totalNs));
    }
    return text;
}

std::string categoryShares(const Run& run, Entries entries) {
    Shares shares;
    for (const auto& group : groupEntries(run, entries, GroupBy::Category).groups) {
        shares.emplace(100 * known(group.durationNs).value_or(0) / *run.durationNs(),
                       groupName(run, GroupBy::Category, group));
    }
    return shares.size() > 1 ? listShares(shares, 5) + '.' : "";
}

std::string boundShares(const Run& run, Entries entries) {
    constexpr std::array<std::string_view, 9> phrases{"not known",
                                                      "arithmetic",
                                                      "tensor cores",
                                                      "DRAM bandwidth",
                                                      "L2 bandwidth",
                                                      "L1 and shared memory",
                                                      "compute and memory alike",
                                                      "waiting (latency)",
                                                      "grids too small for the GPU"};
    Shares shares;
    for (const auto& [bound, durationNs] :
         timeByBound(run, groupEntries(run, entries, GroupBy::Config))) {
        const double sharePct = 100 * durationNs / *run.durationNs();
        if (bound == Bound::Unknown && sharePct > 50) {
            return {};
        }
        shares.emplace(sharePct, phrases[static_cast<std::size_t>(bound)]);
    }
    return "By share of the time: " + listShares(shares, 4) + '.';
}

std::string utilisation(const Overview& overview, const MetricValues& metrics) {
    std::string text;
    const auto add = [&text](const std::string& part) { text += (text.empty() ? "" : " ") + part; };
    if (overview.tensorActivePct) {
        add("Tensor cores are active " + pctText(overview.tensorActivePct) + " of the time.");
    }
    if (overview.occupancyPct) {
        add("The SMs hold " + pctText(overview.occupancyPct) + " of the warps that they could.");
    }
    if (const auto bytesPerS = metrics[Metric::DramBytesPerS]) {
        const auto share = metrics[Metric::DramPct];
        add("DRAM moves " + formatQuantity(bytesPerS, Unit::BytesPerSecond) + " on average" +
            (share ? ", " + pctText(share) + " of its peak." : "."));
    }
    return text;
}

std::string waiting(const MetricValues& metrics) {
    const auto top = topStall(metrics);
    if (!top) {
        return {};
    }
    const auto& reason = stallReasons()[*top];
    return fmt::format("{}, in {} of the warps' cycles. {}", reason.label,
                       pctText(stallSharePct(metrics, *top)), reason.meaning);
}

} // namespace

std::vector<Document::Paragraph> takeawaysOf(const Run& run) {
    const auto entries = allEntries(run);
    const auto overview = overviewOf(run, entries);
    const auto metrics = aggregateMetrics(run, entries);
    std::vector<Document::Paragraph> items;
    if (run.durationNs() > 0) {
        items = {
            {"Longest kernel.", concentration(run, groupEntries(run, entries, GroupBy::Kernel))},
            {"Kinds of work.", categoryShares(run, entries)},
            {"What limits it.", boundShares(run, entries)}};
    }
    if (const auto& activity = overview.activity) {
        items.push_back(
            {"Idle time.",
             fmt::format("The GPU works for {} of the {} between its first and its last "
                         "operation.",
                         pctText(100 * activity->busyNs / activity->spanNs),
                         timeText(activity->spanNs))});
    }
    items.push_back({"Use of the GPU.", utilisation(overview, metrics)});
    items.push_back({"Largest stall.", waiting(metrics)});
    std::erase_if(items, [](const Document::Paragraph& item) { return item.text.empty(); });
    return items;
}

} // namespace rafter
