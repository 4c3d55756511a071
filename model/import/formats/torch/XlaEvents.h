#pragma once

#include "model/import/formats/torch/Event.h"
#include "model/import/shared/trace/TraceBuilder.h"

#include <map>

namespace rafter::torch_trace {

/// Files the events of JAX's and TensorFlow's traces. They have no categories: what an event is
/// follows from the names of its process and thread, which come first.
class XlaEvents {
public:
    explicit XlaEvents(TraceBuilder& trace) : m_trace(trace) {}

    void addNaming(const Event& event, EventPlace place, std::string_view kind);
    /// `name` is the event's, unescaped.
    void add(const Event& event, EventPlace place, std::string_view name);

    bool isXlaTrace() const { return m_isXlaTrace; }

private:
    void addGpuWork(const Event& event, EventPlace place, std::string_view name, std::uint32_t gpu);
    void addHostEvent(const Event& event, EventPlace place, std::string_view name);

    TraceBuilder& m_trace;
    bool m_isXlaTrace = false;
    std::map<std::string, std::uint32_t, std::less<>> m_gpuOfProcess;
    std::map<std::pair<std::string, std::string>, std::string> m_threadNames;
    NameTable m_hostThreads;
};

} // namespace rafter::torch_trace
