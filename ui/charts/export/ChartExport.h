#pragma once

#include "model/base/Result.h"
#include "ui/charts/ChartData.h"

#include <QImage>

#include <filesystem>
#include <future>

// Drawing needs the thread of a QApplication; encodePng() does not.
namespace rafter {

enum class ChartTheme { Light, Dark };
enum class ChartFormat { Png, Svg, Pdf, Csv };

/// "png", "svg", "pdf", "csv".
std::string_view chartFormatId(ChartFormat format);
std::optional<ChartFormat> chartFormatFromId(std::string_view id);

/// By the suffix, in any case.
std::optional<ChartFormat> chartFormatOfFile(const std::filesystem::path& path);

/// A part of a plot, in the axes' values: their logarithm on a log axis, rows down a bar chart.
struct Viewport {
    double left = 0;
    double right = 0;
    double bottom = 0;
    double top = 0;

    bool operator==(const Viewport&) const = default;
};

struct ImageOptions {
    QSize size{1600, 1000}; ///< In pixels; with `dpi`, the page size of SVG and PDF.
    /// Sets the size of text and marks, which shrink if the chart would not fit otherwise. Empty to
    /// grow with the size: 150 at the default.
    std::optional<int> dpi;
    ChartTheme theme = ChartTheme::Light;
    std::optional<Viewport> zoom;
};

inline constexpr QSize smallestImage{160, 100};
inline constexpr int longestImageSide = 16'384;
inline constexpr int mostImagePixels = 64'000'000;
inline constexpr int lowestDpi = 36;
inline constexpr int highestDpi = 2'400;

/// Fails, naming the limit, if the size or the dpi is past one.
Result<void> checkImageOptions(const ImageOptions& options);

Result<QImage> chartImage(const ChartData& data, const ImageOptions& options = {});

Result<std::string> encodePng(const QImage& image);

/// The content of a file. It is drawn before this returns; a PNG is then encoded on another thread,
/// so start all charts before waiting for the first.
std::future<Result<std::string>> renderChart(const ChartData& data, ChartFormat format,
                                             const ImageOptions& options = {});

} // namespace rafter
