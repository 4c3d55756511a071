#include "model/import/shared/json/JsonNumber.h"

#include <charconv>

namespace rafter::json {

std::optional<std::int64_t> detail::scaledNumber(std::string_view text, double scale) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || (end != text.data() + text.size() && *end > ' ') ||
        !(std::abs(value * scale) < static_cast<double>(Interval::furthestNs))) {
        return std::nullopt;
    }
    return std::llroundl(static_cast<long double>(value) * scale);
}

std::optional<Dim3> toDimensions(std::string_view array) {
    if (!array.starts_with('[')) {
        return std::nullopt;
    }
    Dim3 sizes{1, 1, 1};
    for (auto& size : sizes) {
        do {
            array.remove_prefix(1);
        } while (!array.empty() && array[0] <= ' ');
        std::size_t length = 0;
        while (length < array.size() && array[length] != ',' && array[length] != ']') {
            ++length;
        }
        const auto value = toInteger32(array.substr(0, length));
        if (!value || length == array.size()) {
            return std::nullopt;
        }
        size = *value;
        array.remove_prefix(length);
        if (array[0] == ']') {
            break;
        }
    }
    return sizes;
}

} // namespace rafter::json
