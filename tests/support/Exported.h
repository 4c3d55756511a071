#pragma once

#include "model/analysis/Filter.h"
#include "model/base/Ascii.h"

#include <QJsonObject>

#include <filesystem>

namespace rafter::test {

using text::holds;

/// Exports into the scratch folder, and ends the test program if it cannot.
std::filesystem::path exported(const Run& run, const std::string& suffix,
                               const Filter& filter = {});

/// The first column of an SQL statement's result, a line for each row.
std::string firstColumn(const std::filesystem::path& path, const char* statement);

QJsonObject parseObject(const std::string& json);

} // namespace rafter::test
