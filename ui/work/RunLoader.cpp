#include "ui/work/RunLoader.h"

#include "ui/look/Text.h"

namespace rafter {
namespace {

/// Polling, unlike inotify, also sees files that another machine writes to a network drive.
constexpr int pollIntervalMs = 500;

bool shareAFile(const OpenRuns& before, const OpenRuns& after) {
    const auto pathOf = [](const OpenRun& open) { return open.source.path; };
    return std::ranges::find_first_of(before.all(), after.all(), {}, pathOf, pathOf) !=
           before.all().end();
}

} // namespace

RunLoader::RunLoader(QObject* parent) : QObject(parent) {
    m_poll.setInterval(pollIntervalMs);
    connect(&m_poll, &QTimer::timeout, this, &RunLoader::pollFiles);
}

void RunLoader::open(OpenRuns wanted) {
    QStringList labels;
    for (const auto& open : wanted.all()) {
        if (!open.run && !open.condensed) {
            labels << toQString(profileLabel(open.source.path));
        }
    }
    m_lastWanted = wanted;
    m_loadingLabel = labels.isEmpty()    ? toQString(profileLabel(wanted.current().source.path))
                     : labels.size() > 2 ? countText(labels.size(), "run", "runs")
                                         : labels.join(" and ");
    m_progress = std::make_shared<std::atomic<double>>(0);
    m_job->start(
        [wanted = std::move(wanted), progress = m_progress](const std::stop_token& stop) {
            return loadRuns(wanted, stop, [&](double fraction) { *progress = fraction; });
        },
        [this](Result<OpenRuns> loaded) { finish(std::move(loaded)); });
    emit loadingChanged();
}

void RunLoader::change(const std::function<void(OpenRuns&)>& edit) {
    auto runs = *m_runs;
    edit(runs);
    open(std::move(runs));
}

void RunLoader::reload() {
    if (!canReload()) {
        return;
    }
    change([](OpenRuns& runs) {
        for (auto& open : runs.all()) {
            if (open.run || open.stamp != open.source.stamp()) {
                open.forget();
            }
        }
    });
}

bool RunLoader::canReload() const {
    return m_runs && std::ranges::any_of(m_runs->all(), &RunSource::canReload, &OpenRun::source);
}

void RunLoader::cancel() {
    m_job->cancel();
    m_lastWanted = m_runs;
    emit loadingChanged();
}

void RunLoader::close() {
    m_runs.reset();
    cancel();
    emit closed();
}

void RunLoader::setFollowsFiles(bool follow) {
    if (follow) {
        m_poll.start();
    } else {
        m_poll.stop();
    }
}

void RunLoader::finish(Result<OpenRuns> loaded) {
    if (loaded) {
        const bool related = m_runs && shareAFile(*m_runs, *loaded);
        m_lastWanted = m_runs = std::move(*loaded);
        emit opened(related);
    } else {
        if (m_runs) {
            m_lastWanted = m_runs;
        }
        emit failed(loaded.error());
    }
    emit loadingChanged();
}

void RunLoader::pollFiles() {
    if (!m_runs || isLoading()) {
        return;
    }
    std::string loadedStamp;
    std::string stamp;
    for (const auto& open : m_runs->all()) {
        const auto now = open.source.stamp();
        loadedStamp += open.stamp;
        stamp += now.empty() ? open.stamp : now;
    }
    const bool atRest = stamp == std::exchange(m_lastSeenStamp, stamp);
    if (atRest && stamp != loadedStamp && stamp != std::exchange(m_lastTriedStamp, stamp)) {
        reload();
    }
}

} // namespace rafter
