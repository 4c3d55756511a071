#include "model/import/formats/ncu_csv/LaunchColumns.h"

#include "model/import/shared/text/Spelling.h"

#include <algorithm>

namespace rafter::ncu_csv {
namespace {

using namespace text;

/// From "name:payload type:payload:colour type:colour:message type:message". The name and the
/// message may hold colons, so the name ends where the fields after it look right.
std::string_view rangeName(std::string_view entry) {
    std::vector<std::string_view> fields;
    for (std::size_t at = 0; at <= entry.size(); at += fields.back().size() + 1) {
        fields.push_back(entry.substr(at, entry.find(':', at) - at));
    }
    for (std::size_t next = 1; next + 5 < fields.size(); ++next) {
        const auto absent = [&](std::size_t field) { return fields[next + field] == "none"; };
        if (absent(0) == absent(1) && absent(2) == absent(3) &&
            isOneOf(fields[next + 2], {"none", "RGB", "ARGB"})) {
            return spanning(fields[0], fields[next - 1]);
        }
    }
    return fields[0];
}

/// A cell lists ranges in quotes. `leadingFields` come before each name: an id, a domain.
void appendRanges(std::string_view cell, int leadingFields, std::vector<std::string>& path) {
    for (auto open = cell.find('"'); open != npos; open = cell.find('"')) {
        cell.remove_prefix(open + 1);
        const auto close = std::min(cell.find("\" "), cell.size() - (cell.ends_with('"') ? 1 : 0));
        auto entry = cell.substr(0, close);
        cell.remove_prefix(std::min(close + 1, cell.size()));
        for (int field = 0; field < leadingFields; ++field) {
            entry.remove_prefix(entry.find(':') + 1);
        }
        path.emplace_back(rangeName(entry));
    }
}

} // namespace

LaunchColumns::LaunchColumns(const Columns& columns)
    : m_id(columns.find({"id"})), m_processId(columns.find({"processid"})),
      m_process(columns.find({"process"})), m_stream(columns.find({"stream"})),
      m_grid(columns.find({"gridsize"})), m_block(columns.find({"blocksize"})),
      m_device(columns.find({"device"})), m_deviceName(columns.find({"devicename"})),
      m_capability(columns.find({"cc"})), m_invocations(columns.find({"invocations"})) {
    for (const auto* key :
         {"kernelname", "originaldemangledname", "demangledname", "mangledname", "functionname"}) {
        if (const auto column = columns.find({key}); column != none) {
            m_names.push_back(column);
        }
    }
    for (Column column = 0; column < columns.size(); ++column) {
        const auto& key = columns[column].key;
        if (holds(key, "pushpoprange")) {
            m_pushedRanges = column;
        } else if (holds(key, "startstoprange")) {
            m_startedRanges = column;
        } else if (key.starts_with("rangepltype")) {
            m_summaryRanges = column;
        }
    }
}

bool LaunchColumns::describesLaunch(const Heading& heading) {
    return isOneOf(heading.key, {"gridsize", "blocksize"}) || holds(heading.key, "pltype");
}

std::string_view LaunchColumns::kernelName(const Row& row) const {
    std::string_view shortened;
    for (const auto column : m_names) {
        const auto name = row.name(column);
        if (!name.empty() && !name.ends_with("..")) {
            return name;
        }
        shortened = shortened.empty() ? name : shortened;
    }
    return shortened;
}

std::string LaunchColumns::key(const Row& row) const {
    std::string key;
    const auto add = [&](std::initializer_list<Column> columns) {
        for (const auto column : columns) {
            (key += row.text(column)) += '\n';
        }
    };
    add({m_id, m_processId});
    if (m_id == none) {
        add({m_names.front(), m_grid, m_block, m_device, m_stream, m_summaryRanges});
    }
    return key;
}

PrintedLaunch* LaunchColumns::start(const Row& row, PrintedLaunches& launches,
                                    TextSource& source) const {
    const auto name = kernelName(row);
    if (name.empty() || (isTotalLabel(name) && !row.isNumber(m_id)) ||
        isTotalLabel(row.text(m_id))) {
        source.warnSkipped(row.line(), "it names no kernel");
        return nullptr;
    }
    std::vector<std::string> path;
    appendRanges(row.text(m_startedRanges), 2, path);
    appendRanges(row.text(m_pushedRanges), 1, path);
    appendRanges(row.text(m_summaryRanges), 0, path);
    const auto range = launches.range(path);

    auto& launch = launches.start(name);
    auto& facts = launch.facts;
    facts.range = range;
    facts.grid = row.dimensions(m_grid);
    facts.block = row.dimensions(m_block);
    facts.stream = parseId(row.text(m_stream));
    facts.deviceId = parseId(row.text(m_device));
    facts.computeCapability = parseComputeCapability(row.text(m_capability));
    facts.process = static_cast<std::int64_t>(
        std::hash<std::string_view>{}(row.text(m_processId != none ? m_processId : m_process)));
    launch.deviceName = row.name(m_deviceName == none && !facts.deviceId ? m_device : m_deviceName);
    if (m_invocations != none) {
        facts.sum = LaunchSum{.count = row.count(m_invocations)};
    }
    return &launch;
}

} // namespace rafter::ncu_csv
