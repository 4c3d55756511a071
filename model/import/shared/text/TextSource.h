#pragma once

#include "model/import/shared/Limits.h"
#include "model/import/shared/text/NumberReader.h"
#include "model/profile/ProfileBuilder.h"

#include <filesystem>

namespace rafter::text {

struct Line {
    std::string_view text; ///< Without its line end.
    std::size_t number = 0;
    bool ended = true; ///< False for a last line that has no line end, and so may be cut off.
};

Warning severalRuns(std::size_t runs);

/// One text file being read: its lines and numbers, and what has gone wrong so far.
///
/// After an error or a cancellation there are no more lines, so a reader need not check each step.
class TextSource {
public:
    /// `bytes` and `options` must outlive the source. `cutOff` says that the end is known to be
    /// lost. `passed` is told from time to time how far into the text a pass has come.
    TextSource(std::string_view bytes, const LoadOptions& options, bool cutOff = false,
               std::function<void(std::size_t)> passed = {});
    TextSource(const TextSource&) = delete;
    TextSource& operator=(const TextSource&) = delete;

    /// Where the file lies; empty for standard input and buffers.
    std::filesystem::path path;

    std::string_view text() const { return m_text; }
    const LoadOptions& options() const { return m_options; }
    NumberReader& numbers() { return m_numbers; }

    /// The next line that is not blank.
    std::optional<Line> next();
    std::optional<Line> peek();
    /// Restarts, and goes to the first header. Fails if too much comes before it.
    std::optional<Line> findHeader(const std::function<bool(std::string_view)>& isHeader);
    /// Goes on from `position`, in text(), on line `lineNumber`.
    void seek(const char* position, std::size_t lineNumber);
    /// Forgets all that was read, for another format to try.
    void restart();

    /// Runs `read` over the text, and once more if its numbers turn out to be of another locale.
    /// `read` starts from nothing each time.
    Result<void> readSettled(const std::function<void()>& read);

    void fail(const tl::unexpected<Error>& error);
    const std::optional<Error>& error() const { return m_error; }
    /// Fails if `size` is past the limit.
    bool within(const Limit& limit, std::size_t size);

    /// A repeated id keeps its first message and raises the count.
    void warn(std::string_view id, std::string message);
    void warnCutOff(const Line& line);
    void warnOpenTable();
    void warnSkipped(const Line& line, std::string_view why);
    void warnUnreadable(const Line& line, std::string_view cell, std::string_view what);
    /// Warns if there are several.
    void warnOfRuns(std::size_t runs);
    const std::vector<Warning>& warnings() const { return m_warnings; }
    bool isCutOff() const;

private:
    void rewind();
    void reportProgress();
    bool countRepeat(std::string_view id);

    std::function<void(std::size_t)> m_passed;
    std::string m_storage;
    std::string_view m_text;
    const LoadOptions& m_options;
    NumberReader m_numbers;
    bool m_cutOff;
    bool m_inPreamble = false;
    std::size_t m_offset = 0;
    std::size_t m_lineNumber = 0;
    std::size_t m_reportedOffset = 0;
    std::optional<Error> m_error;
    std::vector<Warning> m_warnings;
};

} // namespace rafter::text
