#pragma once

#include "model/import/Load.h"
#include "model/import/shared/bytes/Input.h"

namespace rafter::test {

struct FuzzedReader {
    bool (*recognises)(std::string_view head);
    Result<Profile> (*read)(Input& input, const LoadOptions& options);
};

/// The body of a fuzz target: reads the bytes with `importer`, and aborts if the profile breaks a
/// promise or the error has no cause. Bytes that the importer does not recognise are not kept.
int fuzzReader(const FuzzedReader& importer, const std::uint8_t* data, std::size_t size);

} // namespace rafter::test
