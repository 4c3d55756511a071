#include "ui/charts/export/ChartExport.h"

#include "model/export/Csv.h"
#include "ui/charts/bars/BarFigure.h"
#include "ui/charts/bubbles/BubbleFigure.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

constexpr std::array<std::string_view, 4> formatIds{"png", "svg", "pdf", "csv"};

/// Layouts are in pixels at this resolution.
constexpr double layoutDpi = 96;
constexpr QSizeF smallestLayout{440, 330};
constexpr double inchesPerMetre = 1000 / 25.4;

double dpiOf(const ImageOptions& options) {
    const QSizeF size = options.size;
    const QSizeF usual = ImageOptions().size;
    const double growth =
        std::sqrt(size.width() * size.height() / (usual.width() * usual.height()));
    return options.dpi.value_or(qRound(std::max(150 * growth, layoutDpi)));
}

/// Of a chart that has no figure.
QPicture recordPainted(const ChartData& data, const ChartStyle& style, QSize size,
                       ChartTheme theme) {
    QPicture picture;
    QPainter painter(&picture);
    const Lettering lettering(data, data.legend, style, size);
    lettering.draw(painter);
    if (const auto* plot = std::get_if<PaintedPlot>(&data.plot)) {
        plot->paint(painter, lettering.plotArea(), style.smallFont, theme == ChartTheme::Dark);
    }
    painter.end();
    return picture;
}

void play(const RecordedChart& chart, QPaintDevice& device) {
    QPainter painter(&device);
    painter.fillRect(QRect({}, chart.options.size).adjusted(-1, -1, 1, 1), chart.ground);
    // A picture scales itself to the device's resolution.
    painter.scale(chart.scale * chart.picture.logicalDpiX() / device.logicalDpiX(),
                  chart.scale * chart.picture.logicalDpiY() / device.logicalDpiY());
    painter.drawPicture(QPointF(), chart.picture);
}

std::string chartSvg(const RecordedChart& chart, const std::string& id) {
    const auto& options = chart.options;
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(options.size);
    svg.setViewBox(QRect({}, options.size));
    svg.setResolution(qRound(dpiOf(options)));
    // Qt writes these two unescaped, so they hold nothing from a profile.
    svg.setTitle(QString::fromStdString(id));
    svg.setDescription("A chart by Rafter");
    play(chart, svg);
    return buffer.data().toStdString();
}

std::string chartPdf(const RecordedChart& chart, const std::string& title) {
    const auto& options = chart.options;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setTitle(QString::fromStdString(title));
    pdf.setCreator("Rafter");
    pdf.setResolution(qRound(dpiOf(options)));
    pdf.setPageSize(QPageSize(QSizeF(options.size) / dpiOf(options), QPageSize::Inch, {},
                              QPageSize::ExactMatch));
    pdf.setPageMargins({});
    play(chart, pdf);
    return buffer.data().toStdString();
}

std::string chartCsv(const ChartTable& table) {
    std::vector<std::string> cells(table.columns.size());
    std::ranges::transform(table.columns, cells.begin(), csvText);
    auto text = csvLine(cells);
    for (const auto& row : table.rows) {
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
    if (options.fontPoints < smallestFontPoints || options.fontPoints > largestFontPoints) {
        return fail(fmt::format("a font of {} points is outside the limits, {} to {}",
                                options.fontPoints, smallestFontPoints, largestFontPoints));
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

std::unique_ptr<Figure> figureOf(const ChartData& data, const ChartStyle& style) {
    if (std::holds_alternative<BubblePlot>(data.plot)) {
        return makeBubbleFigure(data, style);
    }
    return std::holds_alternative<BarPlot>(data.plot) ? makeBarFigure(data, style) : nullptr;
}

Result<RecordedChart> recordChart(const ChartData& data, const ImageOptions& options) {
    if (const auto checked = checkImageOptions(options); !checked) {
        return tl::unexpected(checked.error());
    }
    const QSizeF size = options.size;
    const auto style = exportStyle(options.theme);
    double scale =
        std::min({dpiOf(options) / layoutDpi * options.fontPoints / ImageOptions().fontPoints,
                  size.width() / smallestLayout.width(), size.height() / smallestLayout.height()});
    const auto figure = figureOf(data, style);
    if (!figure) {
        return RecordedChart{recordPainted(data, style, (size / scale).toSize(), options.theme),
                             scale, style.ground, options};
    }
    figure->arrange((size / scale).toSize());
    // A smaller scale also widens the figure, which can save lines of its legend; hence small
    // steps.
    while (figure->lackingHeight() > 0) {
        scale = size.height() / (size.height() / scale + figure->lackingHeight() * 0.6 + 4);
        figure->arrange((size / scale).toSize());
    }
    if (options.zoom) {
        figure->setZoom(options.zoom);
    }
    return RecordedChart{figure->record(), scale, style.ground, options};
}

Result<QImage> chartImage(const RecordedChart& chart) {
    const auto& options = chart.options;
    QImage image(options.size, QImage::Format_RGB32);
    if (image.isNull()) {
        return fail("there is not enough memory for an image of this size",
                    "Choose a smaller size.");
    }

    play(chart, image);
    image.setDotsPerMeterX(qRound(dpiOf(options) * inchesPerMetre));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

std::future<Result<std::string>> renderChart(const ChartData& data, ChartFormat format,
                                             const ImageOptions& options) {
    if (format == ChartFormat::Csv) {
        return std::async(std::launch::deferred, [data]() -> Result<std::string> {
            const auto* painted = std::get_if<PaintedPlot>(&data.plot);
            return chartCsv(painted != nullptr ? painted->table() : data.table);
        });
    }
    const auto recorded = recordChart(data, options);
    if (!recorded) {
        return ready(tl::unexpected(recorded.error()));
    }
    // If no thread can start, std::async runs what is left of a task that it has moved from.
    const auto parts = std::make_shared<std::tuple<RecordedChart, std::string, std::string>>(
        *recorded, data.id, data.title);
    const auto draw = [parts, format]() -> Result<std::string> {
        const auto& [chart, id, title] = *parts;
        if (format == ChartFormat::Png) {
            return chartImage(chart).and_then(encodePng);
        }
        return format == ChartFormat::Svg ? chartSvg(chart, id) : chartPdf(chart, title);
    };
    return std::async(draw);
}

} // namespace rafter
