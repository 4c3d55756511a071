#include "model/export/file/SqliteWriter.h"

#include <sqlite3.h>

#include <cmath>

namespace rafter {
namespace {

int bindValue(sqlite3_stmt* statement, int index, const SqliteWriter::Value& value) {
    if (const auto* text = std::get_if<std::string_view>(&value); text && !text->empty()) {
        return sqlite3_bind_text64(statement, index, text->data(), text->size(), nullptr,
                                   SQLITE_UTF8);
    }
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        return sqlite3_bind_int64(statement, index, *integer);
    }
    const auto* number = std::get_if<std::optional<double>>(&value);
    return number && *number && std::isfinite(**number)
               ? sqlite3_bind_double(statement, index, **number)
               : sqlite3_bind_null(statement, index);
}

} // namespace

SqliteWriter::SqliteWriter() : m_database(nullptr, sqlite3_close) {
    sqlite3* database = nullptr;
    const int status = sqlite3_open(":memory:", &database);
    m_database.reset(database);
    check(status);
    execute("PRAGMA journal_mode = OFF; BEGIN");
}

bool SqliteWriter::check(int status) {
    if (status != SQLITE_OK && status != SQLITE_DONE && m_failure.empty()) {
        m_failure = sqlite3_errmsg(m_database.get());
    }
    return m_failure.empty();
}

void SqliteWriter::execute(const std::string& statements) {
    if (m_failure.empty()) {
        check(sqlite3_exec(m_database.get(), statements.c_str(), nullptr, nullptr, nullptr));
    }
}

void SqliteWriter::insert(const std::string& table, std::span<const Value> values) {
    auto& statement = m_inserts.try_emplace(table, nullptr, sqlite3_finalize).first->second;
    if (!statement && m_failure.empty()) {
        auto text = "INSERT INTO " + table + " VALUES (?";
        for (std::size_t index = 1; index < values.size(); ++index) {
            text += ", ?";
        }
        sqlite3_stmt* prepared = nullptr;
        check(sqlite3_prepare_v2(m_database.get(), (text + ')').c_str(), -1, &prepared, nullptr));
        statement.reset(prepared);
    }
    for (int index = 0; index < std::ssize(values) && m_failure.empty(); ++index) {
        check(bindValue(statement.get(), index + 1, values[index]));
    }
    if (m_failure.empty() && check(sqlite3_step(statement.get()))) {
        sqlite3_reset(statement.get());
    }
}

Result<std::string> SqliteWriter::finish() && {
    execute("COMMIT");
    sqlite3_int64 size = 0;
    const std::unique_ptr<void, void (*)(void*)> bytes(
        m_failure.empty() ? sqlite3_serialize(m_database.get(), "main", &size, 0) : nullptr,
        sqlite3_free);
    if (!bytes) {
        return fail("cannot build the database: " +
                    (m_failure.empty() ? "out of memory" : m_failure));
    }
    return std::string(static_cast<const char*>(bytes.get()), static_cast<std::size_t>(size));
}

} // namespace rafter
