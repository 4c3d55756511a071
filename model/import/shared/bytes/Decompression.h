#pragma once

#include "model/import/shared/bytes/ByteStream.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string_view>

namespace rafter {

/// Whether `head` starts a gzip or zstd stream.
bool isCompressed(std::string_view head);

/// The unpacked size of the first frame, where its header states it.
std::optional<std::uint64_t> statedUnpackedSize(std::string_view head);

/// Unpacks `head` followed by `rest`. Reads every member or frame, and ignores any trailer.
std::unique_ptr<ByteStream> decompress(std::string_view head, std::unique_ptr<ByteStream> rest,
                                       std::stop_token stop);

} // namespace rafter
