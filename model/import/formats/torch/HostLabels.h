#pragma once

#include "model/profile/timeline/TimelineBuilder.h"

namespace rafter::torch_trace {

/// The label of a Python frame or a module, from "pkg/file.py(12): f" or "nn.Module: Linear_7".
std::uint32_t frameLabel(TimelineBuilder& host, std::string_view name);

/// Stores each distinct set of shapes, and each description of a collective, once.
class DetailTable {
public:
    /// `arguments` is an event's "args". Gives an index into Timeline::details, or `none`.
    std::uint32_t intern(std::string_view arguments, Timeline& timeline);

private:
    NameTable m_texts;
    std::string m_key;
};

} // namespace rafter::torch_trace
