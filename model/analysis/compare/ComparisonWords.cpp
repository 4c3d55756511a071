#include "model/analysis/Wording.h"
#include "model/analysis/compare/Comparison.h"

#include <fmt/core.h>

namespace rafter {
namespace {

std::string statusCounts(const Comparison& comparison) {
    std::string counts;
    for (const auto status :
         {Status::Faster, Status::Slower, Status::Same, Status::Added, Status::Removed}) {
        if (const auto count =
                std::ranges::count(comparison.rows, status, &ComparisonRow::status)) {
            counts += fmt::format("{}{} {}{}{}", counts.empty() ? "" : ", ", count,
                                  !counts.empty() ? ""
                                  : count == 1    ? "kernel "
                                                  : "kernels ",
                                  status == Status::Same ? "the " : "", statusId(status));
        }
    }
    return counts;
}

std::string fromTo(const BeforeAndAfter& times) {
    return timeText(times.baseNs) + " → " + timeText(times.otherNs);
}

std::string wallSentence(const WallChange& change) {
    return fmt::format("{} {} ({}){}, with {}copies {}.",
                       change.isPerStep            ? "A step takes"
                       : known(change.idle.baseNs) ? "The GPU's span is"
                                                   : "Kernels and copies take",
                       fromTo(change.wall), formatChangePct(change.wall.changePct()),
                       change.cause.empty() ? "" : " because of \"" + change.causeTitle + '"',
                       known(change.idle.baseNs) ? "idle time " + fromTo(change.idle) + " and "
                                                 : "",
                       fromTo(change.copies));
}

std::string workSentence(const Comparison& comparison) {
    const auto& work = comparison.workRatio;
    if (!work || comparison.isPerStep() || std::abs(work->value - 1) < 0.02) {
        return {};
    }
    return fmt::format(" It seems to do {:.2f} times the work, an estimate from the kernels' {}; "
                       "for each unit of work the change is {}.",
                       work->value,
                       work->from == WorkRatio::From::Launches ? "launch counts"
                                                               : "traffic at unchanged rates",
                       formatChangePct(BeforeAndAfter{comparison.fair.baseNs,
                                                      comparison.fair.otherNs / work->value}
                                           .changePct()));
}

} // namespace

std::string describeComparison(const Comparison& comparison) {
    const auto changePct = known(comparison.fair.changePct());
    const auto& base = comparison.base->label();
    const bool hasArtifact = std::ranges::any_of(comparison.rows, &ComparisonRow::isArtifact);
    const auto relation =
        comparison.status == Status::Same
            ? fmt::format("about the same{} as {} ({})",
                          comparison.isWithinNoise() ? "" : " in total", base,
                          formatChangePct(changePct))
            : fmt::format("{} {} than {}", pctText(std::abs(changePct.value_or(missing))),
                          changePct < 0 ? "less" : "more", base);
    auto text = fmt::format("{}{} takes {}{}, {}: {}.{}",
                            hasArtifact ? "Without the benchmark's cache flush, " : "",
                            comparison.other->label(), timeText(comparison.fair.otherNs),
                            comparison.isPerStep() ? " of kernel time a step"
                            : comparison.wall      ? " of kernel time"
                                                   : "",
                            relation, statusCounts(comparison), workSentence(comparison));
    if (!comparison.wall) {
        return text;
    }
    // What a user waits for comes first.
    return comparison.wall->isPerStep ? wallSentence(*comparison.wall) + ' ' + text
                                      : text + ' ' + wallSentence(*comparison.wall);
}

} // namespace rafter
