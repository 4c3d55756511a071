#include "ui/charts/export/ChartExport.h"

#include <QScopeGuard>

#include <zlib.h>

// Qt's PNG writer tries every filter on every row, which takes longer than drawing the chart. Flat
// colours and repeated letters compress as well with none.
namespace rafter {
namespace {

/// The highest of zlib's fast levels; the next takes twice as long.
constexpr int fastLevel = 3;

std::string bigEndian(std::uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string chunk(const std::string& type, const std::string& content) {
    const auto body = type + content;
    const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
    return bigEndian(content.size()) + body + bigEndian(checksum);
}

Result<std::string> compressedRows(const QImage& rgb) {
    z_stream stream{};
    if (rgb.isNull() || deflateInit(&stream, fastLevel) != Z_OK) {
        return fail("there is not enough memory to encode the image");
    }
    const auto end = qScopeGuard([&stream] { deflateEnd(&stream); });
    // The first byte stays 0, for "no filter".
    std::vector<Bytef> row(1 + 3 * rgb.width());
    std::vector<char> buffer(1 << 16);
    std::string compressed;
    for (int y = 0; y < rgb.height(); ++y) {
        std::copy_n(rgb.constScanLine(y), row.size() - 1, row.begin() + 1);
        stream.next_in = row.data();
        stream.avail_in = row.size();
        do {
            stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
            stream.avail_out = buffer.size();
            deflate(&stream, y + 1 == rgb.height() ? Z_FINISH : Z_NO_FLUSH);
            compressed.append(buffer.data(), buffer.size() - stream.avail_out);
        } while (stream.avail_out == 0);
    }
    return compressed;
}

} // namespace

Result<std::string> encodePng(const QImage& image) {
    return compressedRows(image.convertToFormat(QImage::Format_RGB888))
        .map([&](const std::string& rows) {
            const std::string eightBitRgb{8, 2, 0, 0, 0};
            const std::string perMetre{1};
            return "\x89PNG\r\n\x1a\n" +
                   chunk("IHDR",
                         bigEndian(image.width()) + bigEndian(image.height()) + eightBitRgb) +
                   chunk("pHYs", bigEndian(image.dotsPerMeterX()) +
                                     bigEndian(image.dotsPerMeterY()) + perMetre) +
                   chunk("IDAT", rows) + chunk("IEND", "");
        });
}

} // namespace rafter
