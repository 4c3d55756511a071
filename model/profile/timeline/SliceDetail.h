#pragma once

#include "model/base/Missing.h"

#include <string>
#include <string_view>
#include <vector>

namespace rafter {

/// One argument of an operator, as far as the trace recorded it.
struct Argument {
    std::string type;                  ///< "c10::BFloat16", "Scalar", "TensorList"; may be empty.
    std::vector<std::int64_t> dims;    ///< Empty for a scalar and for a list of tensors.
    std::vector<std::int64_t> strides; ///< In elements.
    std::string value;                 ///< Of a scalar or a list of them: "True", "[1, 1]".

    double elements() const;
    /// Counts a dimension with a stride of zero once. Missing if the type is unknown.
    double bytes() const;
};

/// What the source says of a collective.
struct CollectiveCall {
    std::string kind; ///< As the source spells it: "allreduce".
    double inputBytes = missing;
    double outputBytes = missing;
    std::string group;
    std::optional<std::uint32_t> groupSize;
};

struct SliceDetail {
    std::vector<Argument> arguments;
    std::optional<CollectiveCall> collective;
};

/// The size of an element of one of PyTorch's types, in any of its spellings. Missing otherwise.
double elementBytes(std::string_view type);

} // namespace rafter
