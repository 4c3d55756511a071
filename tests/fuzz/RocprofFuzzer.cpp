#include "model/import/formats/rocprof/RocprofTrace.h"
#include "tests/fuzz/FuzzText.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return rafter::test::fuzzText<rafter::rocprof::recognises>(data, size);
}
