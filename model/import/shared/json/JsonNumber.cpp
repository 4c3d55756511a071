#include "model/import/shared/json/JsonNumber.h"

#include <charconv>

namespace rafter::json {

std::int64_t detail::scaledNumber(std::string_view text, double scale) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || (end != text.data() + text.size() && *end > ' ') ||
        !(std::abs(value * scale) < static_cast<double>(Interval::furthestNs))) {
        return noTime;
    }
    return std::llroundl(static_cast<long double>(value) * scale);
}

std::optional<Dim3> toDimensions(std::string_view array) {
    std::optional<Dim3> sizes;
    if (!array.starts_with('[')) {
        return sizes;
    }
    sizes = Dim3{1, 1, 1};
    for (auto& size : *sizes) {
        do {
            array.remove_prefix(1);
        } while (!array.empty() && array[0] <= ' ');
        const auto length = array.find_first_of(",]");
        auto number = array.substr(0, length);
        number = number.starts_with('"') ? number.substr(1, number.rfind('"') - 1) : number;
        size = length == std::string_view::npos ? none : toInteger32(number).value_or(none);
        if (size == none) {
            sizes.reset();
            break;
        }
        array.remove_prefix(length);
        if (array[0] == ']') {
            break;
        }
    }
    return sizes;
}

} // namespace rafter::json
