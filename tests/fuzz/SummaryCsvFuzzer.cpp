#include "model/import/formats/summary_csv/SummaryCsvReader.h"
#include "tests/fuzz/FuzzText.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return rafter::test::fuzzText<rafter::summary_csv::recognises>(data, size);
}
