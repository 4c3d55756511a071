#include "model/import/formats/ncu_text/NcuText.h"

#include "model/import/formats/ncu_text/KernelLine.h"
#include "model/import/formats/ncu_text/MetricTable.h"
#include "model/import/shared/text/LinePrefix.h"
#include "model/import/shared/text/Row.h"
#include "model/import/shared/text/Spelling.h"

namespace rafter::ncu_text {
namespace {

using namespace text;

/// The id in "[946] app@host".
std::optional<std::uint32_t> processOf(std::string_view line) {
    const auto close = line.find("] ");
    return line.starts_with('[') && close != std::string_view::npos && holds(line, "@")
               ? parseId(line.substr(1, close - 1))
               : std::nullopt;
}

constexpr std::string_view adviceIndent = "          ";

bool startsAdvice(std::string_view line) {
    return isOneOf(line.substr(0, 4), {"OPT ", "INF ", "WRN ", "ERR ", "OK  "});
}

/// ncu ends its advice with a full stop, and pads each line of it with blanks.
bool stopsInMidSentence(const Line& line) {
    return !line.ended && !line.text.ends_with("  ") && !trimmed(line.text).ends_with('.');
}

/// A row that a launch has only once.
struct Landmark {
    std::string_view section; ///< Empty if its table has no such line above it.
    std::string label;
};

class Reader {
public:
    explicit Reader(TextSource& source)
        : m_source(source), m_launches(source),
          m_table(source, [this](MetricRow row, const Line& line) { add(row, line); }) {}

    Profile read() && {
        Line last;
        while (const auto line = m_source.next()) {
            const auto whole = takeWrappedKernelLine(m_source, *line);
            if (const auto kernel = whole ? parseKernelLine(*whole) : std::nullopt) {
                startLaunch(*kernel, *line);
            } else {
                readLine(*line);
            }
            last = *line;
        }
        if (m_table.awaitsClosingRule()) {
            m_source.warnOpenTable();
        } else if (m_inAdvice && stopsInMidSentence(last)) {
            m_source.warnCutOff(last);
        }
        m_table.close();
        placeLastLaunch();
        if (!m_launches.launches().empty() && m_launches.launches().back().valueCount == 0 &&
            m_hasValues) {
            m_source.warnCutOff(last);
        }
        return std::move(m_launches).finish();
    }

private:
    void readLine(const Line& line) {
        const auto content = trimmed(line.text);
        m_inAdvice = startsAdvice(content) || (m_inAdvice && line.text.starts_with(adviceIndent));
        if (isMetricHeader(content)) {
            startTable();
        }
        if (content.starts_with("==") || content.starts_with("Warning:")) {
            readMessage(content);
        } else if (const auto glued = content.find("==PROF== "); glued != std::string_view::npos) {
            readMessage(content.substr(glued));
        } else if (content.starts_with("Section: ")) {
            startSection(content);
        } else if (startsAdvice(content)) {
            m_table.close();
        } else if (const auto process = processOf(content)) {
            m_table.close();
            m_process = *process;
        } else if (const auto kernel = parseKernelLine(content); kernel && headsLaunch(*kernel)) {
            startLaunch(*kernel, line);
        } else if (content.starts_with("NVTX ") && content.ends_with(':')) {
            m_readsRanges = true;
            m_readsPushed = holds(content, "Push");
        } else if (content.starts_with('<') && content.ends_with('>')) {
            readRange(content.substr(1, content.size() - 2), line);
        } else if (!m_table.read(line)) {
            noteTitle(content, line);
        }
    }

    void readMessage(std::string_view content) {
        m_launches.noteMessage(content);
        if (content.starts_with("==PROF== Disconnected")) {
            m_table.close();
            m_launches.startRun();
            m_inLaunch = false;
        } else if (content.starts_with("==PROF== ")) {
            m_table.close();
            m_inLaunch = false;
        } else if (content.starts_with("== NVTX State")) {
            m_rangesComeFirst = true;
        }
    }

    void startSection(std::string_view content) {
        m_table.close();
        m_title = {};
        m_readsRanges = false;
        m_section = content;
        m_inSection = true;
    }

    void startTable() {
        m_table.flush();
        if (!m_inSection) {
            m_section = {};
        }
        m_inSection = true;
    }

    bool headsLaunch(const KernelLine& kernel) {
        if (!kernel.isBare || kernel.name.empty()) {
            return true;
        }
        const auto below = m_source.peek();
        return below && (trimmed(below->text).starts_with("Section: ") ||
                         isMetricHeader(below->text) || edgesOfRule(below->text).size() > 2);
    }

    void startLaunch(const KernelLine& kernel, const Line& line) {
        m_table.close();
        if (kernel.name.empty()) {
            m_gpu = kernel.facts;
            return;
        }
        if (!line.ended) {
            m_source.warnCutOff(line);
            return;
        }
        placeLastLaunch();
        auto& facts = m_launches.start(kernel.name).facts;
        const auto counterRow = facts.counterRow;
        facts = kernel.facts;
        facts.counterRow = counterRow;
        facts.process = m_process;
        facts.range = m_rangesComeFirst ? m_launches.range(m_path) : none;
        if (!facts.deviceId) {
            facts.deviceId = m_gpu.deviceId;
            facts.computeCapability = m_gpu.computeCapability;
        }
        // A summary by range lists several kernels under one stack of ranges.
        m_pathIsUsed = true;
        m_inLaunch = true;
        m_readsRanges = false;
        m_firstRow = m_duration = {};
        m_section = {};
        m_title = {};
    }

    /// "0,forward" after its launch; in a summary by range, "forward" before it. A domain stands in
    /// the same brackets, without the number or the indentation.
    void readRange(std::string_view entry, const Line& line) {
        if (std::exchange(m_pathIsUsed, false)) {
            m_path.clear();
            m_startedRanges = 0;
        }
        const auto comma = entry.find(',');
        if (m_rangesComeFirst && isBlank(line.text.front())) {
            m_table.close();
            m_path.emplace_back(entry);
        } else if (m_readsRanges && m_inLaunch && comma != std::string_view::npos &&
                   parseId(entry.substr(0, comma)) &&
                   m_source.within(limits::nesting, m_path.size() + 1)) {
            const auto place = m_readsPushed ? m_path.size() : m_startedRanges++;
            m_path.emplace(m_path.begin() + static_cast<std::ptrdiff_t>(place),
                           entry.substr(comma + 1));
            m_pathIsPending = true;
        }
    }

    /// Only once its ranges are all read, since a later one may go outside the earlier ones.
    void placeLastLaunch() {
        if (std::exchange(m_pathIsPending, false)) {
            m_launches.launches().back().facts.range = m_launches.range(m_path);
        }
    }

    /// With --print-details all, titles stand above a section's later tables.
    void noteTitle(std::string_view content, const Line& line) {
        constexpr std::string_view prefix = "Table Name : ";
        if (content.starts_with(prefix)) {
            m_title = content.substr(prefix.size());
        } else if (holds(content, "Roofline") || holds(content, "Achieved Value")) {
            m_title = content;
        } else if (!line.ended && m_table.isOpen()) {
            m_source.warnCutOff(line);
        }
    }

    /// Whether the row shows that another launch has begun, though no line has named it.
    bool startsOver(const MetricRow& row) const {
        if (m_inSection && !m_section.empty() && m_section == m_firstRow.section) {
            return true;
        }
        // Other sections, and a section's titled tables, may show a metric again.
        const auto repeats = [&](const Landmark& seen) {
            return seen.label == row.label && m_title.empty() &&
                   (seen.section.empty() || m_section.empty() || seen.section == m_section);
        };
        return repeats(m_duration) || (m_inSection && repeats(m_firstRow));
    }

    void add(MetricRow row, const Line& line) {
        if (!m_inLaunch && !m_inSection) {
            return;
        }
        if (!m_inLaunch || startsOver(row)) {
            m_source.warn("unnamed_kernel", "The line with the kernel's name is missing above a "
                                            "table, so that kernel is shown as \"(unnamed)\".");
            placeLastLaunch();
            m_launches.start("(unnamed)");
            m_inLaunch = true;
            m_firstRow = m_duration = {};
        }
        if (m_firstRow.label.empty()) {
            m_firstRow = {m_section, std::string(row.label)};
        }
        if (m_duration.label.empty() &&
            isOneOf(row.label, {"Duration", "gpu__time_duration.sum"})) {
            m_duration = {m_section, std::string(row.label)};
        }
        m_inSection = false;
        m_hasValues = true;
        row.table = m_title;
        m_launches.add(m_launches.launches().back(), row, line);
    }

    TextSource& m_source;
    PrintedLaunches m_launches;
    MetricTable m_table;
    std::uint32_t m_process = 0;
    NcuLaunch m_gpu;
    bool m_inLaunch = false;
    bool m_inSection = false; ///< A section or table has begun, and none of its rows has come.
    bool m_inAdvice = false;
    bool m_hasValues = false;
    std::string_view m_section;
    Landmark m_firstRow;
    Landmark m_duration;
    std::string_view m_title;

    std::vector<std::string> m_path;
    std::size_t m_startedRanges = 0; ///< Start/end ranges go outside the pushed ones.
    bool m_pathIsUsed = false;
    bool m_pathIsPending = false;
    bool m_readsRanges = false;
    bool m_readsPushed = false;
    bool m_rangesComeFirst = false;
};

} // namespace

bool recognises(std::string_view line, std::string_view folded) {
    if (holds(folded, "section") && holds(line, "Section: ")) {
        return trimmed(line).starts_with("Section: ") || hasLinePrefix(line);
    }
    if (holds(folded, "metricnamemetricunit")) {
        return isMetricHeader(line) || hasLinePrefix(line);
    }
    const auto kernel = parseKernelLine(line);
    return kernel && !kernel->name.empty() && !kernel->isBare;
}

Profile read(TextSource& source) {
    return Reader(source).read();
}

} // namespace rafter::ncu_text
