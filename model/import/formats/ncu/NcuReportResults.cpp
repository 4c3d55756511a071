#include "model/import/formats/ncu/NcuReportResults.h"

#include "model/base/Utf8.h"
#include "model/import/formats/ncu/MetricLabels.h"
#include "model/import/formats/ncu/NcuLaunch.h"
#include "model/import/formats/ncu/NcuReportFields.h"
#include "model/import/shared/Limits.h"
#include "model/profile/CounterUnit.h"
#include "model/profile/metrics/OpcodeCounters.h"

namespace rafter::ncu_report {
namespace {

/// The field numbers of one kind of result; 0 for a field that it lacks.
struct ResultFields {
    std::string_view fallbackName;
    std::uint32_t metrics = 0;
    std::uint32_t nvtx = 0;
    std::uint32_t clockStatus = 0;
    std::uint32_t stream = 0;
    std::uint32_t name = 0;
    std::uint32_t mangledName = 0;
    std::uint32_t grid = 0;
    std::uint32_t block = 0;
};

constexpr std::array fieldsByKind{
    ResultFields{"kernel", 13, 21, 25, 23, 7, 5, 10, 11},
    ResultFields{"range", 4, 10, 12},
    ResultFields{"command list", 4, 10, 13, 12, 18},
    ResultFields{"graph", 4, 10, 13, 12},
};

constexpr std::size_t sourceStubField = 15;

/// The fields of a result that are not metrics.
struct ResultHead {
    std::uint64_t thread = 0;
    std::optional<std::uint32_t> stream;
    std::array<std::string_view, 32> bytesByField;
};

std::optional<Dim3> readDimensions(std::string_view message) {
    if (message.empty()) {
        return std::nullopt;
    }
    const auto size = [&](std::uint32_t axis) {
        return static_cast<std::uint32_t>(firstInteger(message, axis));
    };
    return Dim3{size(1), size(2), size(3)};
}

} // namespace

Result<void> ResultReader::readStringTable(std::string_view table) {
    for (auto message = messageOf(table);
         message.next(1, protozero::pbf_wire_type::length_delimited);) {
        const auto name = bytesOf(message);
        if (name.size() > limits::nameLength.value) {
            return failLimit(limits::nameLength, "a metric");
        }
        if (m_metricNames.size() >= limits::columns.value) {
            return failLimit(limits::columns);
        }
        m_metricNames.push_back(printableUtf8(name));
        m_instances.push_back(CodeCollector::isWanted(name) ? Instances::Code
                              : name == opcodeMetric        ? Instances::Opcodes
                                                            : Instances::Ignored);
    }
    m_columns.resize(m_metricNames.size(), none);
    return {};
}

void ResultReader::readOpcodeCounts(std::string_view metric) {
    auto& counters = m_builder.profile().counters;
    forEachBytes(metric, 3, [&](std::string_view instance) {
        constexpr std::size_t longestMnemonic = 32;
        const auto mnemonic = firstBytes(firstBytes(instance, 1), 1);
        if (!mnemonic.empty() && mnemonic.size() <= longestMnemonic &&
            counters.columnCount() < limits::columns.value) {
            const auto column = counters.addColumn(opcodeCounter(printableUtf8(mnemonic)), "inst");
            m_numbers.resize(counters.columnCount(), missing);
            m_numbers[column] = metricNumber(firstBytes(instance, 2)).value_or(missing);
        }
    });
}

void ResultReader::readMetric(std::string_view metric) {
    std::optional<std::uint32_t> nameId;
    std::optional<std::string_view> value;
    // The name and the total come first, so the values of most instances are never touched.
    auto message = messageOf(metric);
    while (!(nameId && value) && message.next()) {
        if (message.tag_and_type() == integerField(1)) {
            nameId = message.get_uint32();
        } else if (message.tag_and_type() == bytesField(2)) {
            value = bytesOf(message);
        } else if (nameId && message.tag() > 2) {
            break;
        } else {
            message.skip();
        }
    }
    if (!nameId || *nameId >= m_columns.size()) {
        return;
    }
    if (m_instances[*nameId] == Instances::Code) {
        m_codeMetrics.emplace_back(m_metricNames[*nameId], metric);
    } else if (m_instances[*nameId] == Instances::Opcodes) {
        readOpcodeCounts(metric);
    }
    if (!value || value->empty()) {
        return;
    }
    // Like ncu, take a sampled metric with no samples as having no data. protozero's get_bool()
    // would read a byte before it checks that there is one.
    if (message.next() && message.tag_and_type() == integerField(4) && message.get_uint64() != 0) {
        return;
    }
    auto& column = m_columns[*nameId];
    if (column == none) {
        const auto& name = m_metricNames[*nameId];
        if (listsOtherMetrics(name)) {
            return;
        }
        column = m_builder.profile().counters.addColumn(name, counterUnit(name));
        m_numbers.resize(m_builder.profile().counters.columnCount(), missing);
    }
    if (auto content = messageOf(*value);
        content.next() && content.tag_and_type() == bytesField(1)) {
        m_texts.emplace_back(column, bytesOf(content));
    } else {
        m_numbers[column] = metricNumber(*value).value_or(missing);
    }
}

Result<void> ResultReader::readResult(std::string_view result, ResultKind kind,
                                      std::int64_t process) {
    const auto& fields = fieldsByKind[static_cast<std::size_t>(kind)];
    auto& counters = m_builder.profile().counters;
    if ((counters.rowCount() + 1ULL) * counters.columnCount() > limits::values.value) {
        return failLimit(limits::values);
    }
    m_numbers.assign(counters.columnCount(), missing);
    m_texts.clear();
    m_codeMetrics.clear();
    ResultHead head;
    for (auto message = messageOf(result); message.next();) {
        const auto field = message.tag_and_type();
        if (field == bytesField(fields.metrics)) {
            readMetric(bytesOf(message));
        } else if (field == integerField(1)) {
            head.thread = message.get_uint64();
        } else if (field == integerField(fields.stream)) {
            head.stream = message.get_uint32();
        } else if (field == bytesField(message.tag()) && message.tag() < head.bytesByField.size()) {
            const auto number = message.tag();
            head.bytesByField[number] = bytesOf(message);
        } else {
            message.skip();
        }
    }
    const auto& bytes = head.bytesByField;
    const auto name = bytes[fields.name].empty() ? bytes[fields.mangledName] : bytes[fields.name];
    if (name.size() > limits::nameLength.value) {
        return failLimit(limits::nameLength, "a kernel");
    }
    const auto range = m_ranges.read(bytes[fields.nvtx], head.thread);
    if (!range) {
        return tl::unexpected(range.error());
    }
    if (const auto status = bytes[fields.clockStatus]; !status.empty()) {
        (firstInteger(status, 2) != 0 ? m_sawLockedClocks : m_sawUnlockedClocks) = true;
    }
    NcuLaunch launch{.grid = readDimensions(bytes[fields.grid]),
                     .block = readDimensions(bytes[fields.block]),
                     .stream = head.stream,
                     .process = process,
                     .range = *range};
    launch.kernel = m_builder.kernel(name.empty() ? fields.fallbackName : name);
    if (kind == ResultKind::Kernel) {
        m_code.addLaunch(launch.kernel, bytes[fields.mangledName], bytes[sourceStubField],
                         m_codeMetrics);
    }
    launch.counterRow = counters.addRow(m_numbers);
    for (const auto& [column, text] : m_texts) {
        counters.setText(launch.counterRow, column,
                         printableUtf8(text.substr(0, limits::nameLength.value)));
    }
    addNcuLaunch(m_builder, launch);
    return {};
}

void ResultReader::reportClocks() {
    auto& settings = m_builder.profile().capture.settings;
    if (m_sawUnlockedClocks) {
        settings["clock_control"] = "none";
        m_builder.warn("clocks_unlocked", std::string(unlockedClocksMessage));
    } else if (m_sawLockedClocks) {
        settings.try_emplace("clock_control", "base");
    }
}

} // namespace rafter::ncu_report
