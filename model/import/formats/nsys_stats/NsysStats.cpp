#include "model/import/formats/nsys_stats/NsysStats.h"

#include "model/import/formats/nsys_stats/MarkedUpReports.h"
#include "model/import/formats/nsys_stats/NsysTable.h"
#include "model/import/shared/bytes/Input.h"
#include "model/import/shared/stats/Assembly.h"
#include "model/import/shared/text/Spelling.h"
#include "model/import/shared/text/Table.h"

#include <algorithm>

namespace rafter::nsys_stats {
namespace {

using namespace text;

bool namesColumns(std::string_view folded) {
    return holdsAny(folded,
                    {"totaltime", "totalprojtime", "corrid", "grdx", "kerneldur", "kavg", "totalmb",
                     "totalkib", "totaloperations", "totalcount", "instancesavg"});
}

/// Graphics and MPI reports have the columns of CUDA's. A user's own title may name the same APIs.
bool isForeignTitle(std::string_view title) {
    const auto lower = lowerCase(title);
    const bool namesReport =
        holdsAny(lower, {"sum", "trace", "statistics"}) && !lower.ends_with("**");
    return namesReport && !holdsAny(lower, {"cuda", "kern"}) &&
           holdsAny(lower, {"vulkan", "dx11", "dx12", "opengl", "khr", "mpi ", "mpi_", "openmp",
                            "openacc"});
}

class Reader {
public:
    Reader(TextSource& source, stats::Reports& reports) : m_source(source), m_reports(reports) {}

    void read() {
        while (const auto line = m_source.next()) {
            const auto content = trimmed(line->text);
            if (!readMarkedUp(*line) && !readTitle(content) && !readHeader(*line) && m_rows) {
                if (const auto row = m_table->read(*line)) {
                    m_rows->read(*row);
                }
            }
        }
        if (m_rows && m_table->awaitsBorder()) {
            m_source.warnOpenTable();
        }
    }

private:
    bool readMarkedUp(const Line& line) {
        const auto content = trimmed(line.text);
        if (content == "<table>") {
            m_rows.reset();
            readHtmlReport(m_source, std::exchange(m_title, {}), m_reports);
            return true;
        }
        if (content != "[" && !content.starts_with("[{") && !content.starts_with("[ {")) {
            return false;
        }
        m_rows.reset();
        if (!m_json) {
            m_json.emplace(m_source.text());
        }
        return readJsonReport(m_source, *m_json, line, m_reports);
    }

    bool readTitle(std::string_view content) {
        constexpr std::string_view processing = "Processing [";
        if (content.starts_with(processing) && holds(content, "] with [")) {
            content.remove_prefix(processing.size());
            m_reports.noteSource(content.substr(0, content.find("] with [")));
            m_title = content.substr(content.find_last_of("/\\[") + 1);
        } else if (content.starts_with("** ") || content.ends_with("' stats report") ||
                   content.starts_with("<h1>") ||
                   (isUpper(content.front()) && holds(content, " Statistics") &&
                    likeliestSeparator(content) == 0)) {
            m_title = content;
        } else {
            return false;
        }
        m_rows.reset();
        return true;
    }

    bool readHeader(const Line& line) {
        if (hasNumberCell(line.text) || isRule(line.text)) {
            return false;
        }
        const auto below = m_source.peek();
        const bool isUnderlined = below && edgesOfRule(below->text).size() > 2;
        if (!isUnderlined && !namesColumns(folded(line.text)) && !holds(line.text, "(ns)")) {
            return false;
        }
        auto table = std::make_unique<Table>(m_source, line);
        const auto kind = reportKindOf(table->columns());
        const bool isWanted = kind && !isForeignTitle(m_title);
        if (!isWanted && table->columns().size() < 3) {
            return false;
        }
        m_rows.reset();
        m_table = std::move(table);
        if (isWanted) {
            m_rows.emplace(m_source, m_reports, *kind, m_table->columns(), m_title);
            if (!line.ended) {
                m_source.warnCutOff(line);
            }
        }
        m_title = {};
        return true;
    }

    TextSource& m_source;
    stats::Reports& m_reports;
    std::string_view m_title;
    std::unique_ptr<Table> m_table;
    std::optional<NsysTable> m_rows;
    std::optional<JsonText> m_json;
};

Profile assemble(const stats::Reports& reports) {
    auto profile = stats::assemble(reports, "nsys");
    const bool hasRangeKernels = std::ranges::any_of(
        profile.rangeTotals, [](const auto& range) { return range.kernelNs.has_value(); });
    if (profile.launches.empty() && hasRangeKernels) {
        profile.warnings.push_back(
            {"no_kernels", "nvtx_kern_sum lists a kernel once for each range around it, so only "
                           "the ranges' totals are shown. For the kernels, open the run's "
                           "cuda_gpu_kern_sum report, or the folder with both."});
    }
    return profile;
}

Result<void> readFile(const std::filesystem::path& file, const LoadOptions& options,
                      stats::Reports& reports, std::vector<Warning>& warnings) {
    const auto input = Input::open(file, options.stop);
    const auto bytes = input.and_then([](const auto& opened) { return opened->whole(); });
    if (!bytes) {
        return tl::unexpected(bytes.error());
    }
    TextSource source(*bytes, options, (*input)->truncated());
    auto read = source.readSettled([&, before = reports.size()] {
        reports.dropFrom(before);
        Reader(source, reports).read();
    });
    if (auto intact = (*input)->checkIntact(); !intact) {
        return intact;
    }
    for (auto warning : source.warnings()) {
        if (std::ranges::find(warnings, warning.id, &Warning::id) == warnings.end()) {
            warning.message += " This is in one of the run's files: open each alone to see which.";
            warnings.push_back(std::move(warning));
        }
    }
    return read;
}

} // namespace

bool recognises(std::string_view /*line*/, std::string_view folded) {
    return namesColumns(folded);
}

Profile read(TextSource& source) {
    stats::Reports reports;
    Reader(source, reports).read();
    return assemble(reports);
}

Result<Profile> readFiles(std::span<const std::filesystem::path> files,
                          const LoadOptions& options) {
    stats::Reports reports;
    reports.isOneRun = true;
    std::vector<Warning> warnings;
    for (std::size_t index = 0; index < files.size(); ++index) {
        auto ofFile = options;
        ofFile.progress = [&options, index, count = files.size()](double fraction) {
            if (options.progress) {
                options.progress((static_cast<double>(index) + fraction) /
                                 static_cast<double>(count));
            }
        };
        if (auto read = readFile(files[index], ofFile, reports, warnings); !read) {
            read.error().file = files[index].string();
            return tl::unexpected(read.error());
        }
    }
    auto profile = assemble(reports);
    profile.capture.format = "nsys-stats";
    profile.warnings.insert(profile.warnings.end(), warnings.begin(), warnings.end());
    return profile;
}

} // namespace rafter::nsys_stats
