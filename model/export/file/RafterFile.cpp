#include "model/export/file/RafterFile.h"

#include "model/profile/records/ProfileWriter.h"

#include <zstd.h>

#include <memory>

namespace rafter {

Result<std::string> toRafterFile(const Profile& profile, bool withSource) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                       ZSTD_freeCCtx);
    if (!context) {
        return fail("there is not enough memory to compress the profile");
    }
    constexpr int level = 9;
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);

    std::string file;
    std::string chunk(ZSTD_CStreamOutSize(), '\0');
    std::size_t status = 0;
    const auto compress = [&](std::string_view bytes, ZSTD_EndDirective directive) {
        ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
        for (bool more = true; more && ZSTD_isError(status) == 0;) {
            ZSTD_outBuffer output{chunk.data(), chunk.size(), 0};
            status = ZSTD_compressStream2(context.get(), &output, &input, directive);
            file.append(chunk, 0, output.pos);
            more = directive == ZSTD_e_end ? status != 0 : input.pos < input.size;
        }
    };
    records::ProfileWriter([&](std::string_view bytes) {
        compress(bytes, ZSTD_e_continue);
    }).profile(profile, withSource);
    compress({}, ZSTD_e_end);
    if (ZSTD_isError(status) != 0) {
        return fail(std::string("the profile cannot be compressed: ") + ZSTD_getErrorName(status));
    }
    return file;
}

} // namespace rafter
