#include "model/import/formats/torch/XlaEvents.h"

#include "model/base/Ascii.h"
#include "model/import/formats/torch/Members.h"
#include "model/import/shared/trace/TransferName.h"

namespace rafter::torch_trace {
namespace {

/// What follows `key` in a text such as "regs:26 grid:8192,1,1", up to the next space.
std::string_view valueAfter(std::string_view details, std::string_view key) {
    const auto at = details.find(key);
    const auto rest = at == std::string_view::npos ? "" : details.substr(at + key.size());
    return rest.substr(0, rest.find_first_of(" \\()"));
}

LaunchConfig configIn(std::string_view details) {
    const auto dimensions = [&](std::string_view key) {
        return json::toDimensions('[' + std::string(valueAfter(details, key)) + ']');
    };
    LaunchConfig config{dimensions("grid:"), dimensions("block:"),
                        json::toInteger32(valueAfter(details, "regs:")),
                        json::toInteger32(valueAfter(details, "static_shared:"))};
    if (config.sharedBytes) {
        *config.sharedBytes +=
            json::toInteger32(valueAfter(details, "dynamic_shared:")).value_or(0);
    }
    return config;
}

} // namespace

void XlaEvents::addNaming(const Event& event, EventPlace place, std::string_view kind) {
    const auto name = Members(event.arguments).text("name");
    if (kind == "thread_name") {
        m_threadNames[{std::string(place.process), std::string(place.thread)}] = name;
    } else if (const auto gpu = json::toInteger32(valueAfter(name, "/device:GPU:"));
               kind == "process_name") {
        m_isXlaTrace |= gpu || text::holds(name, "/host:CPU");
        if (gpu) {
            m_gpuOfProcess[std::string(place.process)] = *gpu;
        }
    }
}

void XlaEvents::add(const Event& event, EventPlace place, std::string_view name) {
    if (const auto gpu = m_gpuOfProcess.find(place.process); gpu != m_gpuOfProcess.end()) {
        addGpuWork(event, place, name, gpu->second);
    } else if (m_isXlaTrace) {
        addHostEvent(event, place, name);
    }
}

void XlaEvents::addGpuWork(const Event& event, EventPlace place, std::string_view name,
                           std::uint32_t gpu) {
    // Other lines of a GPU, such as "TensorFlow Ops", repeat the work of its streams.
    const auto& line = m_threadNames[{std::string(place.process), std::string(place.thread)}];
    if (!line.starts_with("Stream")) {
        return;
    }
    const Members members(event.arguments);
    const TracedWork work{.time = event.time,
                          .device = m_trace.builder().device(gpu),
                          .stream = json::toInteger32(valueAfter(line, "#")).value_or(none),
                          .correlation = json::toInteger(members.text("correlation_id"))};
    if (name.starts_with("Memcpy") || name.starts_with("Memset")) {
        const auto details = members.text("memcpy_details", "memset_details");
        const auto bytes = json::toInteger(
            valueAfter(details, text::holds(details, "size:") ? "size:" : "num_bytes:"));
        m_trace.addTransfer(transferKindOf(name), bytes ? static_cast<double>(*bytes) : missing,
                            isPageableCopy(details), work);
    } else {
        m_trace.addLaunch(m_trace.builder().kernel(name.empty() ? "unnamed kernel" : name),
                          configIn(members.text("kernel_details")), work);
    }
}

void XlaEvents::addHostEvent(const Event& event, EventPlace place, std::string_view name) {
    const Members members(event.arguments);
    auto& host = m_trace.host();
    const auto correlation = json::toInteger(members.text("correlation_id"));
    auto label = none;
    if (const auto step = members.text("step_num"); !step.empty()) {
        label = host.label(SliceKind::Step, std::string(name) + ' ' + std::string(step));
    } else if (correlation) {
        // A call is named after its kernel or its copy, unless it launches a graph.
        label =
            host.label(SliceKind::Call, name.starts_with("cuGraph") ? name.substr(0, name.find(' '))
                                        : name.starts_with("Mem")   ? "cuMemcpyAsync"
                                                                    : "cuLaunchKernel");
    } else {
        name.remove_prefix(name.starts_with('$') ? name.substr(0, name.find(':')).rfind('/') + 1
                                                 : 0);
        label = host.label(SliceKind::LibraryFrame, name);
    }
    constexpr std::uint64_t ownThreads = 1ULL << 32U;
    host.add({host.thread(0, ownThreads + m_hostThreads.intern(place.thread)), label, event.time,
              keyOf(correlation)});
}

} // namespace rafter::torch_trace
