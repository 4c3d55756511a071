#pragma once

#include "gpu/recorder/link/Descriptor.h"
#include "model/base/Result.h"

#include <filesystem>
#include <memory>
#include <optional>

namespace rafter::recorder {

/// A recording as it grows. It starts under a temporary name, so that a run which records nothing
/// leaves an earlier file as it was.
class OutputFile {
public:
    static Result<std::unique_ptr<OutputFile>> create(const std::filesystem::path& path);

    OutputFile(std::filesystem::path path, std::filesystem::path temporary, Descriptor file)
        : m_path(std::move(path)), m_temporary(std::move(temporary)), m_file(std::move(file)) {}
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// After a failure it takes no more bytes, so the file ends as one that was cut off.
    void append(std::string_view bytes);

    /// Gives the file its name, unless a write has failed.
    void publish();
    bool isPublished() const { return m_temporary.empty(); }

    const std::optional<Error>& error() const { return m_error; }

private:
    std::filesystem::path m_path;
    std::filesystem::path m_temporary;
    Descriptor m_file;
    std::optional<Error> m_error;
};

} // namespace rafter::recorder
