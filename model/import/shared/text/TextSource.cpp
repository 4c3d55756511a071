#include "model/import/shared/text/TextSource.h"

#include "model/import/shared/text/Encoding.h"
#include "model/import/shared/text/Spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter::text {

TextSource::TextSource(std::string_view bytes, const LoadOptions& options, bool cutOff,
                       std::function<void(std::size_t)> passed)
    : m_passed(std::move(passed)), m_text(decode(withoutZeroFill(bytes), m_storage, m_passed)),
      m_options(options), m_numbers(options.decimalMark),
      m_cutOff(cutOff || withoutZeroFill(bytes).size() < bytes.size()) {
    if (m_cutOff) {
        m_text = m_text.substr(0, m_text.rfind('\n') + 1);
    }
}

std::optional<Line> TextSource::next() {
    while (!m_error && m_offset < m_text.size()) {
        const auto ahead = m_text.substr(m_offset, limits::lineLength.value + 1);
        const auto end = ahead.find('\n');
        Line line{ahead.substr(0, end), ++m_lineNumber, end != std::string_view::npos};
        if (!within(limits::lineLength, line.text.size()) ||
            (m_inPreamble && !(within(limits::preambleLines, m_lineNumber) &&
                               within(limits::preambleSize, m_offset)))) {
            break;
        }
        m_offset += line.text.size() + 1;
        reportProgress();
        if (line.text.ends_with('\r')) {
            line.text.remove_suffix(1);
        }
        if (!trimmed(line.text).empty()) {
            return line;
        }
    }
    return std::nullopt;
}

std::optional<Line> TextSource::findHeader(const std::function<bool(std::string_view)>& isHeader) {
    restart();
    m_inPreamble = true;
    auto line = next();
    while (line && !isHeader(line->text)) {
        line = next();
    }
    m_inPreamble = false;
    return line;
}

std::optional<Line> TextSource::peek() {
    const auto offset = m_offset;
    const auto lineNumber = m_lineNumber;
    const auto line = next();
    m_offset = offset;
    m_lineNumber = lineNumber;
    return line;
}

void TextSource::seek(const char* position, std::size_t lineNumber) {
    m_offset = position - m_text.data();
    m_lineNumber = lineNumber - 1;
    reportProgress();
}

void TextSource::reportProgress() {
    constexpr std::size_t intervalBytes = 1 << 18;
    if (m_passed) {
        m_passed(m_offset);
    }
    if (m_options.stop.stop_requested()) {
        fail(failCancelled());
    } else if (m_options.progress && m_offset > m_reportedOffset + intervalBytes) {
        m_reportedOffset = std::min(m_offset, m_text.size());
        m_options.progress(static_cast<double>(m_reportedOffset) /
                           static_cast<double>(m_text.size()));
    }
}

void TextSource::rewind() {
    m_offset = 0;
    m_lineNumber = 0;
    m_warnings.clear();
    if (m_cutOff) {
        warn("truncated", "The file is cut off. Only what came before the cut is shown.");
    }
}

void TextSource::restart() {
    m_numbers = NumberReader(m_options.decimalMark);
    rewind();
}

Result<void> TextSource::readSettled(const std::function<void()>& read) {
    restart();
    read();
    if (!m_error && m_numbers.settle()) {
        rewind();
        read();
    }
    if (m_error) {
        return tl::unexpected(*m_error);
    }
    if (!m_numbers.doubt().empty()) {
        warn("ambiguous_numbers", m_numbers.doubt());
    }
    return {};
}

void TextSource::fail(const tl::unexpected<Error>& error) {
    if (!m_error) {
        m_error = error.value();
    }
}

bool TextSource::within(const Limit& limit, std::size_t size) {
    if (size > limit.value) {
        fail(failLimit(limit, fmt::format("line {}", m_lineNumber)));
    }
    return size <= limit.value;
}

bool TextSource::countRepeat(std::string_view id) {
    const auto same = std::ranges::find(m_warnings, id, &Warning::id);
    if (same != m_warnings.end()) {
        ++same->count;
    }
    return same != m_warnings.end();
}

void TextSource::warn(std::string_view id, std::string message) {
    if (!countRepeat(id)) {
        m_warnings.push_back({std::string(id), std::move(message)});
    }
}

void TextSource::warnCutOff(const Line& line) {
    warn("truncated", fmt::format("The file is cut off in line {}. Only what came before it is "
                                  "shown.",
                                  line.number));
}

void TextSource::warnOpenTable() {
    if (!isCutOff()) {
        warn("truncated", "The file ends in the middle of a table, so it seems to be cut off.");
    }
}

void TextSource::warnSkipped(const Line& line, std::string_view why) {
    if (!countRepeat("skipped_rows")) {
        warn("skipped_rows", fmt::format("Line {} was left out, because {}.", line.number, why));
    }
}

void TextSource::warnUnreadable(const Line& line, std::string_view cell, std::string_view what) {
    if (!countRepeat("unreadable_values")) {
        warn("unreadable_values",
             // Warnings go into exports, and stray program output in a cell may be private.
             fmt::format("Line {} has {} for {}, which cannot be read. It counts as missing.",
                         line.number,
                         cell.size() <= 24 && cell.find_first_of("/\\@: ") == std::string_view::npos
                             ? cited(cell)
                             : "other text",
                         cited(what)));
    }
}

void TextSource::warnOfRuns(std::size_t runs) {
    if (runs > 1) {
        m_warnings.push_back(severalRuns(runs));
    }
}

Warning severalRuns(std::size_t runs) {
    return {"several_runs",
            fmt::format("The file holds {} runs, and they are added up. To see one, "
                        "put it in a file of its own.",
                        runs)};
}

bool TextSource::isCutOff() const {
    return std::ranges::find(m_warnings, "truncated", &Warning::id) != m_warnings.end();
}

} // namespace rafter::text
