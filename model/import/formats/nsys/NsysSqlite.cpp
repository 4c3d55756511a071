#include "model/import/formats/nsys/NsysSqlite.h"

#include "model/base/Ascii.h"
#include "model/import/formats/nsys/SqliteEvents.h"
#include "model/import/shared/Limits.h"
#include "model/import/shared/bytes/TemporaryFolder.h"

namespace rafter::nsys_sqlite {
namespace {

/// From the header that https://sqlite.org/fileformat2.html describes.
struct Layout {
    std::uint64_t pageBytes = 0;
    std::uint64_t totalBytes = 0;
};

std::uint64_t bigEndian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (const char byte : bytes) {
        value = value << 8U | static_cast<unsigned char>(byte);
    }
    return value;
}

std::optional<Layout> layoutOf(std::string_view head) {
    constexpr std::size_t smallestPageBytes = 512;
    if (head.size() < smallestPageBytes) {
        return std::nullopt;
    }
    const auto stated = bigEndian(head.substr(16, 2));
    const auto pageBytes = stated == 1 ? 65536 : stated;
    if (pageBytes < smallestPageBytes) {
        return std::nullopt;
    }
    return Layout{pageBytes, pageBytes * bigEndian(head.substr(28, 4))};
}

tl::unexpected<Error> failDamaged() {
    return fail("the SQLite database is cut off or damaged at its start",
                "Copy it again, or export it again with: nsys export -t sqlite REPORT.nsys-rep");
}

Result<Profile> readDatabase(Database& database, std::string_view head, bool cutOff,
                             const LoadOptions& options) {
    if (database.hasTable("StringTable") && !database.hasTable("StringIds")) {
        return fail("this is nvprof's own database, which Rafter does not read",
                    "Convert it with: nvprof -i FILE --print-gpu-trace --csv --log-file trace.csv");
    }
    if (database.hasTable("StringIds") || database.hasTable("CUPTI_ACTIVITY_KIND_KERNEL")) {
        return readEvents(database, cutOff, options);
    }
    if (text::holds(head, "rocpd_")) {
        return fail("this is rocprof's database, which Rafter does not read",
                    "Open the *_kernel_trace.csv of: rocpd convert -i FILE --output-format csv");
    }
    if (cutOff || database.damaged()) {
        return failDamaged();
    }
    return fail("this SQLite database is not an export from Nsight Systems",
                "Make one with: nsys export -t sqlite REPORT.nsys-rep");
}

/// SQLite needs a file, and one of whole pages: it would read the rest of a cut page as zeros.
Result<std::unique_ptr<Database>> openCopy(Input& input, const Layout& layout,
                                           std::uint64_t& sizeBytes, const std::stop_token& stop) {
    if (layout.totalBytes > limits::unpackedSize.value && !input.isPlainFile()) {
        return failLimit(limits::unpackedSize);
    }
    // The copy's name is gone on return, and its bytes when the database is closed.
    return TemporaryFolder::create().and_then([&](const auto& folder) {
        return folder->store(input, "export.sqlite").and_then([&](const auto& path) {
            std::error_code ignored;
            sizeBytes = std::filesystem::file_size(path, ignored);
            std::filesystem::resize_file(path, sizeBytes - sizeBytes % layout.pageBytes, ignored);
            return Database::open(path, stop);
        });
    });
}

} // namespace

bool recognises(std::string_view head) {
    return head.starts_with(std::string_view("SQLite format 3\0", 16));
}

Result<Profile> read(Input& input, const LoadOptions& options) {
    const auto layout = layoutOf(input.head());
    if (!layout) {
        return failDamaged();
    }
    std::error_code ignored;
    std::uint64_t sizeBytes = std::filesystem::file_size(input.path(), ignored);
    const auto database = input.isPlainFile() && sizeBytes % layout->pageBytes == 0
                              ? Database::open(input.path(), options.stop)
                              : openCopy(input, *layout, sizeBytes, options.stop);
    if (!database) {
        return tl::unexpected(database.error());
    }
    return readDatabase(**database, input.head(), sizeBytes < layout->totalBytes, options);
}

} // namespace rafter::nsys_sqlite
