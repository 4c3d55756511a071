#pragma once

#include "model/import/formats/ncu/NcuReportCode.h"
#include "model/import/formats/ncu/NcuReportNvtx.h"

namespace rafter::ncu_report {

/// What a result in a block's payload measured, in the order in which blocks store them.
enum class ResultKind { Kernel, Range, CommandList, Graph };

/// Turns a report's results into launches. Throws protozero::exception on a damaged message, and
/// then adds no launch.
class ResultReader {
public:
    ResultReader(ProfileBuilder& builder, CodeCollector& code) : m_builder(builder), m_code(code) {}

    /// Appends the metric names in a block's string table to those of the blocks before it.
    Result<void> readStringTable(std::string_view table);

    Result<void> readResult(std::string_view result, ResultKind kind, std::int64_t process);

    /// Sets `clock_control` and warns of unlocked clocks, from what the launches said.
    void reportClocks();

private:
    void readMetric(std::string_view metric);
    void readOpcodeCounts(std::string_view metric);

    ProfileBuilder& m_builder;
    CodeCollector& m_code;
    RangeReader m_ranges{m_builder};
    std::vector<std::string> m_metricNames;
    /// By name id; `none` until the metric first has a value.
    std::vector<std::uint32_t> m_columns;
    /// By name id: what the values of a metric's instances are read for.
    enum class Instances : std::uint8_t { Ignored, Code, Opcodes };
    std::vector<Instances> m_instances;
    std::vector<std::pair<std::string_view, std::string_view>> m_codeMetrics;
    std::vector<double> m_numbers;
    std::vector<std::pair<std::uint32_t, std::string_view>> m_texts;
    bool m_sawLockedClocks = false;
    bool m_sawUnlockedClocks = false;
};

} // namespace rafter::ncu_report
