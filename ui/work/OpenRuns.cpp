#include "ui/work/OpenRuns.h"

#include "model/analysis/Subset.h"

#include <algorithm>
#include <utility>

namespace rafter {

void OpenRun::forget() {
    if (source.canReload()) {
        run = condensed = nullptr;
    }
}

OpenRuns::OpenRuns(const std::vector<RunSource>& sources) {
    for (const auto& source : sources) {
        add(source);
    }
}

std::vector<RunSource> OpenRuns::sources() const {
    std::vector<RunSource> sources(m_all.size());
    std::ranges::transform(m_all, sources.begin(), &OpenRun::source);
    return sources;
}

Query OpenRuns::query() const {
    Query query{current().run, baseline() != nullptr ? baseline()->run : nullptr};
    if (m_all.size() > 2) {
        query.series = {{}, m_baseline, m_current};
        std::ranges::transform(m_all, std::back_inserter(query.series.runs), &OpenRun::condensed);
    }
    return query;
}

void OpenRuns::add(const RunSource& source) {
    m_current = m_all.size();
    m_all.push_back({source});
}

void OpenRuns::remove(std::size_t index) {
    if (m_all.size() == 1) {
        return;
    }
    m_all.erase(m_all.begin() + static_cast<std::ptrdiff_t>(index));
    const auto last = m_all.size() - 1;
    m_baseline = m_baseline == index ? 0 : m_baseline - (m_baseline > index ? 1 : 0);
    m_current = m_current == index ? last : m_current - (m_current > index ? 1 : 0);
    if (m_current == m_baseline && last > 0) {
        m_current = m_baseline == last ? last - 1 : last;
    }
}

void OpenRuns::swapPlaces(std::size_t first, std::size_t second) {
    std::swap(m_all[first], m_all[second]);
    for (auto* index : {&m_current, &m_baseline}) {
        *index = *index == first ? second : *index == second ? first : *index;
    }
}

void OpenRuns::show(std::size_t index) {
    m_baseline = m_baseline == index ? m_current : m_baseline;
    m_current = index;
}

void OpenRuns::pin(std::size_t index) {
    m_current = m_current == index ? m_baseline : m_current;
    m_baseline = index;
}

Result<OpenRuns> loadRuns(OpenRuns runs, const std::stop_token& stop,
                          const std::function<void(double)>& progress) {
    const auto all = runs.all();
    const auto labels = distinctLabels(runs.sources());
    const auto isOnShow = [&](const OpenRun& open) {
        return &open == &runs.current() || &open == runs.baseline();
    };
    const auto isUnread = [&](const OpenRun& open) {
        return !open.run && (isOnShow(open) || !open.condensed);
    };
    const auto unread = static_cast<double>(std::ranges::count_if(all, isUnread));
    double read = 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
        auto& open = all[index];
        const auto& label = open.label.empty() ? labels[index] : open.label;
        if (isUnread(open)) {
            open.stamp = open.source.stamp();
            auto run = open.source.load(label, stop,
                                        [&](double part) { progress((read + part) / unread); });
            if (!run) {
                return tl::unexpected(run.error());
            }
            open.run = std::move(*run);
            open.condensed = nullptr;
            ++read;
        }
        if (all.size() > 2 && !open.condensed) {
            open.condensed = condensed(*open.run);
        }
        if (!isOnShow(open) && open.source.canReload()) {
            open.run = nullptr;
        }
        for (auto* run : {&open.run, &open.condensed}) {
            if (*run && (*run)->label() != label) {
                *run = std::make_shared<const Run>((*run)->profile(), label);
            }
        }
    }
    // A run works out its modules and steps when first asked, which must not be on the UI thread.
    possibleGroupings(runs.query());
    return runs;
}

} // namespace rafter
