#include "model/export/file/ExportFile.h"

#include "model/analysis/Subset.h"
#include "model/export/SummaryCsv.h"
#include "model/export/file/RafterFile.h"
#include "model/export/file/SqliteFile.h"
#include "model/export/json/SummaryJson.h"
#include "model/files/AtomicFile.h"
#include "model/import/shared/text/Spelling.h"

#include <algorithm>

namespace rafter {
namespace {

using Content = Result<std::string>;

template <bool WithSource>
Content asRafter(const Run& run, Entries entries) {
    return isWholeRun(run, entries) ? toRafterFile(run.profile(), WithSource)
                                    : toRafterFile(subsetOf(run.profile(), entries), WithSource);
}

Content asCsv(const Run& run, Entries entries) {
    if (entries.empty()) {
        return fail("a summary CSV holds only kernels, and this profile has none",
                    "Export it as .rafter, .json or .sqlite.");
    }
    return toSummaryCsv(run, groupEntries(run, entries, GroupBy::Kernel));
}

Content asJson(const Run& run, Entries entries) {
    return toSummaryJson({.run = run,
                          .entries = entries,
                          .grouping = groupEntries(run, entries, GroupBy::Kernel),
                          .allCounters = true});
}

Content asSqlite(const Run& run, Entries entries) {
    return isWholeRun(run, entries)
               ? toSqliteFile(run)
               : toSqliteFile(Run(subsetOf(run.profile(), entries), run.label()));
}

using Writer = Content (*)(const Run&, Entries);

Result<Writer> writerFor(const std::filesystem::path& path) {
    constexpr std::array<std::pair<std::string_view, Writer>, 4> writers{
        {{".rafter", asRafter<false>}, {".csv", asCsv}, {".json", asJson}, {".sqlite", asSqlite}}};
    const auto suffix = text::lowerCase(path.extension().string());
    for (const auto& [known, writer] : writers) {
        if (known == suffix) {
            return writer;
        }
    }
    return fail("its suffix names no format", "End it in .rafter, .csv, .json or .sqlite.",
                path.string());
}

} // namespace

std::string_view exportFormatOf(const std::filesystem::path& path) {
    const auto writer = writerFor(path).value_or(nullptr);
    return writer == &asRafter<false> ? "rafter" : writer == asCsv ? "summary-csv" : "";
}

Result<void> checkExportSuffix(const std::filesystem::path& path) {
    return writerFor(path).map([](Writer /*writer*/) {});
}

Result<void> exportRun(const Run& run, Entries entries, const std::filesystem::path& path,
                       bool withSource) {
    auto content = writerFor(path).and_then([&](Writer write) -> Content {
        if (withSource && write != &asRafter<false>) {
            return fail("only a .rafter file can hold source",
                        "End it in .rafter, or see rafter source --format.");
        }
        return (withSource ? asRafter<true> : write)(run, entries);
    });
    if (!content) {
        content.error().file = path.string();
        return tl::unexpected(content.error());
    }
    return writeAtomically(path, *content);
}

} // namespace rafter
