#include "gpu/recorder/cli/Record.h"

#include "gpu/recorder/cli/Recording.h"
#include "gpu/recorder/metrics/CounterPlan.h"
#include "model/base/Ascii.h"
#include "model/files/OutputGuard.h"

#include <algorithm>
#include <fstream>

namespace rafter::recorder {
namespace {

namespace fs = std::filesystem;

/// The recorder has no importers, so it knows other tools' profiles by their signature or suffix.
std::string foreignFormatOf(const fs::path& file) {
    std::string head(8, '\0');
    std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
    const auto suffix = file.extension().string();
    if (head.starts_with("NVR") || head.starts_with("SQLite")) {
        return head[0] == 'N' ? "ncu-report" : "sqlite";
    }
    const bool isOwn = text::holds(head, "RAFTER") || fs::is_empty(file);
    return !isOwn && text::isOneOf(suffix, {".ncu-repz", ".nsys-rep", ".qdrep", ".json", ".csv",
                                            ".gz", ".zst"})
               ? suffix.substr(1)
               : "";
}

constexpr const char* cudaInjection = "CUDA_INJECTION64_PATH";

/// Enough for every set, where the chip cannot be asked.
constexpr std::size_t mostPasses = 64;

Result<void> requirePart(const fs::path& path, const char* advice) {
    if (std::error_code ignored; !exists(path, ignored)) {
        return fail("this part of the recorder is missing", advice, path);
    }
    return {};
}

Result<void> checkMachine(const Options& options, const Machine& machine) {
    return machine.check()
        .and_then([&] {
            return requirePart(machine.partsFolder / injectedLibraryName,
                               "Copy lib/rafter along with bin/rafter-record.");
        })
        .and_then([&] {
            return !options.workload
                       ? Result<void>()
                       : requirePart(machine.partsFolder / workloads::programName,
                                     "The workloads are built only where nvcc and cuBLAS are.");
        });
}

/// Also finds a misspelt counter before the program runs. Why a chip cannot be opened is left for
/// the program's own CUPTI to say.
Result<std::size_t> countPasses(const Options& options, const Machine& machine) {
    const auto& request = options.settings.metrics;
    const bool repeatsForPasses = options.workload && !request.needsCode();
    if (!request.needsCounters() || (!repeatsForPasses && request.names.empty())) {
        return 0;
    }
    const auto chip = machine.openChip({});
    if (!chip || (options.workload && options.settings.method == CountingMethod::Rotate)) {
        return mostPasses;
    }
    return planCounters(request, **chip).map([](const CounterPlan& plan) { return plan.passes; });
}

std::vector<std::string> workloadCommand(const workloads::WorkloadOptions& workload,
                                         const Machine& machine, std::size_t passes) {
    std::vector<std::string> command{machine.partsFolder / workloads::programName,
                                     std::string(workload.workload->name), "--steps",
                                     std::to_string(workload.steps + passes)};
    if (!workload.variant.empty()) {
        command.insert(command.end(), {"--variant", std::string(workload.variant)});
    }
    for (const auto& [name, value] : workload.sizes) {
        command.insert(command.end(), {"--" + std::string(name), std::to_string(value)});
    }
    return command;
}

OutputGuard guardOf(const Options& options) {
    return {{options.command.begin(), options.command.end()}, foreignFormatOf};
}

} // namespace

Result<void> checkRecordingPath(const Options& options) {
    if (std::error_code error;
        exists(options.output, error) && !is_regular_file(options.output, error)) {
        return fail("this is not a regular file", "Name a file to write.", options.output);
    }
    return guardOf(options).check(options.output);
}

Outcome record(const Options& options, const Machine& machine, Console& console) {
    const auto stop = [&](Outcome outcome, const Error& error) {
        console.say(error.message());
        return outcome;
    };
    if (guardOf(options).isInput(options.output)) {
        return stop(Outcome::WrongUsage, {"the command uses this file, so it cannot be the output",
                                          "Choose another name.", options.output});
    }
    if (const auto able = checkMachine(options, machine); !able) {
        return stop(Outcome::Failed, able.error());
    }
    const auto passes = countPasses(options, machine);
    if (!passes) {
        return stop(Outcome::WrongUsage, passes.error());
    }
    Program program;
    if (const auto allowed = checkRecordingPath(options); !allowed) {
        return stop(Outcome::WrongUsage, allowed.error());
    }
    AtomicFile file(options.output);
    if (file.error()) {
        return stop(Outcome::WrongUsage, *file.error());
    }
    const auto inbox = Inbox::open(options.settings);
    if (!inbox) {
        return stop(Outcome::Failed, inbox.error());
    }
    if (const char* other = std::getenv(cudaInjection); other != nullptr && *other != '\0') {
        console.say(std::string("warning: another profiler, such as nsys, has set ") +
                    cudaInjection + ". Rafter takes its place in the program.");
    }
    const std::string library = machine.partsFolder / injectedLibraryName;
    const auto started = program.start(
        options.workload ? workloadCommand(*options.workload, machine, *passes) : options.command,
        {{cudaInjection, library},
         {"NVTX_INJECTION64_PATH", library},
         {folderVariable, (*inbox)->folder()}});
    if (!started) {
        return stop(Outcome::Failed, started.error());
    }
    return Recording(options, program, **inbox, file, console).run();
}

} // namespace rafter::recorder
