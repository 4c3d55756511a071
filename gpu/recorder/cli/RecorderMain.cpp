#include "gpu/recorder/cli/RecorderMain.h"

#include "gpu/recorder/cli/OnHost.h"
#include "gpu/recorder/cli/Record.h"
#include "gpu/recorder/metrics/CounterPlan.h"
#include "gpu/recorder/remote/Frames.h"
#include "gpu/recorder/remote/RemoteServer.h"
#include "model/base/Version.h"

#include <iomanip>
#include <ostream>

namespace rafter::recorder {
namespace {

// Chips and counters have only letters, digits, dots and underscores in their names.
void printJson(std::ostream& out, const std::string& chip, MetricSet set, const CounterPlan& plan) {
    out << R"({"schema": 1, "chip": ")" << chip << R"(", "set": ")" << nameOf(set)
        << R"(", "passes": )" << plan.passes << R"(, "metrics": [)";
    for (const auto& metric : plan.metrics) {
        out << (&metric == plan.metrics.data() ? "" : ",") << "\n  \"" << metric << '"';
    }
    out << "]}\n";
}

void printSets(std::ostream& out, const Machine& machine, const std::string& chip) {
    out << "\nSet       Counters  Passes  Holds\n";
    for (const auto& set : metricSets) {
        const auto plan = machine.openChip(chip).and_then(
            [&](const auto& fresh) { return planCounters({set.set}, *fresh); });
        if (plan) {
            out << std::left << std::setw(10) << set.name << std::right << std::setw(8)
                << plan->metrics.size() << std::setw(8) << plan->passes << "  " << set.description
                << '\n';
        }
    }
}

Outcome outcomeOf(const Result<void>& result, Console& console) {
    if (!result) {
        console.say(result.error().message());
    }
    return result ? Outcome::Done : Outcome::Failed;
}

Outcome listMetrics(const Options& options, const Machine& machine, std::ostream& out,
                    Console& console) {
    auto chip = machine.openChip(options.chip);
    if (!chip) {
        if (options.chip.empty() && machine.openChip("GH100")) {
            chip.error().advice = "Name a chip instead, such as --chip GH100.";
        }
        console.say(chip.error().message());
        const bool isMisspelt = !options.chip.empty() && machine.openChip("GH100");
        return isMisspelt ? Outcome::WrongUsage : Outcome::Failed;
    }
    const auto& request = options.settings.metrics;
    const auto plan = planCounters(request, **chip);
    if (!plan) {
        console.say(plan.error().message());
        return Outcome::WrongUsage;
    }
    if (options.json) {
        printJson(out, (*chip)->name(), request.set, *plan);
        return Outcome::Done;
    }
    for (const auto& metric : plan->metrics) {
        out << metric << '\n';
    }
    out << '\n'
        << counted(plan->metrics.size(), "counter", "counters") << " in "
        << counted(plan->passes, "pass", "passes") << " on " << (*chip)->name() << '\n';
    if (!options.choseMetrics) {
        printSets(out, machine, (*chip)->name());
    }
    return Outcome::Done;
}

} // namespace

Outcome run(std::span<const std::string> arguments, const Machine& machine, std::ostream& out,
            std::ostream& messages) {
    if (arguments.size() == 1 && arguments.front() == serveOption) {
        Console console(messages, ProgressStyle::None);
        return outcomeOf(serveRemote(ownProgram()), console);
    }
    const auto options = parseOptions(arguments);
    Console console(messages, options ? options->progress : ProgressStyle::None);
    if (!options) {
        console.say(options.error().message());
        return Outcome::WrongUsage;
    }
    if (!options->host.empty() && options->action <= Options::Action::ListMetrics) {
        return runOnHost(*options, machine, out, console);
    }
    switch (options->action) {
    case Options::Action::Check:
        return outcomeOf(
            machine.check().map([&] { out << "The machine has a GPU to record on.\n"; }), console);
    case Options::Action::Record:
        return record(*options, machine, console);
    case Options::Action::ListMetrics:
        return listMetrics(*options, machine, out, console);
    case Options::Action::ListWorkloads:
        out << workloads::describeWorkloads();
        break;
    case Options::Action::Help:
        out << helpText();
        break;
    case Options::Action::Version:
        out << "rafter-record " << version() << '\n';
        break;
    }
    return Outcome::Done;
}

} // namespace rafter::recorder
