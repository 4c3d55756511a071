#include "tests/support/MadeTrace.h"

#include "model/import/Load.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter::test {

MadeTrace& MadeTrace::event(const std::string& category, const std::string& name, double start,
                            double duration, const std::string& arguments, int thread) {
    m_events += fmt::format(
        "{{'ph':'X','cat':'{}','name':'{}','pid':9,'tid':{},'ts':{},'dur':{},'args':{{{}}}}},\n",
        category, name, thread, 1000 + start, duration, arguments);
    return *this;
}

MadeTrace& MadeTrace::kernel(const std::string& name, double called, double start, double duration,
                             const std::string& arguments, int thread, int stream) {
    const auto correlation = fmt::format("'correlation':{}", ++m_correlation);
    event("cuda_runtime", "cudaLaunchKernel", called, 2, correlation, thread);
    return event("kernel", name, start, duration, arguments + correlation + ",'device':0", stream);
}

MadeTrace& MadeTrace::copy(const std::string& name, double called, double start, double duration,
                           double bytes, int stream) {
    const auto correlation = fmt::format("'correlation':{}", ++m_correlation);
    event("cuda_runtime", "cudaMemcpyAsync", called, 2, correlation);
    return event("gpu_memcpy", name, start, duration,
                 fmt::format("{},'device':0,'bytes':{}", correlation, bytes), stream);
}

std::string MadeTrace::text() const {
    auto json = "{" + m_header +
                "'deviceProperties':[{'id':0,'name':'NVIDIA H100 80GB "
                "HBM3','numSms':132,'computeMajor':9,'computeMinor':0}],'traceEvents':[" +
                m_events + "{'ph':'M'}]}";
    std::ranges::replace(json, '\'', '"');
    return json;
}

RunPtr MadeTrace::run() const {
    return std::make_shared<const Run>(loadProfileFromBytes(text()).value(), "made");
}

} // namespace rafter::test
