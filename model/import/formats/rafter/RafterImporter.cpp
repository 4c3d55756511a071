#include "model/import/formats/rafter/RafterImporter.h"

#include "model/import/shared/Limits.h"
#include "model/profile/records/ProfileReader.h"

namespace rafter::rafter_file {

bool recognises(std::string_view head) {
    return head.starts_with(records::signature);
}

Result<Profile> read(Input& input, const LoadOptions& options) {
    records::ProfileReader reader;
    std::string chunk(1 << 18, '\0');
    while (!options.stop.stop_requested()) {
        const auto size = input.read(chunk);
        if (!size) {
            return tl::unexpected(size.error());
        }
        if (*size == 0) {
            return std::move(reader).finish();
        }
        if (auto fed = reader.feed({chunk.data(), *size}); !fed) {
            return tl::unexpected(fed.error());
        }
        if (reader.pendingRecordSize() > limits::recordSize.value) {
            return failLimit(limits::recordSize);
        }
        if (options.progress) {
            options.progress(input.fractionRead());
        }
    }
    return failCancelled();
}

} // namespace rafter::rafter_file
