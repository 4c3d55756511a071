#include "model/import/formats/torch/TorchTrace.h"
#include "tests/fuzz/FuzzReader.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rafter;
    return test::fuzzReader({torch_trace::recognises, torch_trace::read}, data, size);
}
