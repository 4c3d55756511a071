#include "ui/look/Text.h"

#include <QFile>

#include <algorithm>
#include <cmath>

namespace rafter {

std::filesystem::path toPath(const QString& path) {
    return QFile::encodeName(path).toStdString();
}

QString fromPath(const std::filesystem::path& path) {
    return QFile::decodeName(path.c_str());
}

QString quantityText(std::optional<double> value, Unit unit) {
    return toQString(formatQuantity(value, unit));
}

QString clockText(std::int64_t timeNs, std::int64_t stepNs, std::int64_t largestNs) {
    const int power = largestNs >= 10'000'000'000 ? 9 : largestNs >= 1'000'000 ? 6 : 3;
    const int decimals =
        std::max(power - static_cast<int>(std::log10(std::max<std::int64_t>(stepNs, 1))), 0);
    return QString::number(static_cast<double>(timeNs) / std::pow(10, power), 'f', decimals) +
           (power == 9   ? " s"
            : power == 6 ? " ms"
                         : " µs");
}

QString countText(std::uint64_t count, const QString& one, const QString& many) {
    return quantityText(static_cast<double>(count), Unit::Count) + ' ' + (count == 1 ? one : many);
}

QString capitalised(QString text) {
    if (!text.isEmpty()) {
        text[0] = text[0].toUpper();
    }
    return text;
}

bool holdsWords(const QString& text, const QString& search) {
    return std::ranges::all_of(search.split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
        return text.contains(word, Qt::CaseInsensitive);
    });
}

QString errorText(const Error& error) {
    const auto text = toQString(error.message()) + (error.advice.empty() ? "." : "");
    return error.file.empty() ? capitalised(text) : text;
}

QString plainTooltip(const QString& text) {
    constexpr qsizetype longest = 1500;
    constexpr qsizetype widestUnwrapped = 70;
    if (text.isEmpty()) {
        return {};
    }
    const auto shown = text.size() > longest ? text.left(longest) + u'…' : text;
    const QString start = shown.size() > widestUnwrapped
                              ? "<table width='460'><tr><td style='white-space:pre-wrap'>"
                              : "<table><tr><td style='white-space:pre'>";
    return "<qt>" + start + shown.toHtmlEscaped() + "</td></tr></table></qt>";
}

QString plainMenuText(QString text) {
    return text.replace('&', "&&").replace('\t', ' ').replace('\n', ' ');
}

} // namespace rafter
