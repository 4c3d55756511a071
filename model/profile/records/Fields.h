#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

// The encoding of values inside a record, as docs/rafter-format.md describes it. A struct takes
// part by declaring `fieldsOf(row)`, which ties its fields in stored order, for both directions.
namespace rafter::records {

template <typename T, typename Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

template <typename T>
concept HasFields = requires(T& row) { fieldsOf(row); };

class FieldWriter {
public:
    void put(std::uint64_t value);
    void put(std::int64_t value);
    void put(double value);
    void put(std::string_view text);
    /// Stored plus one, so that `none` takes one byte.
    void put(std::uint32_t value) { put(std::uint64_t{value + 1U}); }
    void put(std::uint16_t value) { put(std::uint64_t{value}); }
    void put(int value) { put(std::int64_t{value}); }
    void put(std::same_as<bool> auto value) { put(std::uint64_t{value}); }

    template <typename T>
        requires std::is_enum_v<T>
    void put(T value) {
        put(static_cast<std::uint64_t>(value));
    }
    template <typename T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) {
            put(*value);
        }
    }
    template <typename T, std::size_t Size>
    void put(const std::array<T, Size>& values) {
        putEach(values);
    }
    template <typename T>
    void put(std::span<const T> values) {
        put(std::uint64_t{values.size()});
        putEach(values);
    }
    template <typename T>
    void put(const std::vector<T>& values) {
        put(std::span(values));
    }
    void put(const HasFields auto& row) {
        std::apply([this](const auto&... fields) { (this->put(fields), ...); }, fieldsOf(row));
    }

    const std::string& bytes() const { return m_bytes; }

private:
    void putEach(const auto& values) {
        for (const auto& value : values) {
            put(value);
        }
    }

    std::string m_bytes;
};

/// Never reads past its bytes. After the first bad value ok() is false and the rest are zero.
class FieldReader {
public:
    explicit FieldReader(std::string_view bytes) : m_rest(bytes) {}

    void get(std::uint64_t& value);
    void get(std::int64_t& value);
    void get(double& value);
    void get(std::string& text);
    void get(std::uint32_t& value) { value = narrow<std::uint32_t>(take<std::uint64_t>()) - 1U; }
    void get(std::uint16_t& value) { value = narrow<std::uint16_t>(take<std::uint64_t>()); }
    void get(int& value) { value = narrow<int>(take<std::int64_t>()); }
    void get(bool& value) { value = take<std::uint64_t>() != 0; }

    /// The caller checks that the value names an enumerator.
    template <typename T>
        requires std::is_enum_v<T>
    void get(T& value) {
        value = static_cast<T>(narrow<std::underlying_type_t<T>>(take<std::uint64_t>()));
    }
    template <typename T>
    void get(std::optional<T>& value) {
        value = take<bool>() ? std::optional(take<T>()) : std::nullopt;
    }
    template <typename T, std::size_t Size>
    void get(std::array<T, Size>& values) {
        for (auto& value : values) {
            get(value);
        }
    }
    template <typename T>
    void get(std::vector<T>& values) {
        values.clear();
        appendTo(values);
    }
    void get(HasFields auto& row) {
        std::apply([this](auto&... fields) { (this->get(fields), ...); }, fieldsOf(row));
    }

    template <typename T>
    T take() {
        T value{};
        get(value);
        return value;
    }

    /// Reads a list onto the end of `values`, and returns ok().
    template <typename T>
    bool appendTo(std::vector<T>& values) {
        for (auto left = count(); left > 0 && m_ok; --left) {
            get(values.emplace_back());
        }
        return m_ok;
    }

    bool ok() const { return m_ok; }

private:
    /// The length of a list or a text, which cannot exceed the bytes that are left.
    std::size_t count();
    void reject();

    template <typename T>
    T narrow(std::integral auto value) {
        if (!std::in_range<T>(value)) {
            reject();
            return 0;
        }
        return static_cast<T>(value);
    }

    std::string_view m_rest;
    bool m_ok = true;
};

} // namespace rafter::records
