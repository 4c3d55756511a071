#include "model/profile/names/Category.h"

#include "model/base/Ascii.h"
#include "model/profile/names/KernelName.h"
#include "model/profile/names/KernelRole.h"
#include "model/profile/names/NameWords.h"

#include <algorithm>
#include <array>

namespace rafter {
namespace {

using enum Category;

constexpr std::array<std::string_view, categoryCount> ids{
    "matmul",      "convolution",  "attention", "softmax",  "normalization", "reduction",
    "elementwise", "dropout",      "optimizer", "layout",   "copy",          "communication",
    "routing",     "quantization", "rotary",    "indexing", "other"};

struct Clue {
    Category category;
    std::string_view terms;
};

// The first match wins: a convolution is often an "implicit gemm", and attention holds both a
// matmul and a softmax.
constexpr std::array clues{
    // clang-format off
    Clue{Communication, "nccl rccl nvshmem allreduce all_reduce allgather all_gather alltoall "
                        "all_to_all all2all reduce_scatter reducescatter cross_device_reduce "
                        "userbuffers"},
    Clue{Layout, "nchwtonhwc nhwctonchw nhwcaddpadding tensortransform converttensor"},
    // What serves attention without being it.
    Clue{Copy, "reshape_and_cache concat_and_cache store_kv set_kv_buffer set_mla_kv appendpagedkv "
               "copy_blocks"},
    Clue{Rotary, "rotary =rope mrope"},
    Clue{Attention, "attention fmha flash_fwd flash_bwd flashattn =flash =attn =sdpa =mha =mla "
                    "batchprefill batchdecode singleprefill singledecode mergestate merge_state "
                    "grouped_kernel_stage fwd_kernel_stage reduce_segments"},
    // Linear attention and state-space layers.
    Clue{Attention, "delta_rule chunk_fwd chunk_bwd chunk_gla chunk_scan chunk_state chunk_local "
                    "chunk_scaled_dot chunk_cumsum recompute_w_u solve_tril fused_recurrent "
                    "selective_scan selective_state state_passing =gdn =kda =mamba =wy "
                    "inverse_kernel"},
    Clue{Convolution, "=conv conv1d conv2d conv3d convol fprop dgrad wgrad implicit_gemm winograd "
                      "scudnn cudnn_relu 2col col2im col2vol vol2im igemm_fwd igemm_bwd igemm_wrw "
                      "miopenconv miopensp3 convfwd convbwd"},
    Clue{Routing, "routing =router moe_align moe_sum moesum topkgating topk_softmax moetopk "
                  "moe_fused_gate grouped_topk expert_tokens moe_sorting moe_permute moe_unpermute "
                  "finalizekernel finalizemoe finalize_matmul bitmatrix expandinputrows "
                  "expertfirsttoken"},
    // A norm that also quantises, or has a CUTLASS type among its arguments, is still a norm.
    Clue{Normalization, "rmsnorm rms_norm ln_fwd ln_bwd ln_parallel l2norm cuapplylayernorm"},
    Clue{Matmul, "gemm gemv matmul matrixmul matrix_mul mat_mul mul_mat nvjet cutlass xmma cijk "
                 "splitkreduce marlin machete fused_moe fmoe wvsplitk =mm =bmm =addmm"},
    Clue{Quantization, "=quant quantiz quantis dequant cvt_fp16_to_fp4 cast_transpose cast_fp8 "
                       "cast_mxfp8 =amax"},
    Clue{Softmax, "softmax soft_max"},
    Clue{Normalization, "layernorm layer_norm batchnorm batch_norm groupnorm group_norm "
                        "instancenorm instance_norm bn_fw bn_bw gammabeta rowwisemoments"},
    Clue{Dropout, "dropout masked_scale"},
    Clue{Copy, "copy memcpy catarray"},
    Clue{Reduction, "lpnorm"},
    Clue{Optimizer, "adam optimizer adagrad rmsprop multi_tensor_apply =sgd =lamb"},
    Clue{Layout, "transpose permute"},
    Clue{Elementwise, "elementwise pointwise act_and_mul"},
    Clue{Reduction, "reduc argmax argmin pooling _pool =sum =mean =scan"},
    Clue{Elementwise, "relu gelu silu swiglu sigmoid axpy =fill =add =mul =bias =tanh"},
    Clue{Indexing, "embedding indexselect index_select gather scatter radixsort topk =sort"},
    Clue{Attention, "flashinfer"},
    // clang-format on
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
    // These name their kernels "dispatch", "combine" or "barrier", so only the namespace tells.
    const auto head = kernelName.substr(0, kernelName.find_first_of("<("));
    if (text::holdsAny(head, {"deep_ep::", "internode::", "internode_ll::", "intranode::",
                              "symmetric_memory::", "pplx::"})) {
        return Communication;
    }
    const NameWords words(kernelName);
    if (kernelName.starts_with("triton_tem")) {
        const auto category = firstMatch(words, clues);
        return category == Attention || category == Convolution ? *category : Matmul;
    }
    if (isGeneratedName(kernelName) &&
        words.hasAny("triton_poi triton_red triton_per triton_for")) {
        return firstMatch(words, fusedClues).value_or(onlyCopies(kernelName) ? Copy : Elementwise);
    }
    return firstMatch(words, clues).value_or(Other);
}

Category categoriseOperator(std::string_view operatorName) {
    const NameWords words(operatorName.substr(operatorName.rfind(':') + 1));
    if (operatorName.starts_with("record_param_comms") || operatorName.starts_with("c10d::")) {
        return Communication;
    }
    return words.hasAny("=linear =baddbmm =einsum") ? Matmul
           : words.hasAny("=loss")                  ? Reduction
                                                    : firstMatch(words, clues).value_or(Other);
}

bool isLibraryKernel(std::string_view kernelName) {
    constexpr std::array<std::string_view, 15> namespaces{"at_cuda_detail::",
                                                          "vllm::",
                                                          "flashinfer::",
                                                          "tensorrt_llm::",
                                                          "transformer_engine::",
                                                          "ck::",
                                                          "ck_tile::",
                                                          "at::",
                                                          "cudnn::",
                                                          "cublas",
                                                          "cutlass::",
                                                          "cub::",
                                                          "thrust::",
                                                          "cusparse",
                                                          "native::"};
    if (categoryOfAnonymous(kernelName)) {
        return kernelName.ends_with("_lib");
    }
    const auto head = kernelName.substr(0, kernelName.find_first_of("<("));
    const auto isInNamespace = [head](std::string_view name) {
        return head.starts_with(name) || text::holds(head, ' ' + std::string(name));
    };
    return isGeneratedName(kernelName) || std::ranges::any_of(namespaces, isInNamespace) ||
           NameWords(kernelName)
               .hasAny(
                   "cudnn cublas cutlass xmma nvjet cijk nccl ampere_ volta_ turing_ maxwell_ "
                   "implicit_convolve dgrad_engine wgrad_alg nchwtonhwc nhwctonchw nhwcaddpadding "
                   "softmax_warp_ vectorized_elementwise_kernel flash_fwd flash_bwd");
}

} // namespace rafter
