#include "model/files/AtomicFile.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <deque>

namespace rafter {
namespace {

namespace fs = std::filesystem;

/// The number of the open descriptor that a path such as /dev/stdout leads to.
std::optional<int> descriptorBehind(fs::path path) {
    constexpr int mostLinks = 40;
    std::error_code error;
    for (int link = 0; link < mostLinks && fs::is_symlink(path, error); ++link) {
        if (fs::equivalent(path.parent_path(), "/proc/self/fd", error)) {
            return static_cast<int>(std::strtol(path.filename().c_str(), nullptr, 10));
        }
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return std::nullopt;
}

} // namespace

AtomicFile::AtomicFile(fs::path path) : m_path(std::move(path)) {
    std::error_code error;
    struct stat earlier{};
    const bool exists = ::stat(m_path.c_str(), &earlier) == 0;
    if (const auto descriptor = descriptorBehind(m_path)) {
        m_descriptor = ::fcntl(*descriptor, F_DUPFD_CLOEXEC, 0);
    } else if (exists && !S_ISREG(earlier.st_mode)) {
        m_descriptor = ::open(m_path.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
        // Write through a symbolic link instead of replacing the link.
        const auto resolved = fs::weakly_canonical(m_path, error);
        m_target = error ? m_path : resolved;
        static std::atomic<unsigned> serial = 0;
        m_temporary = m_target.parent_path() / (".rafter-" + std::to_string(::getpid()) + '-' +
                                                std::to_string(serial++) + ".partial");
        ::unlink(m_temporary.c_str());
        m_descriptor = ::open(m_temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (m_descriptor >= 0 && exists) {
            ::fchmod(m_descriptor, earlier.st_mode & 0777U);
        }
    }
    if (m_descriptor < 0) {
        noteFailure(errno);
    }
}

AtomicFile::~AtomicFile() {
    ::close(m_descriptor);
    if (!m_isPublished) {
        ::unlink(m_temporary.c_str());
    }
}

void AtomicFile::append(std::string_view bytes) {
    while (!bytes.empty() && !m_error) {
        if (const auto written = ::write(m_descriptor, bytes.data(), bytes.size()); written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            noteFailure(errno);
        }
    }
}

void AtomicFile::synchronise() {
    if (!m_error && !m_temporary.empty() && ::fdatasync(m_descriptor) != 0) {
        noteFailure(errno);
    }
}

void AtomicFile::publish() {
    if (m_isPublished || m_error) {
        return;
    }
    m_isPublished = m_temporary.empty() || ::rename(m_temporary.c_str(), m_target.c_str()) == 0;
    if (!m_isPublished) {
        noteFailure(errno);
    }
}

void AtomicFile::noteFailure(int code) {
    std::error_code ignored;
    const bool keepsEarlier = !m_isPublished && fs::is_regular_file(m_target, ignored);
    m_error = {"cannot write it: " + std::generic_category().message(code),
               keepsEarlier ? "The earlier file is unchanged." : "", m_path.string()};
}

Result<void> writeAtomically(const fs::path& path, std::string_view content) {
    return writeAtomically({{path, content}});
}

Result<void> writeAtomically(const std::vector<FileContent>& files) {
    std::deque<AtomicFile> pending;
    for (const auto& [path, content] : files) {
        auto& file = pending.emplace_back(path);
        file.append(content);
        file.synchronise();
        if (auto error = file.error()) {
            error->advice = files.size() > 1 ? "No earlier file was changed." : error->advice;
            return tl::unexpected(*error);
        }
    }
    for (auto& file : pending) {
        file.publish();
        if (file.error()) {
            return tl::unexpected(*file.error());
        }
    }
    return {};
}

} // namespace rafter
