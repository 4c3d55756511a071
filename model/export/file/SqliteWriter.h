#pragma once

#include "model/base/Result.h"

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace rafter {

/// Builds a database in memory. Values are only ever bound, never spelled into a statement. After
/// a failure the calls do nothing, and finish() reports it.
class SqliteWriter {
public:
    /// A missing number and an empty text are NULL.
    using Value = std::variant<std::optional<double>, std::int64_t, std::string_view>;

    SqliteWriter();

    void execute(const std::string& statements);
    void insert(const std::string& table, std::span<const Value> values);
    void insert(const std::string& table, std::initializer_list<Value> values) {
        insert(table, std::span(values.begin(), values.end()));
    }

    Result<std::string> finish() &&;

private:
    bool check(int status);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_database;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> m_inserts;
    std::string m_failure;
};

} // namespace rafter
