#include "model/import/shared/bytes/TemporaryFolder.h"

#include "model/import/shared/Limits.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>

namespace rafter {
namespace {

tl::unexpected<Error> failTemporary(int code) {
    return fail("a temporary copy cannot be written (" + std::generic_category().message(code) +
                    ")",
                "Make room in the temporary folder, or set TMPDIR to another one.");
}

} // namespace

Result<std::unique_ptr<TemporaryFolder>> TemporaryFolder::create() {
    std::error_code error;
    auto pattern = (std::filesystem::temp_directory_path(error) / "rafter-XXXXXX").string();
    if (error || mkdtemp(pattern.data()) == nullptr) {
        return failTemporary(error ? error.value() : errno);
    }
    return std::make_unique<TemporaryFolder>(pattern);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

Result<std::filesystem::path> TemporaryFolder::store(Input& input, std::string_view name) const {
    constexpr std::size_t chunkBytes = 256 << 10;
    auto path = m_path / name;
    std::ofstream file(path, std::ios::binary);
    std::uint64_t size = 0;
    while (file) {
        const auto chunk = input.take(chunkBytes);
        if (!chunk) {
            return tl::unexpected(chunk.error());
        }
        if (size += chunk->size(); size > limits::unpackedSize.value && !input.isPlainFile()) {
            return failLimit(limits::unpackedSize);
        }
        if (chunk->empty()) {
            break;
        }
        // Zeros are left as a hole, so that a file of nothing else cannot fill the disk.
        if (chunk->find_first_not_of('\0') == std::string_view::npos) {
            file.seekp(static_cast<std::streamoff>(size - 1)).put('\0');
        } else {
            file << *chunk;
        }
    }
    if (!file.flush()) {
        return failTemporary(errno);
    }
    return path;
}

} // namespace rafter
