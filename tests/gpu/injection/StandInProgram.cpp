// stand-in-program main|thread: loads the injected library as the driver does, and exits from that
// thread while the library plans a rotation.
#include "tests/gpu/injection/StandInCupti.h"

#include <dlfcn.h>

#include <cstdlib>
#include <string_view>
#include <thread>

int main(int, char** argv) {
    void* const library = dlopen(std::getenv("CUDA_INJECTION64_PATH"), RTLD_NOW);
    reinterpret_cast<int (*)()>(dlsym(library, "InitializeInjection"))();
    rafter::test::launchKernel();
    rafter::test::launchKernel();
    rafter::test::awaitPlanning();
    if (std::string_view(argv[1]) == "thread") {
        std::thread([] { std::exit(0); }).join();
    }
    // Of all that exit() runs, this comes first, but for the main thread's own objects.
    return std::atexit(rafter::test::tearDown);
}
