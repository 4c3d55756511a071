#include "gpu/recorder/injection/Hooks.h"

#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#include <bit>
#include <set>

// NVTX lets a tool fill in its function tables. Doing so here, and not through CUPTI, also catches
// the ranges that open before CUDA starts.
namespace rafter::recorder {
namespace {

std::string textOf(const char* text) {
    return text == nullptr ? "" : text;
}

std::string textOf(const wchar_t* text) {
    std::string utf8;
    for (const auto character : std::wstring_view(text == nullptr ? L"" : text)) {
        const auto code = std::bit_cast<std::uint32_t>(character);
        const unsigned tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        constexpr std::array<std::uint32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
        utf8 += static_cast<char>(leads[tail] | code >> 6 * tail);
        for (auto left = tail; left-- > 0;) {
            utf8 += static_cast<char>(0x80 | (code >> 6 * left & 0x3F));
        }
    }
    return utf8;
}

std::string textOf(const nvtxEventAttributes_t* event) {
    switch (event == nullptr ? NVTX_MESSAGE_UNKNOWN : event->messageType) {
    case NVTX_MESSAGE_TYPE_ASCII:
        return textOf(event->message.ascii);
    case NVTX_MESSAGE_TYPE_UNICODE:
        return textOf(event->message.unicode);
    case NVTX_MESSAGE_TYPE_REGISTERED:
        return textOf(reinterpret_cast<const char*>(event->message.registered));
    default:
        return "unnamed";
    }
}

/// The handle of a domain or of a registered string is its text, kept for good.
template <typename Handle>
Handle handleFor(std::string text) {
    static auto& texts = *new std::set<std::string>;
    const std::scoped_lock lock(openRanges().mutex());
    return reinterpret_cast<Handle>(
        const_cast<char*>(texts.insert(std::move(text)).first->c_str()));
}

/// Opens a range through RangeTracker::push() or start().
OpenRange openWith(auto how, const std::string& domain, const std::string& name) {
    if (auto* session = activeSession()) {
        return session->openRange(
            name, [&](std::int64_t nowNs) { return (openRanges().*how)(domain, name, nowNs); });
    }
    // CUPTI's clock, once it starts, is the time of day too.
    const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
    return (openRanges().*how)(domain, name, now.count());
}

void closed(const std::optional<OpenRange>& range) {
    if (auto* session = activeSession(); session != nullptr && range) {
        session->rangeClosed(*range);
    }
}

/// Empty for the default domain.
std::string nameOf(nvtxDomainHandle_t domain) {
    return textOf(reinterpret_cast<const char*>(domain));
}

template <typename Text>
int pushIn(nvtxDomainHandle_t domain, Text text) {
    openWith(&RangeTracker::push, nameOf(domain), textOf(text));
    return openRanges().depth() - 1;
}

int popIn(nvtxDomainHandle_t domain) {
    const auto range = openRanges().pop(nameOf(domain));
    closed(range);
    return range ? openRanges().depth() : -1;
}

template <typename Text>
nvtxRangeId_t startIn(nvtxDomainHandle_t domain, Text text) {
    return openWith(&RangeTracker::start, nameOf(domain), textOf(text)).id;
}

void endIn(nvtxDomainHandle_t, nvtxRangeId_t id) {
    closed(openRanges().end(id));
}

template <typename Text>
int push(Text text) {
    return pushIn(nullptr, text);
}

template <typename Text>
nvtxRangeId_t start(Text text) {
    return startIn(nullptr, text);
}

template <typename Text>
nvtxDomainHandle_t createDomain(Text name) {
    return handleFor<nvtxDomainHandle_t>(textOf(name));
}

template <typename Text>
nvtxStringHandle_t registerString(nvtxDomainHandle_t, Text text) {
    return handleFor<nvtxStringHandle_t>(textOf(text));
}

class FunctionTable {
public:
    FunctionTable(const NvtxExportTableCallbacks& callbacks, NvtxCallbackModule module) {
        callbacks.GetModuleFunctionTable(module, &m_table, &m_size);
    }

    void set(unsigned id, auto* function) const {
        if (m_table != nullptr && id < m_size && m_table[id] != nullptr) {
            *m_table[id] = reinterpret_cast<NvtxFunctionPointer>(function);
        }
    }

private:
    NvtxFunctionTable m_table = nullptr;
    unsigned m_size = 0;
};

void install(const NvtxExportTableCallbacks& callbacks) {
    using Event = const nvtxEventAttributes_t*;
    const FunctionTable core(callbacks, NVTX_CB_MODULE_CORE);
    core.set(NVTX_CBID_CORE_RangePushA, &push<const char*>);
    core.set(NVTX_CBID_CORE_RangePushW, &push<const wchar_t*>);
    core.set(NVTX_CBID_CORE_RangePushEx, &push<Event>);
    core.set(NVTX_CBID_CORE_RangePop, +[] { return popIn(nullptr); });
    core.set(NVTX_CBID_CORE_RangeStartA, &start<const char*>);
    core.set(NVTX_CBID_CORE_RangeStartW, &start<const wchar_t*>);
    core.set(NVTX_CBID_CORE_RangeStartEx, &start<Event>);
    core.set(NVTX_CBID_CORE_RangeEnd, +[](nvtxRangeId_t id) { endIn(nullptr, id); });

    const FunctionTable domains(callbacks, NVTX_CB_MODULE_CORE2);
    domains.set(NVTX_CBID_CORE2_DomainRangePushEx, &pushIn<Event>);
    domains.set(NVTX_CBID_CORE2_DomainRangePop, &popIn);
    domains.set(NVTX_CBID_CORE2_DomainRangeStartEx, &startIn<Event>);
    domains.set(NVTX_CBID_CORE2_DomainRangeEnd, &endIn);
    domains.set(NVTX_CBID_CORE2_DomainCreateA, &createDomain<const char*>);
    domains.set(NVTX_CBID_CORE2_DomainCreateW, &createDomain<const wchar_t*>);
    domains.set(NVTX_CBID_CORE2_DomainRegisterStringA, &registerString<const char*>);
    domains.set(NVTX_CBID_CORE2_DomainRegisterStringW, &registerString<const wchar_t*>);
}

// What an extension of NVTX hands to a tool. The headers of CUDA 12.6 do not have these yet.
struct ExtensionSegment {
    std::size_t id;
    std::size_t slotCount;
    std::intptr_t* slots;
};

struct Extension {
    std::uint16_t nvtxVersion;
    std::uint16_t structSize;
    std::uint16_t id;
    std::uint16_t compatibilityId;
    std::size_t segmentCount;
    ExtensionSegment* segments;
};

constexpr std::uint16_t payloadExtension = 2;

/// NCCL pushes its ranges in the usual way and pops them through this extension. A range that is
/// opened through it has its name inside the payload, which is not decoded.
void installPayloadCalls(const ExtensionSegment& segment) {
    const auto set = [&](std::size_t slot, auto* function) {
        if (slot < segment.slotCount) {
            segment.slots[slot] = reinterpret_cast<std::intptr_t>(function);
        }
    };
    using Domain = nvtxDomainHandle_t;
    set(3, +[](Domain domain, const void*, std::size_t) { return pushIn(domain, "unnamed"); });
    set(4, +[](Domain domain, const void*, std::size_t) { return popIn(domain); });
    set(5, +[](Domain domain, const void*, std::size_t) { return startIn(domain, "unnamed"); });
    set(6, +[](Domain domain, nvtxRangeId_t id, const void*, std::size_t) { endIn(domain, id); });
    set(7, +[](Domain) { return std::uint8_t{1}; }); // Whether a domain is enabled.
}

} // namespace
} // namespace rafter::recorder

/// Each copy of NVTX in the program calls this once, because NVTX_INJECTION64_PATH names this
/// library.
extern "C" [[gnu::visibility("default")]] int
InitializeInjectionNvtx2(NvtxGetExportTableFunc_t exportTable) {
    const auto* callbacks =
        static_cast<const NvtxExportTableCallbacks*>(exportTable(NVTX_ETID_CALLBACKS));
    if (callbacks == nullptr) {
        return 0;
    }
    rafter::recorder::install(*callbacks);
    return 1;
}

/// Likewise for each extension of NVTX.
extern "C" [[gnu::visibility("default")]] int InitializeInjectionNvtxExtension(void* description) {
    using namespace rafter::recorder;
    const auto* extension = static_cast<const Extension*>(description);
    if (extension->id == payloadExtension && extension->segmentCount > 0) {
        installPayloadCalls(extension->segments[0]);
    }
    return 1;
}
