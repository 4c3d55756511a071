#pragma once

#include "model/import/shared/bytes/Input.h"

namespace rafter {

/// A private folder for readers that need a real file. Removed with all that it holds.
class TemporaryFolder {
public:
    static Result<std::unique_ptr<TemporaryFolder>> create();

    explicit TemporaryFolder(std::filesystem::path path) : m_path(std::move(path)) {}
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return m_path; }

    /// Writes the bytes of `input` to a file in the folder, up to the limit on unpacked size.
    Result<std::filesystem::path> store(Input& input, std::string_view name) const;

private:
    std::filesystem::path m_path;
};

} // namespace rafter
