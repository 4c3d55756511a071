#include "model/import/Job.h"

#include "model/import/formats/torch/TorchTrace.h"
#include "model/import/formats/torch/TraceMetadata.h"
#include "model/profile/JobBuilder.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <deque>
#include <future>
#include <set>

namespace rafter {
namespace {

std::optional<std::uint32_t> rankInName(const std::filesystem::path& file) {
    static const RE2 pattern(R"((?i)(?:rank|worker|\btp|_tp)[-_ ]?(\d{1,6})(?:\D|$))");
    std::uint32_t rank = 0;
    return RE2::PartialMatch(file.filename().string(), pattern, &rank) ? std::optional(rank)
                                                                       : std::nullopt;
}

} // namespace

std::vector<std::filesystem::path> ranksAmong(const std::vector<std::filesystem::path>& files) {
    std::map<std::uint32_t, std::filesystem::path> byRank;
    std::set<std::string> patterns;
    std::vector<std::filesystem::path> others;
    for (const auto& file : files) {
        const auto input = Input::open(file);
        if (!input || !torch_trace::recognises((*input)->head())) {
            others.push_back(file);
            continue;
        }
        const auto stated = torch_trace::readMetadata(std::string((*input)->head())).rank;
        const auto rank = stated ? stated : rankInName(file);
        if (!rank || !byRank.try_emplace(*rank, file).second) {
            return {};
        }
        patterns.insert(withoutDigits(file.filename().string()));
    }
    std::vector<std::filesystem::path> ranks;
    ranks.reserve(files.size());
    for (auto& [rank, file] : byRank) {
        ranks.push_back(std::move(file));
    }
    // A damaged file is known by its name, so that its loss gets a warning.
    std::ranges::copy_if(others, std::back_inserter(ranks), [&](const auto& file) {
        return patterns.contains(withoutDigits(file.filename().string()));
    });
    return ranks.size() > 1 ? ranks : std::vector<std::filesystem::path>();
}

Result<Profile> readJob(const std::vector<std::filesystem::path>& files, const LoadOptions& options,
                        ProfileLoader load) {
    constexpr std::size_t mostWholeRanks = 16;
    const std::size_t workers = std::clamp(std::thread::hardware_concurrency(), 2U, 8U);
    auto quietly = options;
    quietly.progress = {};
    JobBuilder job(files.size() > mostWholeRanks);
    std::optional<Error> firstError;
    std::deque<std::future<Result<Profile>>> coming;
    for (std::size_t index = 0; index < files.size() && !options.stop.stop_requested(); ++index) {
        while (coming.size() < workers && index + coming.size() < files.size()) {
            coming.push_back(std::async(load, files[index + coming.size()], std::cref(quietly)));
        }
        const auto rank = coming.front().get();
        coming.pop_front();
        if (rank) {
            job.add(*rank, rankInName(files[index]).value_or(index));
        } else {
            firstError = firstError.value_or(rank.error());
            job.warn("unreadable_rank",
                     fmt::format("{} was left out: {}.", files[index].filename().string(),
                                 rank.error().cause));
        }
        if (options.progress) {
            options.progress(static_cast<double>(index) / static_cast<double>(files.size()));
        }
    }
    if (job.empty() && firstError) {
        return tl::unexpected(*firstError);
    }
    return std::move(job).finish();
}

} // namespace rafter
