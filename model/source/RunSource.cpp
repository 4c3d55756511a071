#include "model/source/RunSource.h"

#include "model/analysis/JoinCounters.h"
#include "model/analysis/timeline/Steps.h"
#include "model/import/Folder.h"
#include "model/import/Load.h"

#include <fmt/core.h>

#include <cstring>

namespace rafter {
namespace {

namespace fs = std::filesystem;

std::string fileNameOf(const fs::path& path) {
    return path.filename().string();
}

/// Empty for a home folder, which is named after its user.
std::string folderAndLabel(const fs::path& path) {
    const auto folder = path.parent_path();
    const auto above = fileNameOf(folder.parent_path());
    const bool isHome = above == "home" || above == "Users" || folder == "/root";
    return isHome || folder.empty() ? "" : fileNameOf(folder) + '/' + profileLabel(path);
}

Result<Profile> readJoined(const RunSource& source, const std::stop_token& stop,
                           const std::function<void(double)>& progress) {
    const double files = source.countersPath.empty() ? 1 : 2;
    const auto read = [&](const fs::path& path, double filesBefore) {
        auto options = source.reading;
        options.stop = stop;
        if (progress) {
            options.progress = [&](double part) { progress((filesBefore + part) / files); };
        }
        return loadProfile(path, options);
    };
    auto profile = read(source.path, 0);
    if (!profile || source.countersPath.empty()) {
        return profile;
    }
    return read(source.countersPath, 1).and_then([&](const Profile& counters) {
        return joinCounters(std::move(*profile), counters).map_error([&](Error error) {
            error.file = source.countersPath.string();
            return error;
        });
    });
}

} // namespace

std::vector<fs::path> RunSource::files() const {
    std::vector<fs::path> all;
    for (const auto& given : {path, countersPath}) {
        const auto run = findRun(given == "-" ? "/dev/stdin" : given);
        if (given.empty() || !run) {
            continue;
        }
        const auto files = run->files();
        all.insert(all.end(), files.begin(), files.end());
        // Only a summary CSV is read with the metadata beside it.
        const auto metadata = run->path.parent_path() / "METADATA.json";
        if (std::error_code ignored;
            fs::exists(metadata, ignored) && profileFormatOf(run->path) == "summary-csv") {
            all.push_back(metadata);
        }
    }
    return all;
}

bool RunSource::canReload() const {
    std::error_code ignored;
    return path != "-" && !fs::is_other(path, ignored);
}

std::string RunSource::stamp() const {
    std::string text;
    for (const auto& file : canReload() ? files() : std::vector<fs::path>()) {
        std::error_code error;
        const auto changed = fs::last_write_time(file, error).time_since_epoch().count();
        const auto size = fs::file_size(file, error);
        text += error ? "" : fmt::format("{} {};", size, changed);
    }
    return text;
}

Result<RunPtr> RunSource::load(std::string label, const std::stop_token& stop,
                               const std::function<void(double)>& progress) const {
    try {
        return readJoined(*this, stop, progress).and_then([&](Profile&& profile) -> Result<RunPtr> {
            if (auto chosen = chooseSteps(profile, stepPattern); !chosen) {
                chosen.error().file = path.string();
                return tl::unexpected(chosen.error());
            }
            return std::make_shared<const Run>(std::move(profile), std::move(label));
        });
    } catch (const std::bad_alloc&) {
        return fail("out of memory", {}, path.string());
    }
}

OutputGuard guardOf(std::span<const RunSource> sources) {
    OutputGuard guard{.formatOf = profileFormatOf};
    for (const auto& source : sources) {
        std::ranges::move(source.files(), std::back_inserter(guard.inputs));
    }
    return guard;
}

std::vector<std::string> distinctLabels(std::span<const RunSource> sources) {
    std::vector<std::string> labels(sources.size());
    for (const auto spell : {profileLabel, fileNameOf, folderAndLabel}) {
        std::vector<std::string> names(sources.size());
        std::ranges::transform(sources, names.begin(), spell, &RunSource::path);
        for (std::size_t index = 0; index < names.size(); ++index) {
            if (labels[index].empty() && std::ranges::count(names, names[index]) == 1) {
                labels[index] = names[index];
            }
        }
    }
    for (std::size_t index = 0; index < labels.size(); ++index) {
        if (labels[index].empty()) {
            labels[index] = fmt::format("{} ({})", profileLabel(sources[index].path), index + 1);
        }
    }
    return labels;
}

std::vector<RunSource> expandFolders(std::span<const RunSource> sources) {
    std::vector<RunSource> expanded;
    for (auto source : sources) {
        std::error_code ignored;
        auto paths = fs::is_directory(source.path, ignored) ? runsInFolder(source.path)
                                                            : std::vector<fs::path>();
        if (paths.size() < 2) {
            paths = {source.path};
        }
        std::ranges::sort(paths, [](const fs::path& first, const fs::path& second) {
            return ::strverscmp(first.c_str(), second.c_str()) < 0;
        });
        for (auto& path : paths) {
            source.path = std::move(path);
            expanded.push_back(source);
        }
    }
    return expanded;
}

} // namespace rafter
