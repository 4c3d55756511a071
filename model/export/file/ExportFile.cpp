#include "model/export/file/ExportFile.h"

#include "model/analysis/Subset.h"
#include "model/export/SummaryCsv.h"
#include "model/export/file/RafterFile.h"
#include "model/export/file/SqliteFile.h"
#include "model/export/json/SummaryJson.h"
#include "model/files/AtomicFile.h"
#include "model/import/shared/text/Spelling.h"

namespace rafter {
namespace {

std::string exportSuffixOf(const std::filesystem::path& path) {
    return text::lowerCase(path.extension().string());
}

Result<std::string> exportedBytes(const Run& run, Entries entries, std::string_view suffix,
                                  bool withSource) {
    const bool isWhole = isWholeRun(run, entries);
    if (suffix == ".rafter") {
        return isWhole ? toRafterFile(run.profile(), withSource)
                       : toRafterFile(subsetOf(run.profile(), entries), withSource);
    }
    if (withSource) {
        return fail("only a .rafter file can hold source",
                    "End it in .rafter, or see rafter source --format.");
    }
    if (suffix == ".sqlite") {
        return isWhole ? toSqliteFile(run)
                       : toSqliteFile(Run(subsetOf(run.profile(), entries), run.label()));
    }
    auto kernels = groupEntries(run, entries, GroupBy::Kernel);
    if (suffix == ".json") {
        return toSummaryJson(
            {.run = run, .entries = entries, .grouping = std::move(kernels), .allCounters = true});
    }
    if (entries.empty()) {
        return fail("a summary CSV holds only kernels, and this profile has none",
                    "Export it as .rafter, .json or .sqlite.");
    }
    return toSummaryCsv(run, kernels);
}

} // namespace

std::string_view exportFormatOf(const std::filesystem::path& path) {
    const auto suffix = exportSuffixOf(path);
    return suffix == ".rafter" ? "rafter" : suffix == ".csv" ? "summary-csv" : "";
}

Result<void> checkExportSuffix(const std::filesystem::path& path) {
    if (!text::isOneOf(exportSuffixOf(path), {".rafter", ".csv", ".json", ".sqlite"})) {
        return fail("its suffix names no format", "End it in .rafter, .csv, .json or .sqlite.",
                    path.string());
    }
    return {};
}

Result<void> exportRun(const Run& run, Entries entries, const std::filesystem::path& path,
                       bool withSource) {
    auto content = checkExportSuffix(path).and_then(
        [&] { return exportedBytes(run, entries, exportSuffixOf(path), withSource); });
    if (!content) {
        content.error().file = path.string();
        return tl::unexpected(content.error());
    }
    return writeAtomically(path, *content);
}

} // namespace rafter
