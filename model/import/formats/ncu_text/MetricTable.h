#pragma once

#include "model/import/formats/ncu/PrintedLaunches.h"
#include "model/import/shared/text/Aligned.h"

#include <functional>

namespace rafter::ncu_text {

/// Whether the line is "Metric Name  Metric Unit  Metric Value" or the like.
bool isMetricHeader(std::string_view line);

/// Follows the tables of metrics in ncu's terminal output, with or without their header and rules.
class MetricTable {
public:
    using Sink = std::function<void(const MetricRow&, const text::Line&)>;

    MetricTable(text::TextSource& source, Sink sink) : m_source(source), m_sink(std::move(sink)) {}

    /// False if the line is no part of a table.
    bool read(const text::Line& line);

    /// Hands on a row that was held back in case it goes on in the next line.
    void flush();
    /// The same, and ends the table.
    void close();

    /// Whether a table has begun and its closing rule has not come.
    bool isOpen() const { return !m_edges.empty(); }

    /// The raw page has no rule above its header, and none below its last row.
    bool awaitsClosingRule() const { return isOpen() && m_hasTopRule; }

private:
    void readRule(std::vector<text::Edges> edges);
    bool readMarkdownRow(const text::Line& line);
    bool readRuledRow(const text::Line& line);
    bool readLooseRow(const text::Line& line);
    void hold(std::span<const std::string_view> cells, const text::Line& line);

    text::TextSource& m_source;
    Sink m_sink;
    std::vector<text::Edges> m_edges;
    bool m_hasRows = false;
    bool m_hasTopRule = true;
    bool m_inMarkdown = false;
    bool m_isForeign = false; ///< A rule's own table, which lists no metrics of the launch.
    std::vector<std::string> m_held;
    text::Line m_heldLine;
};

} // namespace rafter::ncu_text
