// rafter-record for a machine whose GPU is the fake one. Its parts lie beside it.

#include "gpu/recorder/cli/RecorderMain.h"
#include "tests/gpu/recorder/FakeChip.h"

#include <iostream>

int main(int argc, char** argv) {
    using namespace rafter;
    const auto machine = test::fakeMachine(recorder::ownProgram().parent_path());
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    return static_cast<int>(recorder::run(arguments, machine, std::cout, std::cerr));
}
