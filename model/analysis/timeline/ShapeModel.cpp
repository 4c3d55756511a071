#include "model/analysis/timeline/ShapeModel.h"

#include "model/base/Ascii.h"

#include <fmt/format.h>

#include <charconv>

namespace rafter {
namespace {

using Arguments = std::span<const Argument>;
using Kind = ModelledWork::Kind;

/// Missing where there is no such argument or axis, so that no result comes of it.
double sizeOf(Arguments arguments, std::size_t index, std::ptrdiff_t axis) {
    const auto rank = index < arguments.size() ? std::ssize(arguments[index].dims) : 0;
    axis += axis < 0 ? rank : 0;
    return axis >= 0 && axis < rank ? static_cast<double>(arguments[index].dims[axis]) : missing;
}

/// The values of "[1, 1]" or "[True, False]". A list of one stands for every axis.
double valueOf(Arguments arguments, std::size_t index, std::size_t axis = 0) {
    std::string_view rest =
        index < arguments.size() ? std::string_view(arguments[index].value) : "";
    for (; axis > 0 && text::holds(rest, ","); --axis) {
        rest.remove_prefix(rest.find(',') + 1);
    }
    rest.remove_prefix(std::min(rest.find_first_not_of("[ "), rest.size()));
    double value = rest.starts_with("True") ? 1 : rest.starts_with("False") ? 0 : missing;
    std::from_chars(rest.data(), rest.data() + rest.size(), value);
    return value;
}

Precision tensorPrecision(const Argument& argument) {
    const double bytes = elementBytes(argument.type);
    return bytes == 8                             ? Precision::TensorFp64
           : bytes == 4                           ? Precision::Fp32
           : bytes == 2                           ? Precision::TensorFp16
           : text::holds(argument.type, "Float8") ? Precision::TensorFp8
                                                  : Precision::TensorInt8;
}

/// `first` is the index of the left matrix; a bias may stand before it.
ModelledWork product(Arguments arguments, std::size_t first) {
    const double inner = sizeOf(arguments, first, -1);
    const double outputs = arguments[first].elements() / inner * sizeOf(arguments, first + 1, -1);
    const double outputBytes = std::max(2.0, elementBytes(arguments[first].type));
    return {Kind::Product,
            inner == sizeOf(arguments, first + 1, -2)
                ? outputs * (2 * inner + static_cast<double>(first))
                : missing,
            arguments[first].bytes() + arguments[first + 1].bytes() + outputs * outputBytes +
                (first > 0 ? arguments[0].bytes() : 0),
            tensorPrecision(arguments[first])};
}

/// Input, weight, bias, stride, padding, dilation, transposed, output padding, groups.
ModelledWork convolution(Arguments arguments) {
    const auto& input = arguments[0];
    const auto& weight = arguments[1];
    const bool isTransposed = valueOf(arguments, 6) == 1;
    double positions = sizeOf(arguments, 0, 0);
    for (std::size_t axis = 0; axis + 2 < input.dims.size(); ++axis) {
        const double side = sizeOf(arguments, 0, static_cast<std::ptrdiff_t>(axis) + 2);
        const double reach = valueOf(arguments, 5, axis) *
                             (sizeOf(arguments, 1, static_cast<std::ptrdiff_t>(axis) + 2) - 1);
        const double stride = valueOf(arguments, 3, axis);
        const double padding = 2 * valueOf(arguments, 4, axis);
        positions *= isTransposed
                         ? (side - 1) * stride - padding + reach + valueOf(arguments, 7, axis) + 1
                         : std::floor((side + padding - reach - 1) / stride) + 1;
    }
    const double channels =
        isTransposed ? sizeOf(arguments, 1, 1) * valueOf(arguments, 8) : sizeOf(arguments, 1, 0);
    return {Kind::Convolution,
            2 * weight.elements() *
                (isTransposed ? input.elements() / sizeOf(arguments, 0, 1) : positions),
            input.bytes() + weight.bytes() + positions * channels * elementBytes(input.type),
            tensorPrecision(input)};
}

/// The gradient comes first, and a mask last says which gradients are wanted.
ModelledWork convolutionBackward(Arguments arguments) {
    auto work = convolution(arguments.subspan(1));
    const double passes = valueOf(arguments, 10, 0) + valueOf(arguments, 10, 1);
    work.flops *= passes;
    work.bytes *= passes;
    return work;
}

struct AttentionForm {
    std::string_view op;
    std::size_t causalArgument;
    std::ptrdiff_t lengthAxis = 2;
};

constexpr std::array attentionForms{
    AttentionForm{"_scaled_dot_product_flash_attention", 4},
    AttentionForm{"_scaled_dot_product_efficient_attention", 6},
    AttentionForm{"_scaled_dot_product_cudnn_attention", 6},
    AttentionForm{"_flash_attention_forward", 8, 1},
    AttentionForm{"_scaled_dot_product_flash_attention_backward", 11},
    AttentionForm{"_scaled_dot_product_efficient_attention_backward", 11},
    AttentionForm{"_scaled_dot_product_cudnn_attention_backward", 14},
};

ModelledWork attention(Arguments arguments, const AttentionForm& form) {
    const bool isBackward = form.op.ends_with("backward");
    const auto tensors = arguments.subspan(isBackward ? 1 : 0);
    const double keys = sizeOf(tensors, 1, form.lengthAxis);
    const double valueSize = sizeOf(tensors, 2, 3);
    const double queries = tensors[0].elements() / sizeOf(tensors, 0, 3);
    const bool isHalved =
        valueOf(arguments, form.causalArgument) == 1 && keys == sizeOf(tensors, 0, form.lengthAxis);
    return {Kind::Attention,
            queries * keys * (sizeOf(tensors, 0, 3) + valueSize) * (isHalved ? 1 : 2) *
                (isBackward ? 2.5 : 1),
            (tensors[0].bytes() + tensors[1].bytes() + tensors[2].bytes() +
             queries * valueSize * elementBytes(tensors[0].type)) *
                (isBackward ? 2 : 1),
            tensorPrecision(tensors[0])};
}

bool isElementwise(std::string_view op) {
    op.remove_suffix(op.ends_with('_') ? 1 : 0);
    op.remove_suffix(op.ends_with("_backward") ? 9 : 0);
    return text::isOneOf(op,
                         {"add",        "sub",   "rsub",        "mul",     "div",     "neg",
                          "abs",        "pow",   "sqrt",        "rsqrt",   "exp",     "log",
                          "sin",        "cos",   "tanh",        "sigmoid", "relu",    "threshold",
                          "leaky_relu", "gelu",  "silu",        "elu",     "clamp",   "clamp_min",
                          "clamp_max",  "where", "masked_fill", "addcmul", "addcdiv", "lerp",
                          "reciprocal", "erf",   "maximum",     "minimum", "copy",    "fill"});
}

ModelledWork elementwise(std::string_view op, Arguments arguments) {
    const bool onlyWritesFirst = op == "copy_" || op == "fill_";
    std::vector<double> sizes; // From the last axis, as broadcasting aligns them.
    double bytes = 0;
    double widest = 0;
    for (const auto& argument : arguments) {
        if (argument.dims.empty()) {
            continue;
        }
        sizes.resize(std::max(sizes.size(), argument.dims.size()), 1);
        for (std::size_t axis = 0; axis < argument.dims.size(); ++axis) {
            sizes[axis] = std::max(
                sizes[axis],
                static_cast<double>(argument.dims.rbegin()[static_cast<std::ptrdiff_t>(axis)]));
        }
        bytes += onlyWritesFirst && &argument == arguments.data() ? 0 : argument.bytes();
        widest = std::fmax(widest, elementBytes(argument.type));
    }
    double outputs = 1;
    for (const double size : sizes) {
        outputs *= size;
    }
    return {Kind::Elementwise, outputs,
            bytes + outputs * (op.ends_with('_') ? elementBytes(arguments[0].type) : widest),
            Precision::Fp32};
}

} // namespace

std::optional<ModelledWork> modelWork(std::string_view op, Arguments arguments) {
    if (!op.starts_with("aten::") || arguments.empty()) {
        return std::nullopt;
    }
    op.remove_prefix(op.find("::") + 2);
    const auto* form = std::ranges::find(attentionForms, op, &AttentionForm::op);
    ModelledWork work;
    if (text::isOneOf(op, {"mm", "bmm", "_scaled_mm", "_int_mm"}) && arguments.size() >= 2) {
        work = product(arguments, 0);
    } else if (text::isOneOf(op, {"addmm", "baddbmm", "_addmm_activation"}) &&
               arguments.size() >= 3) {
        work = product(arguments, 1);
    } else if (op == "convolution" && arguments.size() >= 9) {
        work = convolution(arguments);
    } else if (op == "convolution_backward" && arguments.size() >= 11) {
        work = convolutionBackward(arguments);
    } else if (form != attentionForms.end() && arguments.size() >= 4) {
        work = attention(arguments, *form);
    } else if (isElementwise(op)) {
        work = elementwise(op, arguments);
    }
    return known(work.flops) > 0 && known(work.bytes) > 0 ? std::optional(work) : std::nullopt;
}

std::string describeShapes(Arguments arguments) {
    constexpr int mostTensors = 4;
    std::string shapes;
    std::string_view type;
    int tensors = 0;
    for (const auto& argument : arguments) {
        if (!argument.dims.empty() && tensors++ < mostTensors) {
            shapes += fmt::format("[{}] ", fmt::join(argument.dims, ","));
            type = type.empty() ? argument.type : type;
        }
    }
    return shapes + std::string(type.substr(type.rfind(':') + 1));
}

} // namespace rafter
