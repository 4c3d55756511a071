#include "model/analysis/timeline/Overlap.h"

namespace rafter {

Overlap overlapOf(const Profile& profile, const WorkByDevice& allWork) {
    Overlap overlap;
    const auto note = [&](auto& column, std::uint32_t entry, auto value) {
        column.resize(profile.launches.size());
        column[entry] = value;
    };
    for (const auto& work : allWork) {
        auto computeEndNs = noTime;
        auto communicationEndNs = noTime;
        const WorkItem* running = nullptr;
        for (const auto& item : work) {
            if (item.kind == WorkItem::Kind::Communication) {
                communicationEndNs = std::max(communicationEndNs, item.endNs);
                if (running != nullptr &&
                    item.startNs < Interval{running->startNs, running->endNs}.middleNs()) {
                    note(overlap.besideCommunication, running->index, true);
                }
            } else if (item.kind == WorkItem::Kind::Kernel) {
                if (computeEndNs > item.startNs) {
                    note(overlap.hiddenNs, item.index,
                         static_cast<float>(std::min(computeEndNs, item.endNs) - item.startNs));
                }
                if (communicationEndNs > item.startNs) {
                    note(overlap.besideCommunication, item.index, true);
                }
                computeEndNs = std::max(computeEndNs, item.endNs);
                running = &item;
            }
        }
    }
    return overlap;
}

} // namespace rafter
