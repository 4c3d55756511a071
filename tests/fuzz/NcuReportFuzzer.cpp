#include "model/import/formats/ncu/NcuReport.h"
#include "tests/fuzz/FuzzReader.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rafter;
    return test::fuzzReader({ncu_report::recognises, ncu_report::read}, data, size);
}
