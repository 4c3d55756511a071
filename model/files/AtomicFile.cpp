#include "model/files/AtomicFile.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

namespace rafter {
namespace fs = std::filesystem;
namespace {

tl::unexpected<Error> systemError(int code = errno) {
    return fail("cannot write it: " + std::generic_category().message(code));
}

/// Closes `file`. A device or a pipe cannot be synchronised.
Result<void> writeAll(int file, std::string_view content, bool synchronise) {
    if (file < 0) {
        return systemError();
    }
    Result<void> result;
    while (result && !content.empty()) {
        const auto written = ::write(file, content.data(), content.size());
        if (written < 0 && errno != EINTR) {
            result = systemError();
        }
        content.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
    if (result && synchronise && ::fdatasync(file) != 0) {
        result = systemError();
    }
    return ::close(file) == 0 || !result ? result : systemError();
}

/// A temporary file beside its target. It is removed unless it takes the target's place.
class Replacement {
public:
    Replacement() = default;
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() { ::unlink(m_temporary.c_str()); }

    Result<void> write(const FileContent& output) {
        std::error_code error;
        // Renaming over a device or a pipe, such as /dev/stdout, would destroy it.
        if (fs::is_other(output.path, error)) {
            return writeAll(::open(output.path.c_str(), O_WRONLY | O_CLOEXEC), output.content,
                            false);
        }
        if (fs::is_directory(output.path, error)) {
            return systemError(EISDIR);
        }
        // Write through a symbolic link instead of replacing the link.
        const auto resolved = fs::weakly_canonical(output.path, error);
        m_target = error ? output.path : resolved;
        static std::atomic<unsigned> serial = 0;
        m_temporary = m_target.parent_path() / (".rafter-" + std::to_string(::getpid()) + '-' +
                                                std::to_string(serial++) + ".partial");
        ::unlink(m_temporary.c_str());
        const int file = ::open(m_temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (struct stat earlier{}; file >= 0 && ::stat(m_target.c_str(), &earlier) == 0) {
            ::fchmod(file, earlier.st_mode & 0777U);
        }
        return writeAll(file, output.content, true);
    }

    Result<void> commit() {
        if (!m_temporary.empty() && ::rename(m_temporary.c_str(), m_target.c_str()) != 0) {
            return systemError();
        }
        m_temporary.clear();
        return {};
    }

private:
    fs::path m_target;
    fs::path m_temporary;
};

Result<void> naming(const fs::path& path, Result<void> result) {
    if (!result) {
        result.error().file = path.string();
        if (std::error_code ignored; fs::is_regular_file(path, ignored)) {
            result.error().advice = "The earlier file is unchanged.";
        }
    }
    return result;
}

} // namespace

Result<void> writeAtomically(const fs::path& path, std::string_view content) {
    return writeAtomically({{path, content}});
}

Result<void> writeAtomically(const std::vector<FileContent>& files) {
    std::vector<Replacement> replacements(files.size());
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (auto written = naming(files[index].path, replacements[index].write(files[index]));
            !written) {
            if (files.size() > 1) {
                written.error().advice = "No earlier file was changed.";
            }
            return written;
        }
    }
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (auto committed = naming(files[index].path, replacements[index].commit()); !committed) {
            return committed;
        }
    }
    return {};
}

Result<void> refuseToOverwrite(const fs::path& output, const std::vector<fs::path>& inputs) {
    for (const auto& input : inputs) {
        if (std::error_code ignored; fs::equivalent(output, input, ignored)) {
            return fail("it is also an input", "Choose another output name.", output.string());
        }
    }
    return {};
}

} // namespace rafter
