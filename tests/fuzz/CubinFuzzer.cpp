#include "model/profile/code/Blame.h"
#include "model/profile/code/Cubin.h"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rafter;
    const auto cubin = Cubin::read({reinterpret_cast<const char*>(data), size});
    if (!cubin) {
        return 0;
    }
    // The functions of the seeds in tests/data/cubins.
    CodeProfile profile;
    for (const auto* symbol : {"first", "second", "_Z5twicef"}) {
        if (const auto first = cubin->append(symbol, profile);
            first && *first >= profile.instructions.size()) {
            std::abort();
        }
    }
    for (auto& instruction : profile.instructions) {
        instruction.samples.fill(1);
    }
    assignBlame(profile);
    double lost = 0;
    for (const auto& instruction : profile.instructions) {
        lost += totalSamples(instruction.samples) - totalSamples(instruction.caused);
    }
    if (!profile.isConsistent() || std::abs(lost) > 0.5) {
        std::abort();
    }
    return 0;
}
