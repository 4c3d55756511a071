#include "ui/details/FindingsText.h"

#include "model/analysis/ShellCommands.h"
#include "ui/details/Page.h"
#include "ui/look/Text.h"
#include "ui/look/Theme.h"

namespace rafter {
namespace {

using namespace markup;

QString findingText(const Finding& finding, const QString& title, const QString& lineLink,
                    const QString& kernels = {}) {
    auto html = "<b>" + title + "</b>";
    if (finding.line) {
        html += " &nbsp;" + link(lineLinkPrefix + lineLink, plain(finding.place()));
    }
    if (finding.savingNs) {
        html += " &nbsp;" + coloured("saves " + savingText(finding), colours().good);
    }
    if (!kernels.isEmpty()) {
        html += " &nbsp;" + muted(kernels);
    }
    html += " &nbsp;" + link(explanationLinkPrefix + toQString(finding.id), "Explain");
    return paragraph(html + "<br>" + plain(finding.evidence) + "<br>" + muted("Try: ") +
                     plain(finding.advice));
}

QString figuresText(const DetailSubject& subject) {
    const auto& summary = subject.summary;
    QStringList figures;
    if (summary.durationNs) {
        figures << quantityText(summary.durationNs, Unit::Nanoseconds) + ", " +
                       quantityText(summary.timeSharePct, Unit::Percent) + " of the run";
    }
    if (summary.launches) {
        figures << countText(*summary.launches, "launch", "launches");
    }
    if (summary.config != none) {
        figures << plain(describeConfig(subject.run->profile().configs[summary.config]));
    }
    if (summary.counterOrigin == CounterOrigin::Joined) {
        figures << "counters from another file";
    } else if (summary.counterOrigin == CounterOrigin::Shared) {
        figures << "counters measured once per configuration";
    }
    figures.removeAll("");
    return figures.join(" · ");
}

/// Leaves out the finding with the id `said`.
QString subjectText(const DetailSubject& subject, std::ptrdiff_t number, std::string_view said) {
    auto html = heading(plain(subject.title), figuresText(subject));
    if (subject.verdict) {
        const auto sentence = plain(subject.verdict->sentence);
        html += paragraph(subject.verdict->atRoof ? coloured(sentence, colours().good) : sentence);
    }
    for (const auto& finding : subject.findings) {
        if (finding.id != said) {
            html +=
                findingText(finding, coloured(plain(finding.title), colours().warning),
                            QString("%1/%2").arg(number).arg(&finding - subject.findings.data()));
        }
    }
    return html;
}

QString commandsText(const DetailSubject& subject) {
    if (!subject.verdict) {
        return {};
    }
    QString html;
    if (!subject.verdict->collectCommand.empty()) {
        html += command("More counters would tell more. This collects them:",
                        subject.verdict->collectCommand);
    }
    const auto& profile = subject.run->profile();
    if (const auto& code = profile.kernels[subject.summary.kernel].code;
        profile.mayBeOfNvidia() && !(code && code->hasLines())) {
        html += command("To see its lines, compile with -lineinfo, and capture it with its source:",
                        ncuSourceCommand(*subject.run, subject.summary.longestEntry));
    }
    return html + paragraph(muted("Full name<br>") + plain(subject.summary.name));
}

QString pairText(const ComparisonRow& pair) {
    auto change = capitalised(toQString(statusId(pair.status)));
    if (pair.changePct) {
        change += ", " + toQString(formatChangePct(pair.changePct));
    }
    const bool good = pair.status == Status::Faster || pair.status == Status::Removed;
    const auto colour = pair.status == Status::Same ? colours().muted
                        : good                      ? colours().good
                                                    : colours().bad;
    return heading(plain(pair.shortName) + " &nbsp;" + coloured(change, colour)) +
           (pair.why.empty() ? "" : paragraph(plain(pair.why)));
}

} // namespace

QString runText(const RunNotes& notes) {
    auto html = notes.comparison.empty() ? "" : heading(plain(notes.comparison));
    for (const auto& warning : notes.warnings) {
        const auto times =
            warning.count > 1 ? muted(QString(" (%1 times)").arg(warning.count)) : "";
        html += paragraph(coloured("⚠ ", colours().warning) + plain(warning.message) + times);
    }
    if (!notes.whyNoStraggler.empty()) {
        html += paragraph(plain(notes.whyNoStraggler));
    }
    for (std::size_t index = 0; index < notes.findings.size(); ++index) {
        const auto& finding = notes.findings[index];
        const auto title = link(findingLinkPrefix + QString::number(index),
                                QString::number(index + 1) + ". " + plain(finding.title));
        const auto count = finding.kernels.size();
        html += findingText(finding, title, '/' + QString::number(index),
                            count > 1 ? "in " + countText(count, "kernel", "kernels") : "");
    }
    if (notes.findings.size() > 1) {
        html += paragraph(muted("Savings are upper estimates and overlap: do not add them up."));
    }
    if (!notes.collectCommand.empty()) {
        html += command("This profile has no hardware counters for most findings. Join an "
                        "Nsight Compute report with File › Add Counters, or record them:",
                        notes.collectCommand);
    }
    if (notes.hasKernels) {
        const bool clean = notes.findings.empty() && notes.couldShowWaste;
        html += paragraph(muted(QString(clean ? "Its counters show no waste. " : "") +
                                "Select a kernel for its verdict and metrics, or two to four with "
                                "Ctrl to see them side by side."));
    }
    return html;
}

QString detailsText(const Details& details, const std::optional<Finding>& chosen) {
    QString html;
    const auto& first = details.subjects.front();
    const bool saidBelow = chosen && details.subjects.size() == 1 && !first.findings.empty() &&
                           first.findings.front().id == chosen->id &&
                           first.findings.front().savingNs == chosen->savingNs;
    const auto said = chosen && !saidBelow ? chosen->id : "";
    if (!said.empty()) {
        html += findingText(*chosen, coloured(plain(chosen->title), colours().warning), "/");
    }
    if (details.pair) {
        html += pairText(*details.pair);
    }
    for (const auto& subject : details.subjects) {
        html += subjectText(subject, &subject - details.subjects.data(), said);
    }
    if (details.subjects.size() == 1 || details.pair) {
        html += commandsText(details.subjects.back());
    }
    return html;
}

QString chosenText(const Finding& finding) {
    auto ofRun = finding;
    ofRun.line.reset(); // With no kernel selected, there is no source to link to.
    return findingText(ofRun, coloured(plain(finding.title), colours().warning), {});
}

QString savingText(const Finding& finding) {
    return finding.savingNs ? "up to " + quantityText(finding.savingNs, Unit::Nanoseconds) : "";
}

} // namespace rafter
