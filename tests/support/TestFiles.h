#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rafter::test {

/// A file under tests/data.
std::filesystem::path dataFile(std::string_view name);

/// A profile that ships with the program, under resources/samples.
std::filesystem::path sampleFile(std::string_view name);

/// A path in a folder that is removed when the test program ends.
std::filesystem::path scratchPath(std::string_view name);

/// Writes `content` to scratchPath(name), making its folders, and returns that path.
std::filesystem::path writeScratch(std::string_view name, std::string_view content);

std::string readFile(const std::filesystem::path& path);

/// The content of tests/data/cubins/`name`.cubin.
std::string cubinBytes(const std::string& name);

} // namespace rafter::test
