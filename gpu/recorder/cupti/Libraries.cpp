#include "gpu/recorder/cupti/Libraries.h"

#include <cupti_version.h>
#include <dlfcn.h>
#include <link.h>

#include <vector>

namespace rafter::recorder {
namespace {

namespace fs = std::filesystem;

void* openLibrary(const fs::path& path) {
    return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
}

void* symbolIn(void* library, const char* name) {
    return library == nullptr ? nullptr : dlsym(library, name);
}

void* driver() {
    static void* const library = openLibrary("libcuda.so.1");
    return library;
}

/// The path of the CUPTI that is in the process; empty if there is none.
std::string loadedCupti() {
    std::string path;
    dl_iterate_phdr(
        [](dl_phdr_info* library, std::size_t, void* found) {
            // Python wheels may add a hash to the name.
            const auto name = fs::path(library->dlpi_name).filename().string();
            if (!name.starts_with("libcupti.so") && !name.starts_with("libcupti-")) {
                return 0;
            }
            *static_cast<std::string*>(found) = library->dlpi_name;
            return 1;
        },
        &path);
    return path;
}

/// The empty path stands for the dynamic linker's own search.
std::vector<fs::path> cuptiFolders() {
    std::vector<fs::path> folders{{}};
    for (const char* root : std::initializer_list<const char*>{
             std::getenv("CUDA_HOME"), std::getenv("CUDA_PATH"), std::getenv("CONDA_PREFIX"),
             "/usr/local/cuda", "/opt/cuda"}) {
        for (const char* folder : {"lib64", "lib", "extras/CUPTI/lib64"}) {
            if (root != nullptr && *root != '\0') {
                folders.push_back(fs::path(root) / folder);
            }
        }
    }
    return folders;
}

void* findCupti() {
    // Two copies in one process would fight over the driver.
    if (const auto path = loadedCupti(); !path.empty()) {
        return openLibrary(path);
    }
    if (const char* path = std::getenv("RAFTER_CUPTI"); path != nullptr && *path != '\0') {
        return openLibrary(path);
    }
    const bool oldDriver = driverVersion() > 0 && driverVersion() < 13000;
    const auto folders = cuptiFolders();
    for (const char* name : {oldDriver ? "libcupti.so.12" : "libcupti.so.13",
                             oldDriver ? "libcupti.so.13" : "libcupti.so.12", "libcupti.so"}) {
        for (const auto& folder : folders) {
            if (void* library = openLibrary(folder / name)) {
                return library;
            }
        }
    }
    return nullptr;
}

void* cupti() {
    static void* const library = findCupti();
    return library;
}

std::string nameOf(CUresult result) {
    const char* name = nullptr;
    RAFTER_CUDA(cuGetErrorName).raw(result, &name);
    if (name == nullptr && result == CUDA_ERROR_STUB_LIBRARY) {
        return "CUDA_ERROR_STUB_LIBRARY";
    }
    return name == nullptr ? "error " + std::to_string(result) : name;
}

} // namespace

DriverFacts probeDriver() {
    DriverFacts facts{.loaded = driver() != nullptr, .underWsl = runsUnderWsl()};
    if (!facts.loaded) {
        return facts;
    }
    if (const auto result = RAFTER_CUDA(cuInit).raw(0); result != CUDA_SUCCESS) {
        facts.initError = nameOf(result);
    }
    RAFTER_CUDA(cuDeviceGetCount).raw(&facts.gpuCount);
    return facts;
}

int driverVersion() {
    int version = 0;
    RAFTER_CUDA(cuDriverGetVersion).raw(&version);
    return version;
}

Result<std::uint32_t> loadCupti() {
    // With no driver, CUPTI 13.2 overflows the stack in any call, even the one for its version.
    // This function came with it.
    if (driverVersion() == 0 && cuptiSymbol("cuptiActivityGetStructSize") != nullptr) {
        return fail("this CUPTI cannot list counters without an NVIDIA driver",
                    "Set RAFTER_CUPTI to the path of a libcupti of CUDA 12.6 to 13.1.");
    }
    std::uint32_t version = 0;
    const bool found = RAFTER_CUPTI(cuptiGetVersion).raw(&version) == CUPTI_SUCCESS;
    RAFTER_TRY(checkCupti(found ? std::optional(version) : std::nullopt, driverVersion()));
    return version;
}

void* driverSymbol(const char* name) {
    return symbolIn(driver(), name);
}

void* cuptiSymbol(const char* name) {
    return symbolIn(cupti(), name);
}

void* checkpointSymbol(const char* name) {
    static void* const library = [] {
        constexpr const char* file = "libcheckpoint.so";
        std::error_code ignored;
        void* found = openLibrary(fs::canonical(loadedCupti(), ignored).replace_filename(file));
        return found != nullptr ? found
                                : openLibrary(fs::path(loadedCupti()).replace_filename(file));
    }();
    return symbolIn(library, name);
}

Result<void> checked(const char* function, CUresult result) {
    if (result == CUDA_SUCCESS) {
        return {};
    }
    return fail(std::string(function) + " failed with " + nameOf(result));
}

Result<void> checked(const char* function, CUptiResult result) {
    if (result == CUPTI_SUCCESS) {
        return {};
    }
    const char* name = nullptr;
    RAFTER_CUPTI(cuptiGetResultString).raw(result, &name);
    return tl::unexpected(explainCuptiError(function, name == nullptr ? "an unknown error" : name));
}

} // namespace rafter::recorder
