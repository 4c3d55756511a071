#include "model/import/formats/nsys_stats/NsysStats.h"
#include "tests/fuzz/FuzzText.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return rafter::test::fuzzText<rafter::nsys_stats::recognises>(data, size);
}
