#pragma once

#include "model/import/shared/bytes/ByteStream.h"
#include "model/import/shared/bytes/MappedFile.h"

#include <cstdint>
#include <filesystem>
#include <stop_token>

namespace rafter {

/// A file, a pipe or standard input. A file is read up to the size that it had when it was opened.
class FileStream final : public ByteStream {
public:
    /// "-" is standard input.
    static Result<std::unique_ptr<FileStream>> open(const std::filesystem::path& path,
                                                    std::stop_token stop);

    FileStream(int descriptor, std::stop_token stop)
        : m_descriptor(descriptor), m_stop(std::move(stop)) {}
    FileStream(const FileStream&) = delete;
    FileStream& operator=(const FileStream&) = delete;
    ~FileStream() override;

    /// Waits for a pipe's writer, but no longer than until a stop is requested.
    Result<std::size_t> read(std::span<char> buffer) override;

    /// 0 for a pipe.
    std::uint64_t size() const { return m_size; }
    std::uint64_t position() const { return m_position; }

    /// Whether the file is now shorter than when it was opened.
    bool shrank() const;

    /// Null for a pipe, and for a file that cannot be mapped.
    std::unique_ptr<MappedFile> map() const;

private:
    int m_descriptor;
    std::stop_token m_stop;
    std::uint64_t m_size = 0;
    std::uint64_t m_position = 0;
};

} // namespace rafter
