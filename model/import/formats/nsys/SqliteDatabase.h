#pragma once

#include "model/base/Result.h"

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <stop_token>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;
struct sqlite3_value;

namespace rafter::nsys_sqlite {

/// The cells of one row, in the order in which their columns were asked for.
class SqliteRow {
public:
    static constexpr std::size_t mostCells = 32;

    explicit SqliteRow(std::span<sqlite3_value*> cells);

    /// Empty unless the cell holds a number.
    std::optional<std::int64_t> integer(std::size_t column) const {
        return m_integers[column] == noInteger ? std::nullopt : std::optional(m_integers[column]);
    }

    /// Empty unless the cell holds text. Valid while the row is.
    std::string_view text(std::size_t column) const;

private:
    static constexpr std::int64_t noInteger = std::numeric_limits<std::int64_t>::min();

    std::span<sqlite3_value*> m_cells;
    std::array<std::int64_t, mostCells> m_integers;
};

/// Someone else's database, opened so that it cannot be changed and can run no views or triggers.
/// Reads what it can of one that is cut off or damaged.
class Database {
public:
    static Result<std::unique_ptr<Database>> open(const std::filesystem::path& path,
                                                  std::stop_token stop);

    Database(sqlite3* connection, std::uint64_t sizeBytes, std::stop_token stop);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    bool hasTable(const std::string& table) { return !columnsOf(table).empty(); }

    /// Exact for a table from which nothing was deleted, and never more than the file can hold.
    std::uint64_t estimateRows(const std::string& table);

    /// Calls `visit` for each row, in stored order. An absent table has no rows, and an absent
    /// column holds nothing. Takes at most SqliteRow::mostCells columns.
    void forEachRow(const std::string& table, const std::vector<std::string>& columns,
                    const std::function<void(const SqliteRow&)>& visit);

    /// An entry of the StringIds table; empty if there is none.
    std::string string(std::int64_t id);

    /// Whether rows were lost to a cut or to damage.
    bool damaged() const { return m_damaged; }

    /// What ended the reading, if anything did: a cancel, a limit or the disk.
    const std::optional<Error>& failure() const { return m_failure; }

private:
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    Statement prepare(const std::string& sql);
    bool step(const Statement& statement);
    void note(int status);
    std::set<std::string> columnsOf(const std::string& table);

    sqlite3* m_connection;
    std::uint64_t m_sizeBytes;
    std::stop_token m_stop;
    Statement m_stringQuery{nullptr, nullptr};
    bool m_damaged = false;
    std::optional<Error> m_failure;
};

} // namespace rafter::nsys_sqlite
