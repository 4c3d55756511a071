#include "ui/charts/export/ChartFiles.h"

#include "model/files/AtomicFile.h"
#include "ui/charts/kinds/Charts.h"

namespace rafter {
namespace {

/// Images that wait to be encoded hold no more pixels than this between them.
constexpr std::int64_t pixelsInFlight = 20'000'000;

Result<void> write(const std::filesystem::path& file, std::future<Result<std::string>>& pending) {
    return pending.get().and_then(
        [&](const std::string& content) { return writeAtomically(file, content); });
}

} // namespace

ChartSet buildAllCharts(const ChartInput& input) {
    ChartSet set;
    for (const auto* chart : allCharts()) {
        const auto id = std::string(chart->id());
        if (const auto why = chart->unavailable(input)) {
            set.skipped.push_back(id + ": " + why->message());
        } else if (auto data = chart->build(input); data.empty()) {
            set.skipped.push_back(id + ": " + data.notes.front());
        } else {
            set.charts.push_back(std::move(data));
        }
    }
    return set;
}

std::function<Result<void>()> drawForSaving(const ChartData& chart,
                                            const std::filesystem::path& file,
                                            const ChartFileOptions& options) {
    if (const auto allowed = options.guard.check(file); !allowed) {
        return [error = allowed.error()]() -> Result<void> { return tl::unexpected(error); };
    }
    const auto pending = std::make_shared<std::future<Result<std::string>>>(
        renderChart(chart, options.format, options.image));
    return [file, pending] { return write(file, *pending); };
}

Result<void> saveChart(const ChartData& chart, const std::filesystem::path& file,
                       const ChartFileOptions& options) {
    return drawForSaving(chart, file, options)();
}

std::filesystem::path chartFileIn(const std::filesystem::path& folder, std::string_view id,
                                  ChartFormat format) {
    return folder / (std::string(id) + '.' + std::string(chartFormatId(format)));
}

Result<void> prepareFolder(const std::vector<ChartData>& charts,
                           const std::filesystem::path& folder, const ChartFileOptions& options) {
    auto result = checkImageOptions(options.image);
    for (const auto& chart : charts) {
        result = result.and_then(
            [&] { return options.guard.check(chartFileIn(folder, chart.id, options.format)); });
    }
    if (!result) {
        return result;
    }
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        return fail("the folder cannot be made: " + error.message(), {}, folder.string());
    }
    return {};
}

Result<void> saveCharts(const std::vector<ChartData>& charts, const std::filesystem::path& folder,
                        const ChartFileOptions& options) {
    auto result = prepareFolder(charts, folder, options);
    if (!result) {
        return result;
    }
    const auto size = options.image.size;
    const auto ahead = static_cast<std::size_t>(pixelsInFlight / size.width() / size.height());
    std::vector<std::future<Result<std::string>>> pending;
    for (std::size_t index = 0; index < charts.size() && result; ++index) {
        while (pending.size() < charts.size() && pending.size() <= index + ahead) {
            pending.push_back(renderChart(charts[pending.size()], options.format, options.image));
        }
        result = write(chartFileIn(folder, charts[index].id, options.format), pending[index]);
    }
    return result;
}

} // namespace rafter
