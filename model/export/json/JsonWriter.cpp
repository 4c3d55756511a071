#include "model/export/json/JsonWriter.h"

#include "model/base/Units.h"
#include "model/base/Utf8.h"

#include <algorithm>
#include <cmath>

namespace rafter {

void JsonWriter::literal(Key key, std::string_view spelling) {
    if (!m_closers.empty()) {
        m_text += m_empty ? "\n" : ",\n";
        m_text.append(2 * m_closers.size(), ' ');
    }
    if (key) {
        quote(*key);
        m_text += ": ";
    }
    m_text += spelling;
    m_empty = false;
}

void JsonWriter::begin(Key key, std::string_view brackets) {
    literal(key, brackets.substr(0, 1));
    m_closers += brackets[1];
    m_empty = true;
}

void JsonWriter::end() {
    if (!m_empty) {
        m_text += '\n';
        m_text.append(2 * (m_closers.size() - 1), ' ');
    }
    m_text += m_closers.back();
    m_closers.pop_back();
    m_empty = false;
}

void JsonWriter::quote(std::string_view value) {
    const bool ascii =
        std::ranges::all_of(value, [](char byte) { return byte >= ' ' && byte < 127; });
    const auto cleaned = ascii ? std::string() : printableUtf8(value);
    m_text += '"';
    for (const char character : ascii ? value : cleaned) {
        if (character == '"' || character == '\\') {
            m_text += '\\';
        }
        m_text += character;
    }
    m_text += '"';
}

void JsonWriter::text(Key key, std::string_view value) {
    literal(key, "");
    quote(value);
}

void JsonWriter::textOrNull(Key key, std::string_view value) {
    value.empty() ? null(key) : text(key, value);
}

void JsonWriter::number(Key key, std::optional<double> value) {
    constexpr double largestExactInteger = 9007199254740992;
    if (!value || !std::isfinite(*value)) {
        null(key);
    } else if (*value == std::floor(*value) && std::abs(*value) <= largestExactInteger) {
        literal(key, std::to_string(static_cast<long long>(*value)));
    } else {
        literal(key, formatExact(*value));
    }
}

std::string JsonWriter::finish() && {
    while (!m_closers.empty()) {
        end();
    }
    return std::move(m_text) + '\n';
}

} // namespace rafter
