#include "ui/details/DetailsPanel.h"

#include "model/analysis/ShellCommands.h"
#include "ui/details/DurationsView.h"
#include "ui/details/MemoryView.h"
#include "ui/details/MetricsView.h"
#include "ui/details/OccupancyView.h"
#include "ui/details/Page.h"
#include "ui/details/PipesView.h"
#include "ui/details/StallsView.h"
#include "ui/details/source/SourceView.h"
#include "ui/look/Text.h"

#include <QScopedValueRollback>

namespace rafter {

struct DetailsPanel::Prepared {
    std::shared_ptr<const Details> details;
    MetricSheet sheet;
    DurationSpread spread;
    std::vector<UnitSide> units;
};

DetailsPanel::DetailsPanel(QWidget* parent)
    : QTabWidget(parent), m_findings(new Page), m_source(new SourceView),
      m_metrics(new MetricsView), m_stalls(new StallsView), m_pipes(new PipesView),
      m_memory(new MemoryView), m_occupancy(new OccupancyView), m_durations(new DurationsView),
      m_tabForOne(m_findings), m_tabForSeveral(m_metrics) {
    setObjectName("details");
    m_findings->setObjectName("findings");
    m_findings->setAccessibleName("Findings");
    addTab(m_findings, "Findings");
    addTab(m_source, "Source");
    addTab(m_metrics, "Metrics");
    addTab(m_stalls, "Stalls");
    addTab(m_pipes, "Pipes");
    addTab(m_memory, "Memory");
    addTab(m_occupancy, "Occupancy");
    addTab(m_durations, "Launches");
    showRunNotes();
    connect(this, &QTabWidget::currentChanged, this, [this] {
        if (!m_showingTabs) {
            (m_severalRows ? m_tabForSeveral : m_tabForOne) = currentWidget();
        }
    });
    connect(m_findings, &Page::linkFollowed, this, [this](const QString& target) {
        if (target.startsWith(lineLinkPrefix)) {
            followLineLink(target.mid(lineLinkPrefix.size()));
            return;
        }
        if (target.startsWith(explanationLinkPrefix)) {
            emit explanationWanted(target.mid(explanationLinkPrefix.size()));
            return;
        }
        emit findingChosen(target.mid(findingLinkPrefix.size()).toUInt());
    });
}

bool DetailsPanel::isBusy() const {
    return m_job->isBusy() || m_source->isBusy();
}

bool DetailsPanel::showsSource() const {
    return currentWidget() == m_source;
}

void DetailsPanel::followLineLink(const QString& numbers) {
    const auto subject = numbers.section('/', 0, 0);
    const auto finding = numbers.section('/', 1);
    if (!m_details) {
        m_wantsChosenLine = true;
        emit findingChosen(finding.toUInt());
    } else if (subject.isEmpty() && m_chosen) {
        showLineOf(*m_chosen, *m_details->subjects.back().run);
    } else if (subject.toUInt() < m_details->subjects.size()) {
        const auto& shown = m_details->subjects[subject.toUInt()];
        showLineOf(shown.findings.at(finding.toUInt()), *shown.run);
    }
}

void DetailsPanel::showLineOf(const Finding& finding, const Run& run) {
    if (finding.file && finding.line && finding.kernels.front() < run.profile().kernels.size()) {
        const auto& kernel = run.profile().kernels[finding.kernels.front()];

        m_source->showLine({toQString(kernel.shortName), kernel}, *finding.file, *finding.line);
        setTabVisible(indexOf(m_source), true);
        setCurrentWidget(m_source);
    }
}

void DetailsPanel::setRunNotes(std::shared_ptr<const RunNotes> notes) {
    m_notes = std::move(notes);
    if (!m_hasSelection) {
        showRunNotes();
    }
}

void DetailsPanel::setSelection(RowSelection selection, std::optional<Finding> chosen) {
    const auto count = selection.count();
    m_hasSelection = count > 0;
    if (!m_hasSelection) {
        m_job->cancel();
        showRunNotes();
        if (chosen) {
            m_findings->setWriter([chosen] { return chosenText(*chosen); });
        }
        return;
    }
    const auto prepare = [selection = std::move(selection)](const std::stop_token& stop) {
        Prepared prepared{std::make_shared<const Details>(detailsOf(selection)), {}, {}, {}};
        if (!stop.stop_requested()) {
            prepared.sheet = metricSheet(*prepared.details);
            prepared.spread = durationSpread(prepared.details->subjects.back());
            for (const auto& subject : prepared.details->subjects) {
                const auto& metrics = subject.summary.metrics;
                prepared.units.push_back({subject.title, metrics,
                                          instructionMix(*subject.run, subject.entries, metrics)});
            }
        }
        return prepared;
    };
    m_job->start(prepare, [this, count, chosen = std::move(chosen)](Prepared prepared) {
        m_severalRows = count > 1 && count <= mostSideBySide;
        showDetails(std::move(prepared), chosen);
    });
}

void DetailsPanel::searchMetrics() {
    if (isTabVisible(indexOf(m_metrics))) {
        setCurrentWidget(m_metrics);
        m_metrics->focusSearch();
    }
}

void DetailsPanel::showRunNotes() {
    m_ncuCommand.clear();
    m_details.reset();
    m_source->setSubjects({});
    m_findings->setWriter([notes = m_notes] { return runText(*notes); });
    showTabs({m_findings}, m_findings);
}

void DetailsPanel::showDetails(Prepared prepared, const std::optional<Finding>& chosen) {
    const auto& details = prepared.details;
    const auto& subjects = details->subjects;
    const auto& last = subjects.back();
    const bool oneKernel = (subjects.size() == 1 || details->pair) && last.verdict;
    m_ncuCommand = oneKernel && last.run->profile().mayBeOfNvidia()
                       ? toQString(ncuSourceCommand(*last.run, last.summary.longestEntry))
                       : "";
    m_findings->setWriter([details, chosen] { return detailsText(*details, chosen); });
    m_metrics->setSheet(std::move(prepared.sheet));
    m_stalls->setSubjects(subjects);
    setTabText(indexOf(m_metrics), subjects.size() > 1 ? "Side by side" : "Metrics");

    m_details = details;
    m_chosen = chosen;

    const bool hasCounters = std::ranges::any_of(subjects, [](const DetailSubject& subject) {
        return subject.summary.counterOrigin.has_value();
    });
    QList<QWidget*> tabs{m_findings, m_metrics};
    if (hasCounters) {
        tabs << m_stalls;
    }
    std::vector<SourceView::Subject> sources;
    for (const auto& subject : subjects) {
        if (subject.verdict && subjects.size() <= SourceView::mostSubjects) {
            sources.push_back(
                {toQString(subject.title), subject.run->profile().kernels[subject.summary.kernel]});
        }
    }
    if (std::ranges::any_of(sources,
                            [](const auto& source) { return source.kernel.code != nullptr; })) {
        tabs << m_source;
    }
    m_source->setSubjects(std::move(sources));
    if (m_pipes->setSides(prepared.units)) {
        tabs << m_pipes;
    }
    if (subjects.size() <= 2 && hasCounters) {
        m_memory->setSubjects(subjects);
        tabs << m_memory;
    }
    if (oneKernel && last.summary.occupancy) {
        m_occupancy->setSubject(last);
        tabs << m_occupancy;
    }
    if ((subjects.size() == 1 || details->pair) && last.summary.launches > 1U &&
        last.summary.durationNs) {
        m_durations->setSpread(prepared.spread);
        tabs << m_durations;
    }
    showTabs(tabs, chosen ? m_findings : m_severalRows ? m_tabForSeveral : m_tabForOne);
    if (std::exchange(m_wantsChosenLine, false) && chosen) {
        showLineOf(*chosen, *last.run);
    }
}

void DetailsPanel::showTabs(const QList<QWidget*>& tabs, QWidget* wanted) {
    const QScopedValueRollback showing(m_showingTabs, true);
    for (int index = 0; index < count(); ++index) {
        setTabVisible(index, tabs.contains(widget(index)));
    }
    setCurrentWidget(tabs.contains(wanted) ? wanted : m_findings);
    emit shown();
}

} // namespace rafter
