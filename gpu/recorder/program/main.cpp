#include "gpu/recorder/cli/RecorderMain.h"

#include <iostream>

namespace {

/// lib/rafter beside the program's own bin, or the program's folder if the parts were copied there.
std::filesystem::path partsFolder() {
    std::error_code ignored;
    const auto folder = rafter::recorder::ownProgram().parent_path();
    return exists(folder / rafter::recorder::injectedLibraryName, ignored)
               ? folder
               : folder.parent_path() / "lib/rafter";
}

} // namespace

int main(int argc, char** argv) {
    using namespace rafter::recorder;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    return static_cast<int>(run(arguments, thisMachine(partsFolder()), std::cout, std::cerr));
}
