#pragma once

#include "model/base/Result.h"
#include "ui/charts/ChartData.h"
#include "ui/charts/draw/Figure.h"

#include <QImage>

#include <array>
#include <filesystem>
#include <future>

// A figure is a widget, so laying a chart out needs the thread of a QApplication. What it records
// there becomes a file on any thread.

namespace rafter {

enum class ChartFormat { Png, Svg, Pdf, Csv };

/// "png", "svg", "pdf", "csv".
std::string_view chartFormatId(ChartFormat format);
std::optional<ChartFormat> chartFormatFromId(std::string_view id);

/// By the suffix, in any case.
std::optional<ChartFormat> chartFormatOfFile(const std::filesystem::path& path);

struct ImageOptions {
    QSize size{1600, 1000}; ///< In pixels; with `dpi`, the page size of SVG and PDF.
    /// Sets the size of text and marks, which shrink if the chart would not fit otherwise. Empty to
    /// grow with the size: 150 at the default.
    std::optional<int> dpi;
    ChartTheme theme = ChartTheme::Light;
    std::optional<Viewport> zoom;
    double fontPoints = 9.75; ///< Of the axes' titles; marks and other text grow with it.
};

/// The size of a figure for one use.
struct FigurePreset {
    std::string_view id;
    std::string_view title;
    QSize size;
    int dpi = 0;
    double fontPoints = 0;
    std::size_t barLines = 0;

    ImageOptions image() const { return {.size = size, .dpi = dpi, .fontPoints = fontPoints}; }
};

inline constexpr std::array<FigurePreset, 3> figurePresets{{
    {"column", "Paper's column, 3.4 × 3.2 in", {1020, 960}, 300, 7, 10},
    {"page", "Page's width, 7 × 4.4 in", {2100, 1320}, 300, 8, 18},
    {"slide", "Slide, 16:9", {1920, 1080}, 144, 14, 14},
}};

inline constexpr QSize smallestImage{160, 100};
inline constexpr int longestImageSide = 16'384;
inline constexpr int mostImagePixels = 64'000'000;
inline constexpr int lowestDpi = 36;
inline constexpr int highestDpi = 2'400;
inline constexpr double smallestFontPoints = 3;
inline constexpr double largestFontPoints = 72;

/// Fails, naming the limit, if a size or the dpi is past one.
Result<void> checkImageOptions(const ImageOptions& options);

/// Null unless the chart has bubbles or bars.
std::unique_ptr<Figure> figureOf(const ChartData& data, const ChartStyle& style);

/// A chart laid out for an image or a page.
struct RecordedChart {
    QPicture picture;
    double scale = 1; ///< The image's pixels to a unit of the picture.
    QColor ground;
    ImageOptions options;
};

Result<RecordedChart> recordChart(const ChartData& data, const ImageOptions& options = {});
Result<QImage> chartImage(const RecordedChart& chart);

Result<std::string> encodePng(const QImage& image);

/// The content of a file. It is laid out before this returns, and then drawn on another thread, so
/// start all charts before waiting for the first.
std::future<Result<std::string>> renderChart(const ChartData& data, ChartFormat format,
                                             const ImageOptions& options = {});

} // namespace rafter
