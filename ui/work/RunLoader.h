#pragma once

#include "ui/work/LatestJob.h"
#include "ui/work/OpenRuns.h"

#include <QTimer>

#include <atomic>

namespace rafter {

/// The runs that are open, and the load that may replace them. A load that fails or is cancelled
/// leaves them as they are.
class RunLoader : public QObject {
    Q_OBJECT

public:
    explicit RunLoader(QObject* parent = nullptr);

    /// Empty if nothing is open.
    const std::optional<OpenRuns>& runs() const { return m_runs; }

    /// The runs being loaded, or else the open ones, or else those that failed to load.
    const std::optional<OpenRuns>& lastWanted() const { return m_lastWanted; }

    /// Loads what the runs lack, in place of any load under way.
    void open(OpenRuns wanted);
    /// Opens the runs as `edit` leaves them. Some must be open.
    void change(const std::function<void(OpenRuns&)>& edit);
    /// Reads again the runs on show, and any other whose files have changed.
    void reload();
    bool canReload() const;
    void cancel();
    void close();

    bool isLoading() const { return m_job->isBusy(); }
    /// The runs being loaded, for people.
    const QString& loadingLabel() const { return m_loadingLabel; }
    /// From 0 to 1.
    double progress() const { return *m_progress; }

    /// Whether to reload once an open file has changed and come to rest.
    bool followsFiles() const { return m_poll.isActive(); }
    void setFollowsFiles(bool follow);

signals:
    void loadingChanged();
    /// `related` if a file that was open still is, so that the filter and the selection can stay.
    void opened(bool related);
    void failed(const rafter::Error& error);
    void closed();

private:
    void finish(Result<OpenRuns> loaded);
    void pollFiles();

    LatestJob* m_job = new LatestJob(this);
    std::optional<OpenRuns> m_runs;
    std::optional<OpenRuns> m_lastWanted;
    QString m_loadingLabel;
    std::shared_ptr<std::atomic<double>> m_progress = std::make_shared<std::atomic<double>>();
    QTimer m_poll;
    std::string m_lastSeenStamp;
    std::string m_lastTriedStamp;
};

} // namespace rafter
