#include "model/import/formats/nvprof/Nvprof.h"
#include "tests/fuzz/FuzzText.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return rafter::test::fuzzText<rafter::nvprof::recognises>(data, size);
}
