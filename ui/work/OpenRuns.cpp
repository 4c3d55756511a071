#include "ui/work/OpenRuns.h"

#include <algorithm>

namespace rafter {

std::vector<OpenRun*> OpenRuns::all() {
    return baseline ? std::vector{&*baseline, &current} : std::vector{&current};
}

std::vector<RunSource> OpenRuns::sources() const {
    return baseline ? std::vector{baseline->source, current.source} : std::vector{current.source};
}

Result<OpenRuns> loadRuns(OpenRuns runs, const std::stop_token& stop,
                          const std::function<void(double)>& progress) {
    const auto all = runs.all();
    const auto labels = distinctLabels(runs.sources());
    const auto unloaded = static_cast<double>(std::ranges::count(all, nullptr, &OpenRun::run));
    double loaded = 0;
    for (std::size_t index = 0; index < all.size() && unloaded > 0; ++index) {
        auto& open = *all[index];
        if (!open.run) {
            open.stamp = open.source.stamp();
            auto run = open.source.load(labels[index], stop,
                                        [&](double part) { progress((loaded + part) / unloaded); });
            if (!run) {
                return tl::unexpected(run.error());
            }
            open.run = std::move(*run);
            ++loaded;
        } else if (open.run->label() != labels[index]) {
            open.run = std::make_shared<const Run>(open.run->profile(), labels[index]);
        }
    }
    return runs;
}

} // namespace rafter
