#include "model/import/shared/UnknownFormat.h"

#include <array>

namespace rafter {
namespace {

struct ForeignFormat {
    std::string_view signature;
    std::string_view name;
    std::string_view advice;
};

constexpr std::string_view unpackFirst = "Unpack it first: Rafter unpacks only gzip and zstd.";

constexpr std::array foreignFormats{
    ForeignFormat{"PK\x03\x04", "a zip archive or a spreadsheet",
                  "Unpack the archive, or save the sheet as CSV."},
    ForeignFormat{"\xd0\xcf\x11\xe0", "a spreadsheet", "Save the sheet as CSV."},
    ForeignFormat{"\xfd"
                  "7zXZ",
                  "xz-compressed", unpackFirst},
    ForeignFormat{"BZh", "bzip2-compressed", unpackFirst},
    ForeignFormat{"7z\xbc\xaf", "a 7z archive", unpackFirst},
    ForeignFormat{"\x04\x22\x4d\x18", "lz4-compressed", unpackFirst},
    ForeignFormat{"\x7f"
                  "ELF",
                  "a program, not a profile",
                  "Profile it with: rafter record -o run.rafter -- PROGRAM"},
    ForeignFormat{"version https://git-lfs", "a Git LFS pointer, not the profile itself",
                  "Fetch the profile with: git lfs pull"},
};

} // namespace

tl::unexpected<Error> failUnknownFormat(std::string_view head) {
    if (head.empty()) {
        return fail("the file is empty",
                    "Check that the profiler finished, and that its output went to this file.");
    }
    for (const auto& format : foreignFormats) {
        if (head.starts_with(format.signature)) {
            return fail("the file is " + std::string(format.name), std::string(format.advice));
        }
    }
    constexpr std::size_t tarSignatureOffset = 257;
    if (head.size() > tarSignatureOffset && head.substr(tarSignatureOffset).starts_with("ustar")) {
        return fail("the file is a tar archive", "Unpack it, and open the profile or its folder.");
    }
    return fail("the file is in no format that Rafter knows",
                "Rafter reads Nsight Compute reports, CSV and text, Nsight Systems reports, SQLite "
                "and stats, PyTorch traces, nvprof output, summary CSV and .rafter files.");
}

} // namespace rafter
