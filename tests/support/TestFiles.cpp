#include "tests/support/TestFiles.h"

#include <QTemporaryDir>

#include <fstream>
#include <sstream>

namespace rafter::test {

std::filesystem::path dataFile(std::string_view name) {
    return std::filesystem::path(RAFTER_SOURCE_DIR) / "tests/data" / name;
}

std::filesystem::path sampleFile(std::string_view name) {
    return std::filesystem::path(RAFTER_SOURCE_DIR) / "resources/samples" / name;
}

std::filesystem::path scratchPath(std::string_view name) {
    static const QTemporaryDir folder;
    return std::filesystem::path(folder.path().toStdString()) / name;
}

std::filesystem::path writeScratch(std::string_view name, std::string_view content) {
    auto path = scratchPath(name);
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << content;
    return path;
}

std::string readFile(const std::filesystem::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

std::string cubinBytes(const std::string& name) {
    return readFile(dataFile("cubins/" + name + ".cubin"));
}

} // namespace rafter::test
