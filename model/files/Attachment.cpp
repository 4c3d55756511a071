#include "model/files/Attachment.h"

#include <cerrno>
#include <cstdio>
#include <memory>

namespace rafter {

Result<std::string> readAttachment(const std::filesystem::path& path) {
    constexpr std::size_t largestBytes = 1'000'000;
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                               std::fclose);
    std::string content(largestBytes + 1, '\0');
    content.resize(file ? std::fread(content.data(), 1, content.size(), file.get()) : 0);
    if (!file || std::ferror(file.get()) != 0) {
        return fail("cannot read it: " + std::generic_category().message(errno), {}, path.string());
    }
    if (content.size() > largestBytes) {
        return fail("it is larger than the 1 MB that a report takes in", {}, path.string());
    }
    return content;
}

} // namespace rafter
