#include "model/import/formats/nsys/SqliteDatabase.h"

#include "model/import/shared/Limits.h"
#include "model/import/shared/text/Spelling.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <cerrno>
#include <new>

namespace rafter::nsys_sqlite {
namespace {

/// A stored row takes at least this much, so more rows than fit mean that pages repeat.
constexpr std::uint64_t smallestRowBytes = 6;
constexpr int stepsBetweenStopChecks = 20'000;

/// Immutable: SQLite takes no lock, and makes no journal beside the file.
std::string readOnlyUri(const std::filesystem::path& path) {
    std::error_code ignored;
    std::string uri = "file://";
    for (const char character : std::filesystem::absolute(path, ignored).string()) {
        const bool reserved = character == '%' || character == '?' || character == '#';
        uri += reserved ? fmt::format("%{:02X}", int{character}) : std::string(1, character);
    }
    return uri + "?immutable=1";
}

/// A scan hands rows to a function that SQL calls, which costs far less than returning each row.
struct Scan {
    const std::function<void(const SqliteRow&)>& visit;
    std::uint64_t rowsLeft;
    std::exception_ptr exception;
};

void visitRow(sqlite3_context* context, int count, sqlite3_value** cells) {
    auto& scan = *static_cast<Scan*>(sqlite3_user_data(context));
    if (scan.rowsLeft-- == 0) {
        sqlite3_result_error_code(context, SQLITE_CORRUPT);
        return;
    }
    try {
        scan.visit(SqliteRow({cells, static_cast<std::size_t>(count)}));
    } catch (...) {
        scan.exception = std::current_exception();
        sqlite3_result_error_code(context, SQLITE_ABORT);
    }
}

std::string_view textOf(sqlite3_value* value) {
    if (sqlite3_value_type(value) != SQLITE_TEXT) {
        return {};
    }
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    if (text == nullptr) {
        throw std::bad_alloc();
    }
    return {text, static_cast<std::size_t>(sqlite3_value_bytes(value))};
}

using text::lowerCase;

} // namespace

SqliteRow::SqliteRow(std::span<sqlite3_value*> cells) : m_cells(cells) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const int type = sqlite3_value_type(cells[column]);
        const bool isNumber = type == SQLITE_INTEGER || type == SQLITE_FLOAT;
        m_integers.at(column) = isNumber ? sqlite3_value_int64(cells[column]) : noInteger;
    }
}

std::string_view SqliteRow::text(std::size_t column) const {
    return textOf(m_cells[column]);
}

Result<std::unique_ptr<Database>> Database::open(const std::filesystem::path& path,
                                                 std::stop_token stop) {
    sqlite3* connection = nullptr;
    const int status =
        sqlite3_open_v2(readOnlyUri(path).c_str(), &connection,
                        SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    std::error_code ignored;
    auto database = std::make_unique<Database>(
        connection, std::filesystem::file_size(path, ignored), std::move(stop));
    if (status != SQLITE_OK) {
        return fail(fmt::format("the database cannot be opened ({})", sqlite3_errstr(status)),
                    "Copy it to a local disk and try again.");
    }
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    // Only with this setting does SQLite read a file that is shorter than its header says.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
    sqlite3_drop_modules(connection, nullptr);
    sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, static_cast<int>(limits::nameLength.value));
    sqlite3_exec(connection, "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0", nullptr, nullptr,
                 nullptr);
    sqlite3_progress_handler(
        connection, stepsBetweenStopChecks,
        [](void* token) { return static_cast<std::stop_token*>(token)->stop_requested() ? 1 : 0; },
        &database->m_stop);
    return database;
}

Database::Database(sqlite3* connection, std::uint64_t sizeBytes, std::stop_token stop)
    : m_connection(connection), m_sizeBytes(sizeBytes), m_stop(std::move(stop)) {}

Database::~Database() {
    m_stringQuery.reset();
    sqlite3_close(m_connection);
}

void Database::note(int status) {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE || m_failure) {
        return;
    }
    // SQLite also says this of some damaged files, when no allocation has failed.
    if (status == SQLITE_NOMEM && errno == ENOMEM) {
        throw std::bad_alloc();
    }
    if (status == SQLITE_INTERRUPT) {
        m_failure = failCancelled().value();
    } else if (status == SQLITE_TOOBIG) {
        m_failure = failLimit(limits::nameLength, "a text in the database").value();
    } else if (status == SQLITE_IOERR) {
        m_failure = {"the disk failed while the database was read", "Copy it to a local disk."};
    } else {
        m_damaged = true;
    }
}

Database::Statement Database::prepare(const std::string& sql) {
    sqlite3_stmt* statement = nullptr;
    // SQLITE_ERROR is a table of another kind or shape than the query expects, and no damage.
    const int status = sqlite3_prepare_v2(m_connection, sql.c_str(), -1, &statement, nullptr);
    note(status == SQLITE_ERROR ? SQLITE_OK : status);
    return {statement, sqlite3_finalize};
}

bool Database::step(const Statement& statement) {
    const int status = statement && !m_failure ? sqlite3_step(statement.get()) : SQLITE_DONE;
    note(status);
    return status == SQLITE_ROW;
}

std::set<std::string> Database::columnsOf(const std::string& table) {
    std::set<std::string> columns;
    for (const auto query = prepare("PRAGMA table_info(" + table + ")"); step(query);) {
        columns.insert(lowerCase(textOf(sqlite3_column_value(query.get(), 1))));
    }
    return columns;
}

std::uint64_t Database::estimateRows(const std::string& table) {
    constexpr std::uint64_t smallestEventBytes = 32;
    const auto query = prepare("SELECT max(rowid) FROM " + table);
    const auto last = step(query) ? sqlite3_column_int64(query.get(), 0) : 0;
    return std::min(static_cast<std::uint64_t>(last), m_sizeBytes / smallestEventBytes);
}

void Database::forEachRow(const std::string& table, const std::vector<std::string>& columns,
                          const std::function<void(const SqliteRow&)>& visit) {
    const auto present = columnsOf(table);
    if (present.empty()) {
        return;
    }
    std::string arguments;
    for (const auto& column : columns) {
        arguments += arguments.empty() ? "" : ", ";
        arguments += present.contains(lowerCase(column)) ? '"' + column + '"' : "NULL";
    }
    Scan scan{visit, m_sizeBytes / smallestRowBytes};
    note(sqlite3_create_function(m_connection, "visit", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, &scan,
                                 visitRow, nullptr, nullptr));
    step(prepare(fmt::format("SELECT 1 FROM {} NOT INDEXED WHERE visit({})", table, arguments)));
    if (scan.exception) {
        std::rethrow_exception(scan.exception);
    }
}

std::string Database::string(std::int64_t id) {
    if (!m_stringQuery && columnsOf("StringIds").contains("value")) {
        m_stringQuery = prepare("SELECT value FROM StringIds WHERE id = ?");
    }
    sqlite3_bind_int64(m_stringQuery.get(), 1, id);
    std::string text(step(m_stringQuery) ? textOf(sqlite3_column_value(m_stringQuery.get(), 0))
                                         : "");
    sqlite3_reset(m_stringQuery.get());
    return text;
}

} // namespace rafter::nsys_sqlite
