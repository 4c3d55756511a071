#pragma once

#include <protozero/pbf_reader.hpp>

#include <optional>
#include <string_view>

/// Reading protobuf messages. protozero's getters only assert the wire type, so every reader
/// switches on the field number and the wire type together.
namespace rafter::ncu_report {

using Message = protozero::pbf_reader;

constexpr std::uint32_t integerField(std::uint32_t number) {
    return protozero::tag_and_type(number, protozero::pbf_wire_type::varint);
}

constexpr std::uint32_t floatField(std::uint32_t number) {
    return protozero::tag_and_type(number, protozero::pbf_wire_type::fixed32);
}

constexpr std::uint32_t doubleField(std::uint32_t number) {
    return protozero::tag_and_type(number, protozero::pbf_wire_type::fixed64);
}

/// A string or a nested message.
constexpr std::uint32_t bytesField(std::uint32_t number) {
    return protozero::tag_and_type(number, protozero::pbf_wire_type::length_delimited);
}

inline Message messageOf(std::string_view bytes) {
    return {bytes.data(), bytes.size()};
}

inline std::string_view bytesOf(Message& message) {
    const auto view = message.get_view();
    return {view.data(), view.size()};
}

/// Calls `visit` with each string or nested message that has this field number.
template <typename Visit>
void forEachBytes(std::string_view bytes, std::uint32_t number, const Visit& visit) {
    for (auto message = messageOf(bytes);
         message.next(number, protozero::pbf_wire_type::length_delimited);) {
        visit(bytesOf(message));
    }
}

/// Empty if the field is absent.
inline std::string_view firstBytes(std::string_view bytes, std::uint32_t number) {
    auto message = messageOf(bytes);
    return message.next(number, protozero::pbf_wire_type::length_delimited) ? bytesOf(message) : "";
}

/// 0 if the field is absent.
inline std::uint64_t firstInteger(std::string_view bytes, std::uint32_t number) {
    auto message = messageOf(bytes);
    return message.next(number, protozero::pbf_wire_type::varint) ? message.get_uint64() : 0;
}

/// The number in a metric's value; empty for a text.
inline std::optional<double> metricNumber(std::string_view value) {
    auto message = messageOf(value);
    switch (message.next() ? message.tag_and_type() : 0) {
    case floatField(2):
        return message.get_float();
    case doubleField(3):
        return message.get_double();
    case integerField(4):
    case integerField(5):
        return static_cast<double>(message.get_uint64());
    default:
        return std::nullopt;
    }
}

} // namespace rafter::ncu_report
