#include "model/profile/records/ProfileReader.h"

#include "model/base/Utf8.h"
#include "model/profile/records/StoredCode.h"

#include <algorithm>
#include <cstring>

namespace rafter::records {
namespace {

auto damagedAt(std::uint64_t offset) {
    return fail("the file is damaged at byte " + std::to_string(offset),
                "Copy it again from its source, in binary mode.");
}

bool noneOrBelow(std::uint32_t index, std::size_t size) {
    return index == none || index < size;
}

/// Hands each row of a record to `add`, which may return false to refuse it.
template <typename Row>
bool eachRow(FieldReader& fields, auto add) {
    auto rows = fields.take<std::vector<Row>>();
    return fields.ok() && std::ranges::all_of(rows, [&](Row& row) {
               if constexpr (std::is_void_v<decltype(add(std::move(row)))>) {
                   add(std::move(row));
                   return true;
               } else {
                   return add(std::move(row));
               }
           });
}

} // namespace

Result<void> ProfileReader::feed(std::string_view bytes) {
    if (m_head.size() < fileHeadSize) {
        const auto part = bytes.substr(0, fileHeadSize - m_head.size());
        m_head.append(part);
        bytes.remove_prefix(part.size());
        if (m_head.size() < fileHeadSize) {
            return {};
        }
        if (auto checked = checkHead(); !checked) {
            return checked;
        }
    }
    m_splitter.feed(bytes);
    while (true) {
        const auto offset = fileHeadSize + m_splitter.consumed();
        const auto record = m_splitter.next();
        if (record.state == RecordSplitter::State::Incomplete) {
            return {};
        }
        FieldReader fields(record.payload);
        const auto type = static_cast<RecordType>(record.type);
        if (record.state == RecordSplitter::State::Damaged || !apply(type, fields)) {
            return damagedAt(offset);
        }
        m_ended = type == RecordType::End;
    }
}

Result<Profile> ProfileReader::finish() && {
    if (m_splitter.consumed() == 0) {
        return fail("the file ends before its first record", "Record or copy it again.");
    }
    if (!m_ended || m_splitter.hasRemainder()) {
        m_builder.warn("truncated", "The file is cut off. It was read up to its last whole record, "
                                    "so later launches are missing.");
    }
    fillFromGroups();
    for (auto& [kernel, builds] : m_code) {
        m_builder.profile().kernels[kernel].code =
            std::make_shared<const KernelCode>(std::move(builds));
    }
    std::move(m_hostSide).finish(m_builder.profile());
    return std::move(m_builder).finish();
}

Result<void> ProfileReader::checkHead() const {
    if (!m_head.starts_with(signature)) {
        return fail("this is not a .rafter file");
    }
    std::uint32_t version = 0;
    std::memcpy(&version, m_head.data() + signature.size(), sizeof version);
    if (version == 0) {
        return damagedAt(signature.size());
    }
    if (version > formatVersion) {
        return fail("a newer Rafter wrote this file, in format version " + std::to_string(version),
                    "This one reads up to version " + std::to_string(formatVersion) +
                        ". Update Rafter to open it.");
    }
    return {};
}

bool ProfileReader::apply(RecordType type, FieldReader& fields) {
    auto& profile = m_builder.profile();
    const auto checked = [this](auto&& row) { return this->add(std::forward<decltype(row)>(row)); };
    switch (type) {
    case RecordType::End:
        return true;
    case RecordType::Tool:
        profile.capture.tool = printableUtf8(fields.take<std::string>());
        return fields.ok();
    case RecordType::Settings:
        return eachRow<Setting>(fields, [&](const Setting& row) {
            profile.capture.settings[printableUtf8(row.key)] = printableUtf8(row.value);
        });
    case RecordType::Devices:
        return fields.appendTo(profile.devices);
    case RecordType::Kernels:
        return eachRow<Kernel>(fields,
                               [&](const Kernel& row) { m_builder.distinctKernel(row.name); });
    case RecordType::Configs:
        return fields.appendTo(profile.configs);
    case RecordType::Sums:
        return fields.appendTo(profile.sums);
    case RecordType::Ranges:
        return eachRow<Range>(fields, checked);
    case RecordType::Operators:
        return eachRow<std::string>(fields, [&](const std::string& name) {
            m_operators.push_back(profile.operators.intern(printableUtf8(name)));
        });
    case RecordType::CounterColumns:
        return eachRow<CounterColumn>(fields, checked);
    case RecordType::CounterRows:
        return eachRow<CounterRow>(fields, checked);
    case RecordType::Launches: {
        const auto block = fields.take<LaunchBlock>();
        return fields.ok() && addLaunches(block);
    }
    case RecordType::Groups:
        return eachRow<Group>(fields, checked);
    case RecordType::Transfers:
        return eachRow<Transfer>(fields, checked);
    case RecordType::RangeTotals:
        return fields.appendTo(profile.rangeTotals);
    case RecordType::ApiTotals:
        return fields.appendTo(profile.apiTotals);
    case RecordType::Code:
        return addCode(fields);
    case RecordType::Warnings:
        return eachRow<Warning>(fields, [&](Warning row) {
            row.id = printableUtf8(row.id);
            profile.warnings.push_back(std::move(row));
        });
    default: // Also a type from a later release, which is passed over.
        return m_hostSide.apply(type, fields, profile);
    }
}

bool ProfileReader::add(const CounterColumn& column) {
    auto& counters = m_builder.profile().counters;
    const auto expected = counters.columnCount();
    return counters.addColumn(printableUtf8(column.name), printableUtf8(column.unit)) == expected;
}

bool ProfileReader::add(CounterRow row) {
    auto& counters = m_builder.profile().counters;
    if (row.numbers.size() > counters.columnCount()) {
        return false;
    }
    row.numbers.shrink_to_fit();
    const auto index = counters.addRow(std::move(row.numbers));
    for (const auto& cell : row.texts) {
        if (cell.column >= counters.columnCount()) {
            return false;
        }
        counters.setText(index, cell.column, printableUtf8(cell.text));
    }
    return true;
}

bool ProfileReader::add(const Range& range) {
    auto& ranges = m_builder.profile().ranges;
    ranges.push_back({printableUtf8(range.name), range.parent});
    return noneOrBelow(range.parent, ranges.size() - 1);
}

bool ProfileReader::add(const Group& group) {
    m_groups[group.id] = group;
    return group.id != none &&
           noneOrBelow(group.counterRow, m_builder.profile().counters.rowCount());
}

bool ProfileReader::add(const Transfer& transfer) {
    auto& profile = m_builder.profile();
    profile.transfers.push_back(transfer);
    return transfer.kind <= TransferKind::Other && transfer.device < profile.devices.size() &&
           noneOrBelow(transfer.range, profile.ranges.size());
}

bool ProfileReader::addLaunches(const LaunchBlock& block) {
    const auto count = block.launches.size();
    const auto sameLength = [count](const auto&... columns) {
        return ((columns.size() == count) && ...);
    };
    if (!std::apply(sameLength, fieldsOf(block.launches)) ||
        !(block.group.empty() || sameLength(block.group))) {
        return false;
    }
    auto& launches = m_builder.profile().launches;
    if (!block.group.empty()) {
        m_groupOfLaunch.resize(launches.size(), none);
        m_groupOfLaunch.insert(m_groupOfLaunch.end(), block.group.begin(), block.group.end());
    }
    std::uint64_t start = 0;
    for (std::size_t index = 0; index < count; ++index) {
        auto launch = block.launches[index];
        if (!isValid(launch)) {
            return false;
        }
        start += static_cast<std::uint64_t>(launch.startNs);
        launch.startNs = static_cast<std::int64_t>(start);
        launch.op = launch.op == none ? none : m_operators[launch.op];
        launches.append(launch);
    }
    return true;
}

bool ProfileReader::addCode(FieldReader& fields) {
    auto stored = fields.take<StoredCode>();
    const auto kernel = stored.kernel;
    auto profile = restoreCode(std::move(stored));
    if (!fields.ok() || !profile || kernel >= m_builder.profile().kernels.size()) {
        return false;
    }
    m_code[kernel].push_back(std::move(*profile));
    return true;
}

bool ProfileReader::isValid(const Launch& launch) {
    const auto& profile = m_builder.profile();
    return launch.kernel < profile.kernels.size() && launch.device < profile.devices.size() &&
           noneOrBelow(launch.config, profile.configs.size()) &&
           noneOrBelow(launch.range, profile.ranges.size()) &&
           noneOrBelow(launch.op, m_operators.size()) &&
           noneOrBelow(launch.sum, profile.sums.size()) &&
           noneOrBelow(launch.counterRow, profile.counters.rowCount()) &&
           launch.counterOrigin <= CounterOrigin::Joined;
}

void ProfileReader::fillFromGroups() {
    auto& launches = m_builder.profile().launches;
    for (std::size_t index = 0; index < m_groupOfLaunch.size(); ++index) {
        const auto found = m_groups.find(m_groupOfLaunch[index]);
        if (found == m_groups.end()) {
            continue;
        }
        if (launches.counterRow[index] == none) {
            launches.counterRow[index] = found->second.counterRow;
        }
        if (std::isnan(launches.durationNs[index])) {
            launches.durationNs[index] = found->second.durationNs;
        }
    }
}

} // namespace rafter::records
