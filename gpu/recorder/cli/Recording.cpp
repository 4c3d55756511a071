#include "gpu/recorder/cli/Recording.h"

#include "gpu/recorder/cli/Coverage.h"
#include "gpu/recorder/link/Compatibility.h"
#include "model/base/Version.h"

namespace rafter::recorder {
namespace {

using namespace std::chrono_literals;

std::vector<records::Setting> captureSettings(const Options& options) {
    const auto& settings = options.settings;
    const auto& metrics = settings.metrics;
    const bool onlyNames = metrics.set == MetricSet::Time && metrics.needsCounters();
    std::vector<records::Setting> rows{
        {"tool_version", std::string(version())},
        {"clock_control", "none"},
        {"cache_control", settings.flushCaches && metrics.needsCounters() ? "all" : "none"},
        {"metric_set", onlyNames ? "custom" : std::string(nameOf(metrics.set))}};
    if (metrics.needsCounters()) {
        constexpr std::array methods{"auto", "replay", "rotate", "sample"};
        rows.push_back({"method", methods.at(static_cast<std::size_t>(settings.method))});
    }
    if (const auto& workload = options.workload) {
        rows.push_back({"workload", std::string(workload->workload->name)});
        if (!workload->variant.empty()) {
            rows.push_back({"workload_variant", std::string(workload->variant)});
        }
        std::string sizes = "steps " + std::to_string(workload->steps);
        for (const auto& [name, value] : workload->sizes) {
            sizes.append(", ").append(name).append(" ").append(std::to_string(value));
        }
        rows.push_back({"workload_sizes", sizes});
    } else if (!settings.stepRange.empty()) {
        rows.push_back({"step", settings.stepRange});
    }
    return rows;
}

} // namespace

Recording::Recording(const Options& options, Program& program, Inbox& inbox, AtomicFile& file,
                     Console& console)
    : m_options(options), m_program(program), m_inbox(inbox), m_file(file), m_console(console),
      m_merger([&file](std::string_view bytes) { file.append(bytes); }, captureSettings(options)) {}

Outcome Recording::run() {
    follow();
    const bool recordedAny = m_merger.launchCount() > 0;
    if (recordedAny) {
        markIfIncomplete();
    } else if (!m_program.hasSucceeded()) {
        m_console.say("the program " + m_program.ending());
    }
    m_merger.finish({{"exit_status", std::to_string(m_program.exitStatus())}});
    sayNewWarnings();
    if (auto error = m_file.error()) {
        error->advice = m_file.isPublished() ? "It holds the first part of the run. " : "";
        error->advice += "The program " + m_program.ending() + '.';
        m_console.say(error->message());
        return Outcome::Failed;
    }
    if (!recordedAny) {
        m_console.say(whyEmpty().message());
        return Outcome::Failed;
    }
    const auto& settings = m_options.settings;
    const auto coverage =
        settings.metrics.needsCounters()
            ? describeCoverage(m_merger.coverage(), settings.method, m_merger.warnings())
            : "";
    m_console.say("wrote " + m_options.output.string() + ": " +
                  counted(m_merger.launchCount(), "launch", "launches") + " of " +
                  counted(m_merger.kernelCount(), "kernel", "kernels") +
                  (coverage.empty() ? "" : ". " + coverage));
    const bool complete =
        m_program.hasSucceeded() && StopSignals::count() == 0 && m_failures.empty();
    return complete ? Outcome::Done : Outcome::Failed;
}

void Recording::follow() {
    const auto receive = [this](std::chrono::milliseconds timeout) {
        return m_inbox.receive(
            timeout, [this](std::size_t process, Batch batch) { take(process, std::move(batch)); });
    };
    while (!m_program.hasEnded()) {
        receive(100ms);
        m_program.update();
        showProgress();
    }
    // Processes that the program has left running are followed too, until the user says stop.
    const auto endedAt = std::chrono::steady_clock::now();
    for (bool told = false; receive(0ms) || m_inbox.hasOpenStreams(); receive(20ms)) {
        if (std::chrono::steady_clock::now() - endedAt < 2s) {
            continue;
        }
        if (StopSignals::count() > 0) {
            return;
        }
        if (!std::exchange(told, true)) {
            m_console.say("waiting for processes that the program has left; Ctrl+C stops that");
        }
    }
}

void Recording::take(std::size_t process, Batch batch) {
    if (!batch.failure.empty() && m_failures.insert(batch.failure).second) {
        m_console.say(batch.failure);
    }
    m_progress = batch.progress.value_or(m_progress);
    m_merger.add(process, std::move(batch));
    if (m_merger.launchCount() > 0) {
        m_file.publish();
    }
    sayNewWarnings();
}

void Recording::sayNewWarnings() {
    const auto& warnings = m_merger.warnings();
    for (; m_warningsSaid < warnings.size(); ++m_warningsSaid) {
        m_console.say("warning: " + warnings[m_warningsSaid].message);
    }
}

void Recording::showProgress() {
    if (m_merger.launchCount() == 0 && m_progress.text.empty()) {
        return;
    }
    auto shown = m_progress;
    shown.text = counted(m_merger.launchCount(), "launch", "launches") +
                 (shown.text.empty() ? "" : ", " + shown.text);
    m_console.show(shown);
}

void Recording::markIfIncomplete() {
    const std::string start = "The recording is incomplete: ";
    if (StopSignals::count() > 0) {
        m_merger.warn("incomplete",
                      start + "it was stopped, and the program " + m_program.ending() + '.');
    } else if (!m_program.hasSucceeded()) {
        m_merger.warn("incomplete", start + "the program " + m_program.ending() + '.');
    } else if (const auto count = m_inbox.unfinishedCount(); count > 0) {
        m_merger.warn("incomplete",
                      "The last launches of " + counted(count, "process", "processes") +
                          " may be missing, because of a crash, a kill or _exit().",
                      count);
    } else if (!m_failures.empty()) {
        m_merger.warn("incomplete", start + *m_failures.begin());
    }
}

Error Recording::whyEmpty() const {
    const std::string cause = "no kernel was recorded, so no file was written";
    const auto& settings = m_options.settings;
    const auto& filter = settings.filter;
    if (!m_failures.empty() || !m_program.hasSucceeded()) {
        return {cause};
    }
    if (m_inbox.processCount() == 0) {
        return {cause, "The command never started CUDA under Rafter. A container, ssh, sudo or "
                       "another profiler (nsys, ncu) in it hides the program: run rafter-record "
                       "in there instead."};
    }
    if (!filter.kernelPattern.empty() || !filter.invocationPattern.empty() || filter.skip > 0) {
        return {cause, "Check the filters against the kernels of a recording with --set time."};
    }
    if (!settings.profileFromStart && !m_options.workload) {
        return {cause, "With --profile-from-start off, the program must call cudaProfilerStart() "
                       "or torch.cuda.profiler.start()."};
    }
    return runsUnderWsl() ? wslError()
                          : Error{cause, "The program started CUDA but ran no kernel."};
}

} // namespace rafter::recorder
