#include "model/import/formats/ncu_text/NcuText.h"
#include "tests/fuzz/FuzzText.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return rafter::test::fuzzText<rafter::ncu_text::recognises>(data, size);
}
