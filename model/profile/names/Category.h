#pragma once

#include <optional>
#include <string_view>

namespace rafter {

enum class Category {
    Matmul,
    Convolution,
    Attention,
    Softmax,
    Normalization,
    Reduction,
    Elementwise,
    Dropout,
    Optimizer,
    Layout,
    Copy,
    Communication,
    Routing,
    Quantization,
    Rotary,
    Indexing,
    Other,
};

inline constexpr int categoryCount = static_cast<int>(Category::Other) + 1;

/// The name in JSON and on the command line: "matmul".
std::string_view categoryId(Category category);
std::optional<Category> categoryFromId(std::string_view id);

/// What a kernel does, judged by the words in its demangled name.
Category categorise(std::string_view kernelName);

/// What the kernels of a framework's operator do, for those whose own name says nothing.
Category categoriseOperator(std::string_view operatorName);

/// Whether the name is that of a kernel from cuBLAS, cuDNN, PyTorch or a like library, whose code
/// the caller cannot change.
bool isLibraryKernel(std::string_view kernelName);

} // namespace rafter
