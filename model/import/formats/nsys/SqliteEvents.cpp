#include "model/import/formats/nsys/SqliteEvents.h"

#include "model/import/formats/nsys/SqliteDevices.h"
#include "model/import/formats/nsys/SqliteRanges.h"
#include "model/import/shared/trace/TraceBuilder.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter::nsys_sqlite {
namespace {

constexpr auto kernelTable = "CUPTI_ACTIVITY_KIND_KERNEL";
constexpr auto callTable = "CUPTI_ACTIVITY_KIND_RUNTIME";
constexpr auto rangeTable = "NVTX_EVENTS";

constexpr std::int64_t pidMask = (1 << 24) - 1;

/// The columns that every table of GPU work starts with, and the first one after them.
enum WorkColumn { Start, End, DeviceId, StreamId, CorrelationId, GlobalPid, FirstOwn };

std::vector<std::string> workColumnsAnd(std::initializer_list<const char*> own) {
    std::vector<std::string> columns{"start",    "end",           "deviceId",
                                     "streamId", "correlationId", "globalPid"};
    columns.insert(columns.end(), own.begin(), own.end());
    return columns;
}

Interval intervalOf(const SqliteRow& row) {
    return {row.integer(Start).value_or(noTime), row.integer(End).value_or(noTime)};
}

/// Inlined, because returning a small optional costs GCC more than the rest of the function.
[[gnu::always_inline]] inline std::optional<std::uint32_t> sizeIn(const SqliteRow& row,
                                                                  std::size_t column) {
    const auto value = row.integer(column);
    return value >= 0 && *value < none ? std::optional<std::uint32_t>(*value) : std::nullopt;
}

[[gnu::always_inline]] inline std::optional<Dim3> dimensionsIn(const SqliteRow& row,
                                                               std::size_t firstColumn) {
    const auto x = sizeIn(row, firstColumn);
    const auto y = sizeIn(row, firstColumn + 1);
    const auto z = sizeIn(row, firstColumn + 2);
    return x && y && z ? std::optional(Dim3{*x, *y, *z}) : std::nullopt;
}

/// By CUPTI's CUpti_ActivityMemcpyKind, followed by nsys's three kinds for unified memory.
TransferKind copyKind(std::optional<std::uint32_t> number) {
    using enum TransferKind;
    constexpr std::array kinds{Other,          HostToDevice,   DeviceToHost,   HostToDevice,
                               DeviceToHost,   DeviceToDevice, DeviceToDevice, DeviceToDevice,
                               DeviceToDevice, HostToHost,     PeerToPeer,     HostToDevice,
                               DeviceToHost,   DeviceToDevice};
    return number && *number < kinds.size() ? kinds[*number] : Other;
}

/// Drops a version such as `_v7000`, and like `nsys stats` only one of four digits.
std::string apiName(std::string name) {
    constexpr std::size_t suffixLength = 6;
    if (name.size() > suffixLength && name.compare(name.size() - suffixLength, 2, "_v") == 0) {
        name.resize(name.size() - suffixLength);
    }
    return name.empty() ? "unnamed call" : name;
}

/// The profile's index for each string id that has been met.
struct IndexCache {
    Numbering ids;
    std::vector<std::uint32_t> indices;
};

class EventReader {
public:
    EventReader(Database& database, const LoadOptions& options)
        : m_database(database), m_options(options), m_devices(database, m_trace.builder()) {}

    Result<Profile> read(bool cutOff) && {
        const auto kernels = m_database.estimateRows(kernelTable);
        m_expectedRows =
            kernels + m_database.estimateRows(callTable) + m_database.estimateRows(rangeTable);
        m_trace.reserveLaunches(kernels);
        readKernels(cutOff);
        readTransfers();
        readCalls();
        readRanges(m_database, m_trace, [this] { countRow(); });
        readGraphs();
        readVersion();
        m_devices.useFirstIfNoneUsed();
        if (m_database.failure()) {
            return tl::unexpected(*m_database.failure());
        }
        if (cutOff || m_database.damaged()) {
            m_trace.builder().warn("truncated", "The database is cut off or damaged. Only the rows "
                                                "that could be read are shown.");
        }
        return std::move(m_trace).finish("nsys", m_options.stop);
    }

private:
    void countRow() {
        constexpr std::uint64_t rowsPerReport = 1 << 14;
        constexpr double shareOfReading = 0.9;
        if (m_rows++ % rowsPerReport == 0 && m_options.progress) {
            m_options.progress(shareOfReading * static_cast<double>(m_rows) /
                               static_cast<double>(std::max(m_rows, m_expectedRows)));
        }
    }

    /// A name is an id in StringIds, or text where a script has rewritten the table.
    std::string nameIn(const SqliteRow& row, std::size_t column) {
        const auto id = row.integer(column);
        return id ? m_database.string(*id) : std::string(row.text(column));
    }

    /// Calls `intern` once for each string id.
    template <typename Intern>
    std::uint32_t interned(IndexCache& cache, const SqliteRow& row, std::size_t column,
                           const Intern& intern) {
        const auto id = row.integer(column);
        if (!id) {
            return intern(nameIn(row, column));
        }
        const auto number = cache.ids.number(static_cast<std::uint64_t>(*id));
        if (number == cache.indices.size()) {
            cache.indices.push_back(intern(nameIn(row, column)));
        }
        return cache.indices[number];
    }

    TracedWork workOf(const SqliteRow& row) {
        countRow();
        const auto process = row.integer(GlobalPid).value_or(0) >> threadBits;
        return {.time = intervalOf(row),
                .device = m_devices.index(process & pidMask, row.integer(DeviceId).value_or(0)),
                .process = m_trace.builder().process(process),
                .stream = sizeIn(row, StreamId).value_or(none),
                .correlation = row.integer(CorrelationId)};
    }

    void readKernels(bool cutOff) {
        enum {
            Grid = FirstOwn,
            Block = Grid + 3,
            Registers = Block + 3,
            StaticShared,
            DynamicShared,
            CarveOut,
            GreenContext,
            FirstName,
            PastNames = FirstName + 3
        };
        const auto columns = workColumnsAnd(
            {"gridX", "gridY", "gridZ", "blockX", "blockY", "blockZ", "registersPerThread",
             "staticSharedMemory", "dynamicSharedMemory", "sharedMemoryExecuted", "greenContextId",
             "demangledName", "shortName", "name"});
        IndexCache kernels;
        const auto intern = [this](const std::string& name) {
            return name.empty() ? none : m_trace.builder().kernel(name);
        };
        m_database.forEachRow(kernelTable, columns, [&](const SqliteRow& row) {
            auto kernel = none;
            for (std::size_t column = FirstName; kernel == none && column < PastNames; ++column) {
                kernel = interned(kernels, row, column, intern);
            }
            if (kernel == none && (cutOff || m_database.damaged())) {
                return;
            }
            LaunchConfig config{.grid = dimensionsIn(row, Grid),
                                .block = dimensionsIn(row, Block),
                                .registersPerThread = sizeIn(row, Registers),
                                .sharedBytes = sizeIn(row, StaticShared),
                                .carveOutBytes = sizeIn(row, CarveOut)};
            if (config.sharedBytes) {
                *config.sharedBytes += sizeIn(row, DynamicShared).value_or(0);
            }
            if (const auto context = row.integer(GreenContext); context > 0) {
                config.smCount = m_devices.smsOfContext(
                    row.integer(GlobalPid).value_or(0) >> threadBits & pidMask, *context);
            }
            // 0 cannot be told from a carve-out that was not recorded.
            if (config.carveOutBytes == 0U) {
                config.carveOutBytes.reset();
            }
            m_trace.addLaunch(kernel == none ? intern("unnamed kernel") : kernel, config,
                              workOf(row));
        });
    }

    void readTransfers() {
        enum { Bytes = FirstOwn, CopyKind, SourceMemory, TargetMemory };
        const auto add = [this](TransferKind kind, const SqliteRow& row) {
            const auto bytes = row.integer(Bytes);
            // nsys numbers pageable memory 0, and pinned memory 1.
            const auto memory = kind == TransferKind::HostToDevice   ? row.integer(SourceMemory)
                                : kind == TransferKind::DeviceToHost ? row.integer(TargetMemory)
                                                                     : std::nullopt;
            m_trace.addTransfer(kind, bytes >= 0 ? static_cast<double>(*bytes) : missing,
                                memory && *memory <= 1 ? std::optional(*memory == 0) : std::nullopt,
                                workOf(row));
        };
        m_database.forEachRow(
            "CUPTI_ACTIVITY_KIND_MEMCPY",
            workColumnsAnd({"bytes", "copyKind", "srcKind", "dstKind"}),
            [&](const SqliteRow& row) { add(copyKind(sizeIn(row, CopyKind)), row); });
        m_database.forEachRow("CUPTI_ACTIVITY_KIND_MEMSET", workColumnsAnd({"bytes"}),
                              [&](const SqliteRow& row) { add(TransferKind::Memset, row); });
    }

    void readCalls() {
        enum { Thread = End + 1, Correlation, Name };
        IndexCache functions;
        const auto intern = [this](std::string name) {
            return m_trace.host().label(SliceKind::Call, apiName(std::move(name)));
        };
        m_database.forEachRow(callTable, {"start", "end", "globalTid", "correlationId", "nameId"},
                              [&](const SqliteRow& row) {
                                  countRow();
                                  m_trace.host().add(
                                      {threadOf(m_trace, row.integer(Thread).value_or(0)),
                                       interned(functions, row, Name, intern), intervalOf(row),
                                       keyOf(row.integer(Correlation))});
                              });
    }

    void readGraphs() {
        std::uint64_t count = 0;
        double totalNs = 0;
        m_database.forEachRow("CUPTI_ACTIVITY_KIND_GRAPH_TRACE", workColumnsAnd({}),
                              [&](const SqliteRow& row) {
                                  m_trace.addGraphRun(workOf(row));
                                  ++count;
                                  totalNs += known(intervalOf(row).durationNs()).value_or(0);
                              });
        if (count == 0) {
            return;
        }
        const auto message = fmt::format(
            "CUDA graphs were traced as wholes, so their kernels are missing here (graph launches: "
            "{}, taking {:.3f} ms). Record with nsys profile --cuda-graph-trace=node.",
            count, totalNs / 1e6);
        const bool onlyGraphs = m_trace.builder().profile().launches.empty();
        m_trace.builder().warn(onlyGraphs ? "no_kernels" : "graphs_not_expanded", message, count);
    }

    void readVersion() {
        for (const auto* table : {"META_DATA_EXPORT", "EXPORT_META_DATA"}) {
            m_database.forEachRow(table, {"name", "value"}, [this](const SqliteRow& row) {
                const auto version = row.text(1);
                if (row.text(0) == "EXPORT_PRODUCT_VERSION" &&
                    version.find_first_not_of("0123456789.") == std::string_view::npos) {
                    m_trace.builder().profile().capture.settings["tool_version"] = version;
                }
            });
        }
    }

    Database& m_database;
    const LoadOptions& m_options;
    TraceBuilder m_trace;
    Devices m_devices;
    std::uint64_t m_rows = 0;
    std::uint64_t m_expectedRows = 0;
};

} // namespace

Result<Profile> readEvents(Database& database, bool cutOff, const LoadOptions& options) {
    return EventReader(database, options).read(cutOff);
}

} // namespace rafter::nsys_sqlite
