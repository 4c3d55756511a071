#include "model/import/formats/nsys/NsysSqlite.h"
#include "tests/fuzz/FuzzReader.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rafter;
    return test::fuzzReader({nsys_sqlite::recognises, nsys_sqlite::read}, data, size);
}
