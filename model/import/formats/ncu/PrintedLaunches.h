#pragma once

#include "model/import/formats/ncu/MetricLabels.h"
#include "model/import/formats/ncu/NcuLaunch.h"
#include "model/import/shared/text/TextSource.h"

#include <span>

namespace rafter {

/// A launch, or a summary of launches, as Nsight Compute printed it.
struct PrintedLaunch {
    std::string name;
    std::string deviceName;
    NcuLaunch facts;
    std::size_t valueCount = 0;
};

/// A column of the counter table, and how its printed values are read.
struct PrintedMetric {
    std::uint32_t column = none;
    bool isDuration = false;
    bool isSharedMemorySize = false;
    bool isNumeric = false; ///< Its name says that it never holds text.
    text::Expect expect = text::Expect::Any;
};

/// A row of the details page.
struct MetricRow {
    std::string_view table;
    std::string_view label;
    std::string_view unit;
    std::string_view value; ///< In a summary, the average.
    std::string_view minimum;
    std::string_view maximum;
};

/// Gathers the launches and metrics of ncu's CSV and terminal output into a Profile.
class PrintedLaunches {
public:
    explicit PrintedLaunches(text::TextSource& source);

    /// Valid until the next call.
    PrintedLaunch& start(std::string_view kernelName);
    std::vector<PrintedLaunch>& launches() { return m_launches; }

    /// For the names of nested ranges, the outermost first.
    std::uint32_t range(std::span<const std::string> path);

    PrintedMetric metric(const std::string& name, const text::PrintedUnit& unit);
    CounterTable& counters() { return m_builder.profile().counters; }

    /// The cell's number in base units, or `missing`. Text goes into the counter table at `row`.
    double read(const PrintedMetric& metric, std::string_view cell, const text::PrintedUnit& unit,
                std::uint32_t row, const text::Line& line);

    /// The first value of a metric counts; the details page shows many of them more than once.
    void add(PrintedLaunch& launch, const MetricRow& row, const text::Line& line);

    /// Says that what follows is the output of another run of ncu.
    void startRun();
    /// Takes what ncu's messages say about the capture.
    void noteMessage(std::string_view line);

    Profile finish() &&;

private:
    void dropCutOffLaunch();

    text::TextSource& m_source;
    ProfileBuilder m_builder;
    std::vector<PrintedLaunch> m_launches;
    NameTable m_shown; ///< Table, label and unit.
    std::vector<std::pair<PrintedMetric, text::PrintedUnit>> m_metricOfShown;
    std::size_t m_runs = 0;
    bool m_runHasLaunches = false;
};

} // namespace rafter
