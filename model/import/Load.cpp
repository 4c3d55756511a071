#include "model/import/Load.h"

#include "model/base/Ascii.h"
#include "model/import/Folder.h"
#include "model/import/Job.h"
#include "model/import/NoKernels.h"
#include "model/import/ProfileLimits.h"
#include "model/import/TextImporter.h"
#include "model/import/formats/ncu/NcuReport.h"
#include "model/import/formats/nsys/NsysReport.h"
#include "model/import/formats/nsys/NsysSqlite.h"
#include "model/import/formats/nsys_stats/NsysStats.h"
#include "model/import/formats/rafter/RafterImporter.h"
#include "model/import/formats/torch/TorchTrace.h"
#include "model/import/shared/UnknownFormat.h"

#include <algorithm>
#include <array>
#include <new>

namespace rafter {
namespace {

/// One binary or JSON format, or the family of text formats.
struct Importer {
    std::string_view id; ///< Becomes Capture::format, unless `read` sets that.
    bool (*recognises)(std::string_view head);
    Result<Profile> (*read)(Input& input, const LoadOptions& options);
};

// The first match wins, so formats with a signature come before the text formats.
constexpr std::array importers{
    Importer{"ncu-report", ncu_report::recognises, ncu_report::read},
    Importer{"rafter", rafter_file::recognises, rafter_file::read},
    Importer{"nsys-sqlite", nsys_sqlite::recognises, nsys_sqlite::read},
    Importer{"nsys-report", nsys_report::recognises, nsys_report::read},
    Importer{"torch-trace", torch_trace::recognises, torch_trace::read},
    Importer{"text", text::recognises, text::read},
};

/// Null if no format recognises the start of a file.
const Importer* importerFor(std::string_view head) {
    const auto* found = std::ranges::find_if(
        importers, [head](const Importer& importer) { return importer.recognises(head); });
    return found == importers.end() ? nullptr : found;
}

Result<Profile> readInput(Input& input, const LoadOptions& options) {
    if (input.head().empty()) {
        return input.truncated() ? fail("the compressed file is cut off before any of its content",
                                        "Wait until it is fully written, or copy it again.")
                                 : failUnknownFormat({});
    }
    const auto* importer = importerFor(input.head());
    if (importer == nullptr) {
        return failUnknownFormat(input.head());
    }
    auto profile = importer->read(input, options);
    if (const auto intact = input.checkIntact(); !intact) {
        return tl::unexpected(intact.error());
    }
    if (profile && profile->capture.format.empty()) {
        profile->capture.format = importer->id;
    }
    if (profile && input.truncated() && !profile->hasWarning("truncated")) {
        profile->warnings.push_back(
            {"truncated",
             "The compressed file is cut off. Only what came before the cut is shown."});
    }
    return profile;
}

Result<Profile> readOpened(const Result<std::unique_ptr<Input>>& input,
                           const LoadOptions& options) {
    return input.and_then([&](const auto& opened) { return readInput(*opened, options); });
}

Result<Profile> readPath(const std::filesystem::path& path, const LoadOptions& options) {
    return findRun(path).and_then([&](const FolderRun& run) {
        if (!run.ranks.empty()) {
            return readJob(run.ranks, options, loadProfile);
        }
        return run.reports.empty() ? readOpened(Input::open(run.path, options.stop), options)
                                   : nsys_stats::readFiles(run.reports, options);
    });
}

/// What every load ends with, whatever it read from.
Result<Profile> checked(const std::function<Result<Profile>()>& read, const LoadOptions& options) {
    try {
        auto profile = read();
        if (options.stop.stop_requested()) {
            return failCancelled();
        }
        if (profile) {
            const auto usable =
                checkLimits(*profile).and_then([&] { return explainMissingKernels(*profile); });
            if (!usable) {
                return tl::unexpected(usable.error());
            }
            if (options.progress) {
                options.progress(1);
            }
        }
        return profile;
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory to read the file",
                    "Raise the memory limit, unpack the file if it is compressed, or profile a "
                    "shorter part of the run.");
    }
}

} // namespace

std::string profileFormatOf(const std::filesystem::path& file) {
    // Looking into a pipe would consume it.
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
        return {};
    }
    const auto input = Input::open(file);
    const auto head = input ? (*input)->head() : std::string_view();
    const auto* importer = importerFor(head);
    const bool isOwnExport =
        nsys_sqlite::recognises(head) && text::holds(head, "CREATE TABLE launches");
    if (importer == nullptr || isOwnExport) {
        return {};
    }
    return std::string(importer->id == "text" ? text::formatOfStart(head) : importer->id);
}

Result<Profile> loadProfile(const std::filesystem::path& path, const LoadOptions& options) {
    auto profile = checked([&] { return readPath(path, options); }, options);
    if (!profile && profile.error().file.empty()) {
        profile.error().file = path == "-" ? "standard input" : path.string();
    }
    return profile;
}

Result<Profile> loadProfileFromBytes(std::string_view bytes, const LoadOptions& options) {
    return checked([&] { return readOpened(Input::fromBytes(bytes, options.stop), options); },
                   options);
}

std::string profileLabel(const std::filesystem::path& path) {
    if (path == "-") {
        return "stdin";
    }
    static constexpr std::array<std::string_view, 19> suffixes{
        ".gz",       ".zst",      ".zstd",
        ".json",     ".trace",    ".pt",
        ".ncu-rep",  ".ncu-repz", ".nsight-cuprof-report",
        ".nsys-rep", ".qdrep",    ".sqlite",
        ".sqlite3",  ".db",       ".rafter",
        ".csv",      ".tsv",      ".txt",
        ".log"};
    std::error_code ignored;
    const auto absolute = std::filesystem::absolute(path, ignored).lexically_normal();
    auto label = (absolute.has_filename() ? absolute : absolute.parent_path()).filename().string();
    for (const auto suffix : suffixes) {
        if (label.size() > suffix.size() && label.ends_with(suffix)) {
            label.resize(label.size() - suffix.size());
        }
    }
    return label;
}

} // namespace rafter
