#include "ui/charts/export/ChartExport.h"

#include "model/export/Csv.h"
#include "ui/charts/draw/Figure.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

constexpr std::array<std::string_view, 4> formatIds{"png", "svg", "pdf", "csv"};

/// Layouts are in pixels at this resolution.
constexpr double layoutDpi = 96;
constexpr QSizeF smallestLayout{560, 380};
constexpr double inchesPerMetre = 1000 / 25.4;

double dpiOf(const ImageOptions& options) {
    const QSizeF size = options.size;
    const QSizeF usual = ImageOptions().size;
    const double growth =
        std::sqrt(size.width() * size.height() / (usual.width() * usual.height()));
    return options.dpi.value_or(qRound(std::max(150 * growth, layoutDpi)));
}

void drawChart(const ChartData& data, const ImageOptions& options, QPaintDevice& device) {
    const QSizeF size = options.size;
    const auto style = exportStyle(options.theme);
    double scale = std::min({dpiOf(options) / layoutDpi, size.width() / smallestLayout.width(),
                             size.height() / smallestLayout.height()});
    Figure figure(data, style, size / scale, {options.zoom});
    if (figure.lackingHeight() > 0) {
        scale = size.height() / (size.height() / scale + figure.lackingHeight() + 1);
        figure = Figure(data, style, size / scale, {options.zoom});
    }
    figure.draw(device, scale);
}

std::string chartSvg(const ChartData& data, const ImageOptions& options) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(options.size);
    svg.setViewBox(QRect({}, options.size));
    svg.setResolution(qRound(dpiOf(options)));
    // Qt writes these two unescaped, so they hold nothing from a profile.
    svg.setTitle(QString::fromStdString(data.id));
    svg.setDescription("A chart by Rafter");
    drawChart(data, options, svg);
    return buffer.data().toStdString();
}

std::string chartPdf(const ChartData& data, const ImageOptions& options) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setTitle(QString::fromStdString(data.title));
    pdf.setCreator("Rafter");
    pdf.setResolution(qRound(dpiOf(options)));
    pdf.setPageSize(QPageSize(QSizeF(options.size) / dpiOf(options), QPageSize::Inch, {},
                              QPageSize::ExactMatch));
    pdf.setPageMargins({});
    drawChart(data, options, pdf);
    return buffer.data().toStdString();
}

std::string chartCsv(const ChartData& data) {
    std::vector<std::string> cells(data.table.columns.size());
    std::ranges::transform(data.table.columns, cells.begin(), csvText);
    auto text = csvLine(cells);
    for (const auto& row : data.table.rows) {
        std::ranges::transform(row, cells.begin(), [](const ChartTable::Cell& cell) {
            const auto* words = std::get_if<std::string>(&cell);
            return words ? csvText(*words) : csvNumber(std::get<std::optional<double>>(cell));
        });
        text += csvLine(cells);
    }
    return text;
}

std::future<Result<std::string>> ready(Result<std::string> content) {
    std::promise<Result<std::string>> promise;
    promise.set_value(std::move(content));
    return promise.get_future();
}

} // namespace

std::string_view chartFormatId(ChartFormat format) {
    return formatIds.at(static_cast<std::size_t>(format));
}

std::optional<ChartFormat> chartFormatFromId(std::string_view id) {
    const auto found = std::ranges::find(formatIds, id);
    return found == formatIds.end()
               ? std::nullopt
               : std::optional(static_cast<ChartFormat>(found - formatIds.begin()));
}

std::optional<ChartFormat> chartFormatOfFile(const std::filesystem::path& path) {
    return chartFormatFromId(QByteArray(path.extension().c_str()).mid(1).toLower().toStdString());
}

Result<void> checkImageOptions(const ImageOptions& options) {
    const int width = options.size.width();
    const int height = options.size.height();
    const auto image = fmt::format("an image of {}x{} pixels", width, height);
    if (width < smallestImage.width() || height < smallestImage.height()) {
        return fail(fmt::format("{} is under the smallest image size, {}x{}", image,
                                smallestImage.width(), smallestImage.height()));
    }
    if (std::max(width, height) > longestImageSide ||
        std::int64_t{width} * height > mostImagePixels) {
        return fail(
            fmt::format("{} is over the image size limit of {} pixels a side and {} million in all",
                        image, longestImageSide, mostImagePixels / 1'000'000),
            "Choose a smaller size. SVG and PDF are sharp at any size.");
    }
    if (options.dpi && (*options.dpi < lowestDpi || *options.dpi > highestDpi)) {
        return fail(fmt::format("{} dpi is outside the dpi limits, {} to {}", *options.dpi,
                                lowestDpi, highestDpi));
    }
    return {};
}

Result<std::string> encodePng(const QImage& image) {
    // Qt's quality picks zlib's level. The slower levels gain little on flat colours.
    constexpr int fastQuality = 80;
    QBuffer buffer;
    if (!image.convertToFormat(QImage::Format_RGB888).save(&buffer, "PNG", fastQuality)) {
        return fail("there is not enough memory to encode the image");
    }
    return buffer.data().toStdString();
}

Result<QImage> chartImage(const ChartData& data, const ImageOptions& options) {
    if (const auto checked = checkImageOptions(options); !checked) {
        return tl::unexpected(checked.error());
    }
    QImage image(options.size, QImage::Format_RGB32);
    if (image.isNull()) {
        return fail("there is not enough memory for an image of this size",
                    "Choose a smaller size.");
    }
    image.fill(Qt::white);
    drawChart(data, options, image);
    image.setDotsPerMeterX(qRound(dpiOf(options) * inchesPerMetre));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

std::future<Result<std::string>> renderChart(const ChartData& data, ChartFormat format,
                                             const ImageOptions& options) {
    if (format == ChartFormat::Csv) {
        return ready(chartCsv(data));
    }
    if (format == ChartFormat::Png) {
        // If no thread can start, std::async runs what is left of a task that it has moved from.
        const auto image = std::make_shared<Result<QImage>>(chartImage(data, options));
        const auto encode = [image] { return std::exchange(*image, QImage()).and_then(encodePng); };
        return std::async(encode);
    }
    return ready(checkImageOptions(options).map([&] {
        return format == ChartFormat::Svg ? chartSvg(data, options) : chartPdf(data, options);
    }));
}

} // namespace rafter
