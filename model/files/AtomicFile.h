#pragma once

#include "model/base/Result.h"

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace rafter {

/// A file being written under a temporary name beside its target. It is removed unless it is
/// published. A device, a pipe or an open descriptor such as /dev/stdout is written in place.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    /// After a failure it takes no more bytes. It may go on after publish(), as a recording does.
    void append(std::string_view bytes);
    /// Waits until the bytes are on the disk.
    void synchronise();
    /// Puts it in the target's place, unless something has failed.
    void publish();

    bool isPublished() const { return m_isPublished; }
    const std::optional<Error>& error() const { return m_error; }

private:
    void noteFailure(int code);

    std::filesystem::path m_path;
    std::filesystem::path m_target;
    std::filesystem::path m_temporary; ///< Empty when writing in place.
    int m_descriptor = -1;
    bool m_isPublished = false;
    std::optional<Error> m_error;
};

/// Replaces `path` with `content`, or leaves it as it was.
Result<void> writeAtomically(const std::filesystem::path& path, std::string_view content);

struct FileContent {
    std::filesystem::path path;
    std::string_view content;
};

/// For files that belong together: none is replaced until all are written.
Result<void> writeAtomically(const std::vector<FileContent>& files);

} // namespace rafter
