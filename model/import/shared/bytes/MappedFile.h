#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

namespace rafter {

/// A read-only mapping that survives its file: pages that are lost when the file shrinks read as
/// zeros, where a plain mapping would end the process with SIGBUS.
class MappedFile {
public:
    /// Null if the file cannot be mapped, in which case it can still be read.
    static std::unique_ptr<MappedFile> map(int descriptor, std::size_t size);

    MappedFile(std::string_view bytes, std::size_t guard) : m_bytes(bytes), m_guard(guard) {}
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    std::string_view bytes() const { return m_bytes; }

    /// Whether zeros have stood in for any page.
    bool lostPages() const;

    /// Lets the pages before `offset` leave this process's memory. They stay readable. A lower
    /// offset than before starts another pass.
    void releaseBefore(std::size_t offset);

private:
    std::string_view m_bytes;
    std::size_t m_guard;
    std::size_t m_released = 0;
};

} // namespace rafter
