#include "model/profile/code/LineTable.h"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rafter;
    const auto table =
        readLineTable({reinterpret_cast<const char*>(data), size}).value_or(LineTable());
    for (const auto& sequence : table.sequences) {
        for (std::size_t row = 0; row < sequence.rows.size(); ++row) {
            const auto& frame = sequence.rows[row].frame;
            if ((frame.file != none && frame.file >= table.files.size()) ||
                (frame.caller != none && frame.caller >= row)) {
                std::abort();
            }
        }
    }
    return 0;
}
