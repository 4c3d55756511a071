#include "tests/fuzz/FuzzReader.h"

#include "model/import/shared/bytes/Decompression.h"
#include "tests/support/ProfileFaults.h"

#include <cstdio>
#include <cstdlib>

namespace rafter::test {

int fuzzReader(const FuzzedReader& importer, const std::uint8_t* data, std::size_t size) {
    constexpr int discardInput = -1;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (isCompressed(bytes)) {
        return discardInput;
    }
    const auto input = Input::fromBytes(bytes).value();
    if (input->head().empty() || !importer.recognises(input->head())) {
        return discardInput;
    }
    const auto profile = importer.read(*input, {});
    const auto fault = profile ? firstFault(*profile)
                               : (profile.error().cause.empty() ? "an error has no cause" : "");
    if (!fault.empty()) {
        std::fprintf(stderr, "%s\n", fault.c_str());
        std::abort();
    }
    return 0;
}

} // namespace rafter::test
