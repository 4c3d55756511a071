#pragma once

#include "model/profile/metrics/Precision.h"
#include "model/profile/timeline/SliceDetail.h"

#include <span>

namespace rafter {

/// The least work that one call of an operator must do, from the shapes of its arguments.
struct ModelledWork {
    enum class Kind { Product, Convolution, Attention, Elementwise };

    Kind kind = Kind::Elementwise;
    double flops = 0;
    double bytes = 0; ///< Each input read once, and the output written once.
    Precision precision = Precision::Fp32;
};

/// Empty for an operator with no model, and for arguments that do not fit it.
std::optional<ModelledWork> modelWork(std::string_view op, std::span<const Argument> arguments);

/// "[8944,1024] [1024,2816] BFloat16"
std::string describeShapes(std::span<const Argument> arguments);

} // namespace rafter
