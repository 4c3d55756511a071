#include "model/export/file/SqliteFile.h"

#include "model/analysis/CounterHelp.h"
#include "model/analysis/Filter.h"
#include "model/analysis/Overview.h"
#include "model/analysis/findings/Finding.h"
#include "model/base/Version.h"
#include "model/export/file/SqliteWriter.h"
#include "model/profile/metrics/Catalogue.h"

namespace rafter {
namespace {

using Value = SqliteWriter::Value;
using Number = std::optional<double>;

constexpr auto schema = R"(
PRAGMA user_version = 1;
CREATE TABLE capture (key TEXT, value TEXT);
CREATE TABLE warnings (id TEXT, message TEXT, count INTEGER);
CREATE TABLE devices (id INTEGER PRIMARY KEY, name TEXT, compute_capability TEXT, sm_count INTEGER);
CREATE TABLE ranges (id INTEGER PRIMARY KEY, parent_id INTEGER REFERENCES ranges, name TEXT,
    path TEXT);
CREATE TABLE launches (id INTEGER PRIMARY KEY, kernel_id INTEGER REFERENCES kernels,
    device_id INTEGER REFERENCES devices, launches INTEGER, start_ns INTEGER, duration_ns REAL,
    stream INTEGER, range_id INTEGER REFERENCES ranges, operator TEXT,
    grid_x INTEGER, grid_y INTEGER, grid_z INTEGER, block_x INTEGER, block_y INTEGER,
    block_z INTEGER, registers_per_thread INTEGER, shared_bytes_per_block INTEGER,
    counter_row INTEGER);
CREATE TABLE counter_names (id INTEGER PRIMARY KEY, name TEXT, unit TEXT);
CREATE TABLE counter_values (counter_row INTEGER, name_id INTEGER REFERENCES counter_names, value,
    PRIMARY KEY (counter_row, name_id)) WITHOUT ROWID;
CREATE VIEW counters AS
    SELECT launches.id AS launch_id, kernel_id, name, value, unit
    FROM launches JOIN counter_values USING (counter_row)
    JOIN counter_names ON counter_names.id = name_id;
CREATE TABLE findings (kernel_id INTEGER REFERENCES kernels, id TEXT, saving_ns REAL,
    evidence TEXT, advice TEXT);
CREATE TABLE range_totals (name TEXT, instances INTEGER, launches INTEGER, kernel_ns REAL,
    projected_ns REAL, cpu_ns REAL);
CREATE TABLE transfers (kind TEXT, device_id INTEGER REFERENCES devices, count INTEGER,
    start_ns INTEGER, duration_ns REAL, bytes INTEGER, range_id INTEGER REFERENCES ranges);
CREATE TABLE api_calls (name TEXT, calls INTEGER, duration_ns REAL, min_ns REAL, max_ns REAL);
CREATE TABLE kernels (id INTEGER PRIMARY KEY, name TEXT, short_name TEXT, category TEXT,
    device_id INTEGER REFERENCES devices, launches INTEGER, duration_ns REAL, time_share_pct REAL,
    bound TEXT)";

Value indexValue(std::uint32_t index) {
    return index == none ? Value() : Value(std::int64_t{index});
}

Value timeValue(std::int64_t timeNs) {
    return timeNs == noTime ? Value() : Value(timeNs);
}

void createTables(SqliteWriter& database) {
    std::string statements = schema;
    for (const auto& entry : catalogue()) {
        statements += ",\n    " + entry.id + " REAL";
    }
    database.execute(statements + ')');
}

void writeRunFacts(SqliteWriter& database, const Profile& profile) {
    database.insert("capture", {"rafter_version", version()});
    database.insert("capture", {"format", profile.capture.format});
    database.insert("capture", {"tool", profile.capture.tool});
    for (const auto& [key, value] : profile.capture.settings) {
        database.insert("capture", {key, value});
    }
    for (const auto& warning : profile.warnings) {
        database.insert("warnings", {warning.id, warning.message, Number(warning.count)});
    }
    for (std::uint32_t id = 0; id < profile.devices.size(); ++id) {
        const auto& device = profile.devices[id];
        const auto capability = device.computeCapability ? device.computeCapability->text() : "";
        database.insert("devices",
                        {indexValue(id), device.name, capability, Number(device.smCount)});
    }
    for (std::uint32_t id = 0; id < profile.ranges.size(); ++id) {
        const auto& range = profile.ranges[id];
        database.insert("ranges", {indexValue(id), indexValue(range.parent), range.name,
                                   profile.rangePath(id)});
    }
}

/// Returns the kernel id of each entry.
std::vector<std::uint32_t> writeKernels(SqliteWriter& database, const Run& run) {
    const auto grouping = groupEntries(run, allEntries(run), GroupBy::Kernel);
    std::vector<std::uint32_t> idOfEntry(run.profile().launches.size());
    for (std::uint32_t id = 0; id < grouping.groups.size(); ++id) {
        const auto summary = summarise(run, grouping, id);
        std::vector<Value> values{indexValue(id),
                                  summary.name,
                                  summary.shortName,
                                  categoryId(*summary.category),
                                  indexValue(summary.device),
                                  Number(summary.launches),
                                  summary.durationNs,
                                  summary.timeSharePct,
                                  boundId(summary.bound)};
        for (const auto& entry : catalogue()) {
            values.emplace_back(summary.metrics[entry.metric]);
        }
        database.insert("kernels", values);
        for (const auto& finding : verdictOf(run, grouping.entries(id)).findings) {
            database.insert("findings", {indexValue(id), finding.id, finding.savingNs,
                                         finding.evidence, finding.advice});
        }
        for (const auto entry : grouping.entries(id)) {
            idOfEntry[entry] = id;
        }
    }
    for (const auto& finding : fixFirst(run, allEntries(run))) {
        if (isOfWholeRun(finding)) {
            database.insert("findings", {Value(), finding.id, finding.savingNs, finding.evidence,
                                         finding.advice});
        }
    }
    return idOfEntry;
}

void writeLaunches(SqliteWriter& database, const Profile& profile,
                   std::span<const std::uint32_t> kernelIds) {
    const auto extent = [](const std::optional<Dim3>& size, std::size_t axis) {
        return size ? indexValue((*size)[axis]) : Value();
    };
    const std::string noOperator;
    for (std::uint32_t entry = 0; entry < profile.launches.size(); ++entry) {
        const auto launch = profile.launches[entry];
        const auto& config = configOf(profile, launch.config);
        database.insert(
            "launches",
            {indexValue(entry), indexValue(kernelIds[entry]), indexValue(launch.device),
             Number(profile.launchCount(entry)), timeValue(launch.startNs),
             known(launch.durationNs), indexValue(launch.stream), indexValue(launch.range),
             launch.op == none ? noOperator : profile.operators[launch.op], extent(config.grid, 0),
             extent(config.grid, 1), extent(config.grid, 2), extent(config.block, 0),
             extent(config.block, 1), extent(config.block, 2), Number(config.registersPerThread),
             Number(config.sharedBytes), indexValue(launch.counterRow)});
    }
}

void writeCounters(SqliteWriter& database, const CounterTable& counters) {
    for (std::uint32_t column = 0; column < counters.columnCount(); ++column) {
        database.insert("counter_names", {indexValue(column), counters.name(column),
                                          unitOfColumn(counters, column)});
    }
    for (std::uint32_t row = 0; row < counters.rowCount(); ++row) {
        for (std::uint32_t column = 0; column < counters.columnCount(); ++column) {
            if (const auto number = counters.value(row, column)) {
                database.insert("counter_values", {indexValue(row), indexValue(column), number});
            } else if (const auto text = counters.text(row, column)) {
                database.insert("counter_values", {indexValue(row), indexValue(column), *text});
            }
        }
    }
}

void writeHostTables(SqliteWriter& database, const Run& run) {
    for (const auto& total : rangeTotals(run)) {
        database.insert("range_totals",
                        {total.name, Number(total.instances), Number(total.kernelLaunches),
                         total.kernelNs, total.projectedNs, total.cpuNs});
    }
    for (const auto& transfer : run.profile().transfers) {
        database.insert("transfers", {transferKindId(transfer.kind), indexValue(transfer.device),
                                      Number(transfer.count), timeValue(transfer.startNs),
                                      known(transfer.durationNs), known(transfer.bytes),
                                      indexValue(transfer.range)});
    }
    for (const auto& total : apiTotals(run.profile())) {
        database.insert("api_calls",
                        {total.name, Number(total.calls), total.totalNs, total.minNs, total.maxNs});
    }
}

} // namespace

Result<std::string> toSqliteFile(const Run& run) {
    SqliteWriter database;
    createTables(database);
    writeRunFacts(database, run.profile());
    writeLaunches(database, run.profile(), writeKernels(database, run));
    writeCounters(database, run.profile().counters);
    writeHostTables(database, run);
    return std::move(database).finish();
}

} // namespace rafter
