#include "app/Console.h"
#include "app/InputOptions.h"
#include "model/analysis/CounterHelp.h"
#include "model/analysis/Quantity.h"
#include "model/export/TextTable.h"
#include "model/profile/metrics/Catalogue.h"

namespace rafter {
namespace {

struct MetricsOptions {
    std::string file;
    InputOptions input;
};

Result<ExitCode> listMetrics(const MetricsOptions& options) {
    const auto run = options.file.empty() ? RunPtr() : options.input.open(options.file);
    if (!run) {
        return tl::unexpected(run.error());
    }
    TextTable table{{{"Name"}, {"Unit"}, {"Meaning"}}};
    for (const auto& figure : Quantity::timeFigures()) {
        table.rows.push_back(
            {{figure.name(), std::string(unitSymbol(figure.unit())), figure.help()}});
    }
    for (const auto& entry : catalogue()) {
        if (!*run || (*run)->has(entry.metric)) {
            table.rows.push_back({{entry.id, std::string(unitSymbol(entry.unit)), entry.help}});
        }
    }
    for (std::uint32_t column = 0; *run && column < (*run)->profile().counters.columnCount();
         ++column) {
        const auto& counters = (*run)->profile().counters;
        table.rows.push_back({{counters.name(column), unitOfColumn(counters, column),
                               explainCounter(counters.name(column))}});
    }
    return printResult(toTerminalTable(table, useColour()));
}

} // namespace

Command metricsCommand() {
    const auto options = std::make_shared<MetricsOptions>();
    Command command{
        .name = "metrics",
        .summary = "List and explain the names that --metric and --expect take",
        .options = {{"FILE", "FILE", "List what this profile holds, raw counters too",
                     &options->file}},
        .examples = {"rafter metrics", "rafter metrics run.ncu-rep | grep -i dram"},
        .run = [options] { return exitCodeOf(listMetrics(*options)); },
    };
    options->input.addTo(command);
    return command;
}

} // namespace rafter
