#include "model/import/Folder.h"

#include "model/import/Job.h"
#include "model/import/shared/text/Spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace rafter {
namespace {

namespace fs = std::filesystem;

// Those of today, those before 2023, and the short ones that people give. Longer names come before
// the names that they hold.
constexpr auto reportNames = std::to_array<std::string_view>({"cuda_gpu_kern_gb_sum",
                                                              "cuda_gpu_kern_sum",
                                                              "cuda_gpu_mem_size_sum",
                                                              "cuda_gpu_mem_time_sum",
                                                              "cuda_gpu_sum",
                                                              "cuda_gpu_trace",
                                                              "cuda_api_gpu_sum",
                                                              "cuda_api_sum",
                                                              "cuda_api_trace",
                                                              "cuda_kern_exec_sum",
                                                              "cuda_kern_exec_trace",
                                                              "nvtx_gpu_proj_sum",
                                                              "nvtx_kern_sum",
                                                              "nvtx_pushpop_sum",
                                                              "nvtx_startend_sum",
                                                              "nvtx_sum",
                                                              "osrt_sum",
                                                              "gpukerngbsum",
                                                              "gpukernsum",
                                                              "gpumemsizesum",
                                                              "gpumemtimesum",
                                                              "gputrace",
                                                              "apigpusum",
                                                              "gpusum",
                                                              "cudaapisum",
                                                              "cudaapitrace",
                                                              "kernexecsum",
                                                              "kernexectrace",
                                                              "nvtxgpuproj",
                                                              "nvtxkernsum",
                                                              "nvtxppsum",
                                                              "nvtxsesum",
                                                              "nvtxsum",
                                                              "osrtsum",
                                                              "kern_sum",
                                                              "api_sum",
                                                              "mem_time_sum",
                                                              "mem_size_sum"});

std::string_view withoutJoiners(std::string_view text) {
    constexpr std::string_view joiners = "_-. ";
    text.remove_prefix(std::min(text.find_first_not_of(joiners), text.size()));
    return text.substr(0, text.find_last_not_of(joiners) + 1);
}

/// What is left of a file's name without the report's; empty if it names no report.
std::optional<std::string> runNameOf(const fs::path& file) {
    const auto label = profileLabel(file.extension() == ".html" ? file.stem() : file);
    auto key = text::lowerCase(label);
    std::ranges::replace(key, '-', '_');
    for (const auto report : reportNames) {
        if (const auto at = key.rfind(report); at != std::string::npos) {
            std::string name(withoutJoiners(std::string_view(label).substr(0, at)));
            std::string after(withoutJoiners(std::string_view(label).substr(at + report.size())));
            // nsys appends the report's options.
            if (after.starts_with("nvtx-name") || text::isOneOf(after, {"base", "mangled"})) {
                after.clear();
            }
            name += name.empty() || after.empty() ? "" : "_";
            name += after;
            return name.empty() ? "unnamed" : name;
        }
    }
    return std::nullopt;
}

/// Sorted, and without hidden ones.
std::vector<fs::path> entriesOf(const fs::path& folder, fs::file_type type) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
         !error && entry != end; entry.increment(error)) {
        std::error_code ignored;
        const auto name = entry->path().filename();
        if (entry->status(ignored).type() == type && !name.string().starts_with('.')) {
            entries.push_back(folder / name);
        }
    }
    std::ranges::sort(entries);
    return entries;
}

/// Of the forms of one capture, the SQLite export tells the most, and the report needs nsys.
void keepBestForms(std::map<std::string, FolderRun>& runs) {
    std::vector<std::string> lesser;
    for (const auto& [name, run] : runs) {
        const auto label = run.reports.empty() ? profileLabel(run.path) : name;
        const bool needsNsys = name.ends_with(".nsys-rep") || name.ends_with(".qdrep");
        const auto exported = label + ".sqlite";
        if ((runs.contains(exported) && (needsNsys || !run.reports.empty())) ||
            (needsNsys && runs.contains(label))) {
            lesser.push_back(name);
        }
    }
    for (const auto& name : lesser) {
        runs.erase(name);
    }
}

std::map<std::string, FolderRun> reportsByRun(const fs::path& folder) {
    std::map<std::string, FolderRun> runs;
    for (const auto& file : entriesOf(folder, fs::file_type::regular)) {
        if (const auto name = runNameOf(file)) {
            runs.try_emplace(*name, FolderRun{folder / *name})
                .first->second.reports.push_back(file);
        }
    }
    return runs;
}

std::vector<FolderRun> runsDirectlyIn(const fs::path& folder) {
    const auto files = entriesOf(folder, fs::file_type::regular);
    if (auto ranks = ranksAmong(files); !ranks.empty()) {
        return {{.path = folder, .ranks = std::move(ranks)}};
    }
    auto byName = reportsByRun(folder);
    for (const auto& file : files) {
        if (!runNameOf(file) && !profileFormatOf(file).empty()) {
            byName.try_emplace(file.filename().string(), FolderRun{file});
        }
    }
    keepBestForms(byName);
    std::vector<FolderRun> runs;
    runs.reserve(byName.size());
    for (auto& [name, run] : byName) {
        runs.push_back(std::move(run));
    }
    return runs;
}

/// A folder with no run of its own offers those of the folders just below it.
std::vector<FolderRun> runsIn(const fs::path& folder) {
    auto runs = runsDirectlyIn(folder);
    if (runs.empty()) {
        for (const auto& below : entriesOf(folder, fs::file_type::directory)) {
            if (!runsDirectlyIn(below).empty()) {
                runs.push_back({below});
            }
        }
    }
    return runs;
}

std::string listOf(const std::vector<FolderRun>& runs) {
    constexpr std::size_t mostListed = 30;
    std::string list;
    for (std::size_t run = 0; run < std::min(runs.size(), mostListed); ++run) {
        list += "\n  " + runs[run].path.string();
    }
    return runs.size() > mostListed
               ? fmt::format("{}\n  and {} more", list, runs.size() - mostListed)
               : list;
}

} // namespace

std::vector<fs::path> runsInFolder(const fs::path& folder) {
    std::vector<fs::path> paths;
    for (auto& run : runsIn(folder)) {
        paths.push_back(std::move(run.path));
    }
    return paths;
}

Result<FolderRun> findRun(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        const auto runs = runsIn(path);
        if (runs.empty()) {
            return fail("the folder holds no profile",
                        "Open a profile, or a folder with the reports of nsys stats.");
        }
        if (runs.size() > 1) {
            return fail(fmt::format("the folder holds {} runs", runs.size()),
                        "Open one of them:" + listOf(runs));
        }
        return runs[0].reports.empty() && runs[0].ranks.empty() ? findRun(runs[0].path) : runs[0];
    }
    if (path != "-" && !fs::exists(path, ignored)) {
        const auto runs = reportsByRun(path.parent_path());
        const auto found = runs.find(std::string(withoutJoiners(path.filename().string())));
        if (found != runs.end()) {
            return found->second;
        }
    }
    return FolderRun{path};
}

} // namespace rafter
