#include "model/profile/names/Category.h"

#include "model/profile/names/KernelName.h"
#include "model/profile/names/KernelRole.h"
#include "model/profile/names/NameWords.h"

#include <algorithm>
#include <array>

namespace rafter {
namespace {

using enum Category;

constexpr std::array<std::string_view, categoryCount> ids{
    "matmul",  "convolution", "attention", "softmax", "normalization", "reduction", "elementwise",
    "dropout", "optimizer",   "layout",    "copy",    "communication", "other"};

struct Clue {
    Category category;
    std::string_view terms;
};

// The first match wins: a convolution is often an "implicit gemm", and attention holds both a
// matmul and a softmax.
constexpr std::array clues{
    Clue{Communication, "nccl rccl nvshmem allreduce all_reduce allgather all_gather alltoall "
                        "reduce_scatter reducescatter cross_device_reduce"},
    Clue{Layout, "nchwtonhwc nhwctonchw nhwcaddpadding tensortransform converttensor"},
    Clue{Attention,
         "attention fmha flash_fwd flash_bwd flashattn flashinfer =flash =attn =sdpa =mha"},
    Clue{Convolution, "=conv conv1d conv2d conv3d convol fprop dgrad wgrad implicit_gemm winograd "
                      "scudnn cudnn_relu 2col col2im col2vol vol2im"},
    Clue{Matmul, "gemm gemv matmul matrixmul matrix_mul mat_mul mul_mat nvjet cutlass xmma cijk "
                 "splitkreduce marlin =mm =bmm =addmm"},
    Clue{Softmax, "softmax soft_max"},
    Clue{Normalization, "layernorm layer_norm batchnorm batch_norm groupnorm group_norm rmsnorm "
                        "rms_norm instancenorm instance_norm bn_fw bn_bw gammabeta rowwisemoments"},
    Clue{Dropout, "dropout masked_scale"},
    Clue{Copy, "copy memcpy catarray"},
    Clue{Reduction, "lpnorm"},
    Clue{Optimizer, "adam optimizer adagrad rmsprop multi_tensor_apply =sgd =lamb"},
    Clue{Layout, "transpose permute"},
    Clue{Elementwise, "elementwise pointwise"},
    Clue{Reduction, "reduc argmax argmin pooling _pool =sum =mean =scan"},
    Clue{Elementwise, "relu gelu silu sigmoid axpy =fill =add =mul =bias =tanh"},
};

// Inductor names a kernel for all operators that left a trace in it. Only a template kernel
// multiplies matrices; in the others "convolution" or "addmm" is just the bias being added.
constexpr std::array fusedClues{
    Clue{Softmax, "softmax"},
    Clue{Normalization, "_norm"},
    Clue{Dropout, "dropout"},
    Clue{Optimizer, "triton_for adam"},
    Clue{Reduction, "triton_red triton_per"},
};

std::optional<Category> firstMatch(const NameWords& words, std::span<const Clue> candidates) {
    const auto found = std::ranges::find_if(
        candidates, [&](const Clue& clue) { return words.hasAny(clue.terms); });
    return found == candidates.end() ? std::nullopt : std::optional(found->category);
}

bool onlyCopies(std::string_view fusedName) {
    const auto normal = normaliseKernelName(fusedName);
    return normal.ends_with("fused__to_copy") || normal.ends_with("fused_clone") ||
           normal.ends_with("fused_cat") || normal.ends_with("fused_copy");
}

} // namespace

std::string_view categoryId(Category category) {
    return ids[static_cast<std::size_t>(category)];
}

std::optional<Category> categoryFromId(std::string_view id) {
    const auto* found = std::ranges::find(ids, id);
    return found == ids.end() ? std::nullopt
                              : std::optional(static_cast<Category>(found - ids.begin()));
}

Category categorise(std::string_view kernelName) {
    if (const auto category = categoryOfAnonymous(kernelName)) {
        return *category;
    }
    const NameWords words(kernelName);
    if (kernelName.starts_with("triton_tem")) {
        return firstMatch(words, std::span(clues).first(5)).value_or(Matmul);
    }
    if (isGeneratedName(kernelName) &&
        words.hasAny("triton_poi triton_red triton_per triton_for")) {
        return firstMatch(words, fusedClues).value_or(onlyCopies(kernelName) ? Copy : Elementwise);
    }
    return firstMatch(words, clues).value_or(Other);
}

bool isLibraryKernel(std::string_view kernelName) {
    constexpr std::array<std::string_view, 9> namespaces{
        "at::",  "at_cuda_detail::", "cudnn::",  "cublas",  "cutlass::",
        "cub::", "thrust::",         "cusparse", "native::"};
    if (categoryOfAnonymous(kernelName)) {
        return kernelName.ends_with("_lib");
    }
    const auto head = kernelName.substr(0, kernelName.find_first_of("<("));
    return isGeneratedName(kernelName) ||
           std::ranges::any_of(namespaces,
                               [head](auto name) {
                                   return head.starts_with(name) ||
                                          head.find(' ' + std::string(name)) !=
                                              std::string_view::npos;
                               }) ||
           NameWords(kernelName)
               .hasAny(
                   "cudnn cublas cutlass xmma nvjet cijk nccl ampere_ volta_ turing_ maxwell_ "
                   "implicit_convolve dgrad_engine wgrad_alg nchwtonhwc nhwctonchw nhwcaddpadding "
                   "softmax_warp_ vectorized_elementwise_kernel flash_fwd flash_bwd");
}

} // namespace rafter
