#pragma once

#include "model/import/Load.h"
#include "model/query/Listing.h"
#include "model/source/RunSource.h"

#include <optional>

namespace rafter {

/// A source, and what has been loaded of it.
struct OpenRun {
    RunSource source;
    RunPtr run;        ///< Kept only while it is on show, or cannot be read again.
    RunPtr condensed;  ///< Made where there are more than two runs.
    std::string stamp; ///< The source's, just before it was read.
    std::string label; ///< The user's; empty for one made from the path.

    /// Has it read again, if that can be done.
    void forget();
};

/// The runs of a window. One is on show, and if there are several, against a baseline that stays
/// until the user moves it.
class OpenRuns {
public:
    /// The first is the baseline, and the last is on show. `sources` is not empty.
    explicit OpenRuns(const std::vector<RunSource>& sources);

    /// In the user's order.
    std::span<OpenRun> all() { return m_all; }
    std::span<const OpenRun> all() const { return m_all; }
    std::size_t currentIndex() const { return m_current; }
    std::size_t baselineIndex() const { return m_baseline; }
    const OpenRun& current() const { return m_all[m_current]; }
    /// Null if there is only one run.
    const OpenRun* baseline() const { return m_all.size() > 1 ? &m_all[m_baseline] : nullptr; }
    std::vector<RunSource> sources() const;
    /// For all launches of the loaded runs.
    Query query() const;
    OutputGuard guard() const { return guardOf(sources()); }

    /// Puts it last, and on show.
    void add(const RunSource& source);
    /// The only run stays.
    void remove(std::size_t index);
    void swapPlaces(std::size_t first, std::size_t second);
    /// If one run would be both on show and the baseline, the two change roles.
    void show(std::size_t index);
    void pin(std::size_t index);

private:
    std::vector<OpenRun> m_all;
    std::size_t m_current = 0;
    std::size_t m_baseline = 0;
};

/// Loads what the runs still lack, and labels namesakes apart. `progress` goes from 0 to 1 over
/// all of them.
Result<OpenRuns> loadRuns(OpenRuns runs, const std::stop_token& stop,
                          const std::function<void(double)>& progress);

} // namespace rafter
