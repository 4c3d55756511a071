#pragma once

#include "gpu/recorder/link/RecordSettings.h"
#include "gpu/workloads/WorkloadOptions.h"

namespace rafter::recorder {

enum class ProgressStyle : std::uint8_t { Auto, Lines, None };

struct Options {
    enum class Action : std::uint8_t { Record, Check, ListMetrics, ListWorkloads, Help, Version };

    Action action = Action::Record;
    std::filesystem::path output;
    Settings settings;
    bool choseMetrics = false;
    std::vector<std::string> command;
    std::optional<workloads::WorkloadOptions> workload;
    std::string host;
    /// The same request for the recorder on the host: without --host, -o and --progress.
    std::vector<std::string> hostArguments;
    std::string chip;
    bool json = false;
    ProgressStyle progress = ProgressStyle::Auto;
};

/// The command starts after `--`, or at the first word that is no option.
Result<Options> parseOptions(std::span<const std::string> arguments);

std::string helpText();

} // namespace rafter::recorder
