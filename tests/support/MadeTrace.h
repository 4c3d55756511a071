#pragma once

#include "model/analysis/Run.h"

namespace rafter::test {

/// Writes a PyTorch trace. Times are in µs, and JSON is written with apostrophes.
class MadeTrace {
public:
    /// `header` is more members of the trace, each with its comma.
    explicit MadeTrace(std::string header = {}) : m_header(std::move(header)) {}

    MadeTrace& event(const std::string& category, const std::string& name, double start,
                     double duration, const std::string& arguments = {}, int thread = 1);
    MadeTrace& range(const std::string& name, double start, double duration, int thread = 1) {
        return event("user_annotation", name, start, duration, {}, thread);
    }
    /// A call of 2 µs at `called`, and its kernel.
    MadeTrace& kernel(const std::string& name, double called, double start, double duration,
                      const std::string& arguments = {}, int thread = 1, int stream = 7);
    MadeTrace& copy(const std::string& name, double called, double start, double duration,
                    double bytes, int stream = 7);

    std::string text() const;
    RunPtr run() const;

private:
    std::string m_header;
    std::string m_events;
    int m_correlation = 0;
};

} // namespace rafter::test
