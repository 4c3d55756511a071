#include "model/import/shared/bytes/FileStream.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace rafter {
namespace {

tl::unexpected<Error> failUnreadable(int code) {
    switch (code) {
    case ENOENT:
    case ENOTDIR:
        return fail("there is no such file", "Check the path.");
    case EACCES:
    case EPERM:
        return fail("you have no permission to read the file",
                    "A profiler run with sudo leaves its files to root: change their owner with "
                    "chown, or their mode with chmod.");
    case EISDIR:
        return fail("this is a folder, not a file", "Name a profile in it.");
    default:
        return fail("the file cannot be read (" + std::generic_category().message(code) + ")",
                    "Copy it to a local disk and try again.");
    }
}

} // namespace

Result<std::unique_ptr<FileStream>> FileStream::open(const std::filesystem::path& path,
                                                     std::stop_token stop) {
    // Without O_NONBLOCK, opening a named pipe would wait for its writer and could not be stopped.
    const int descriptor = path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                       : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return failUnreadable(errno);
    }
    auto stream = std::make_unique<FileStream>(descriptor, std::move(stop));
    struct stat status{};
    if (fstat(descriptor, &status) != 0) {
        return failUnreadable(errno);
    }
    if (S_ISDIR(status.st_mode)) {
        return failUnreadable(EISDIR);
    }
    if (S_ISREG(status.st_mode) && lseek(descriptor, 0, SEEK_CUR) == 0) {
        stream->m_size = static_cast<std::uint64_t>(status.st_size);
    }
    return stream;
}

FileStream::~FileStream() {
    close(m_descriptor);
}

Result<std::size_t> FileStream::read(std::span<char> buffer) {
    constexpr int stopCheckMs = 50;
    const auto wanted =
        m_size > 0 ? std::min<std::uint64_t>(buffer.size(), m_size - m_position) : buffer.size();
    while (!m_stop.stop_requested()) {
        pollfd readable{m_descriptor, POLLIN, 0};
        if (m_size == 0 && poll(&readable, 1, stopCheckMs) <= 0) {
            continue;
        }
        const auto count = ::read(m_descriptor, buffer.data(), wanted);
        if (count >= 0) {
            m_position += static_cast<std::uint64_t>(count);
            return static_cast<std::size_t>(count);
        }
        if (errno != EINTR && errno != EAGAIN) {
            return failUnreadable(errno);
        }
    }
    return failCancelled();
}

bool FileStream::shrank() const {
    struct stat status{};
    return fstat(m_descriptor, &status) == 0 && static_cast<std::uint64_t>(status.st_size) < m_size;
}

std::unique_ptr<MappedFile> FileStream::map() const {
    return m_size > 0 ? MappedFile::map(m_descriptor, m_size) : nullptr;
}

} // namespace rafter
