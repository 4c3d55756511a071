#include "tests/support/Exported.h"

#include "model/export/file/ExportFile.h"
#include "tests/support/TestFiles.h"

#include <QJsonDocument>

#include <sqlite3.h>

namespace rafter::test {

std::filesystem::path exported(const Run& run, const std::string& suffix, const Filter& filter) {
    static int count = 0;
    auto path = scratchPath("export" + std::to_string(++count) + suffix);
    if (const auto written = exportRun(run, selectEntries(run, filter).value(), path); !written) {
        qFatal("%s", written.error().message().c_str());
    }
    return path;
}

std::string firstColumn(const std::filesystem::path& path, const char* statement) {
    sqlite3* database = nullptr;
    sqlite3_open_v2(path.c_str(), &database, SQLITE_OPEN_READONLY, nullptr);
    std::string lines;
    const auto append = [](void* text, int /*columns*/, char** values, char** /*names*/) {
        *static_cast<std::string*>(text) += std::string(values[0] ? values[0] : "NULL") + '\n';
        return 0;
    };
    if (sqlite3_exec(database, statement, append, &lines, nullptr) != SQLITE_OK) {
        lines = sqlite3_errmsg(database);
    }
    sqlite3_close(database);
    return lines;
}

QJsonObject parseObject(const std::string& json) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(json)).object();
}

} // namespace rafter::test
