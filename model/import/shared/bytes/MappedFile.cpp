#include "model/import/shared/bytes/MappedFile.h"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <mutex>

namespace rafter {
namespace {

/// A mapping as the signal handler sees it. The handler may use only lock-free atomics.
struct Guard {
    std::atomic<bool> taken;
    std::atomic<std::uintptr_t> begin;
    std::atomic<std::uintptr_t> end;
    std::atomic<bool> lostPages;
};

std::array<Guard, 64> guards;
struct sigaction previousAction;
std::uintptr_t pageBytes = 0;

void onBusError(int /*signal*/, siginfo_t* info, void* /*context*/) {
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    for (auto& guard : guards) {
        const auto end = guard.end.load();
        if (info->si_code <= 0 || address < guard.begin || address >= end) {
            continue;
        }
        const auto intoPage = address % pageBytes;
        guard.lostPages = true;
        if (mmap(static_cast<char*>(info->si_addr) - intoPage, end - address + intoPage, PROT_READ,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) {
            return;
        }
    }
    sigaction(SIGBUS, &previousAction, nullptr);
    raise(SIGBUS);
}

/// Runs for every mapping, because a library may have put its own handler in place since the last.
void installHandler() {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    struct sigaction action{};
    sigaction(SIGBUS, nullptr, &action);
    if (action.sa_sigaction == onBusError) {
        return;
    }
    pageBytes = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
    action = {};
    action.sa_sigaction = onBusError;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &action, &previousAction);
}

} // namespace

std::unique_ptr<MappedFile> MappedFile::map(int descriptor, std::size_t size) {
    installHandler();
    void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (address == MAP_FAILED) {
        return nullptr;
    }
    for (std::size_t index = 0; index < guards.size(); ++index) {
        auto& guard = guards[index];
        if (!guard.taken.exchange(true)) {
            guard.lostPages = false;
            guard.begin = reinterpret_cast<std::uintptr_t>(address);
            guard.end = guard.begin + size;
            return std::make_unique<MappedFile>(
                std::string_view(static_cast<const char*>(address), size), index);
        }
    }
    munmap(address, size);
    return nullptr;
}

MappedFile::~MappedFile() {
    guards[m_guard].end = 0;
    guards[m_guard].taken = false;
    munmap(const_cast<char*>(m_bytes.data()), m_bytes.size());
}

bool MappedFile::lostPages() const {
    return guards[m_guard].lostPages;
}

void MappedFile::releaseBefore(std::size_t offset) {
    constexpr std::size_t stepBytes = 16 << 20;
    const auto end = offset - offset % stepBytes;
    if (end > m_released) {
        madvise(const_cast<char*>(m_bytes.data()) + m_released, end - m_released, MADV_DONTNEED);
    }
    m_released = end;
}

} // namespace rafter
