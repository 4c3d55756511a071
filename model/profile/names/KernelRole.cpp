#include "model/profile/names/KernelRole.h"

#include "model/profile/names/KernelName.h"
#include "model/profile/names/NameWords.h"

namespace rafter {
namespace {

constexpr std::string_view anonymousPrefix = "kernel_";

bool mayMultiply(const Kernel& kernel) {
    return kernel.category == Category::Matmul || kernel.category == Category::Convolution;
}

} // namespace

Role roleOf(const Kernel& kernel) {
    const NameWords words(kernel.name);
    if (mayMultiply(kernel)) {
        if (words.hasAny("im2col vol2col col2im col2vol vol2im =unfolding") &&
            !words.hasAny("cudnn cutlass gemm xmma im2col4d")) {
            return Role::Unfolding;
        }
        // These categories also hold the steps around a product.
        return words.hasAny("gemv mat_vec matvec reduce 2col col2im col2vol vol2im depthwise c1_k1 "
                            "winogradforward winogradwgrad generatewinograd computeoffsets "
                            "computeboffsets padding =dot =init =fft =helper")
                   ? Role::Plain
                   : Role::Product;
    }
    if (kernel.category == Category::Layout) {
        return words.hasAny("nchwto nhwcto ncdhwto ndhwcto nchw_to nhwc_to nchw2 nhwc2 "
                            "tensortransform =conversion")
                   ? Role::Conversion
                   : Role::Plain;
    }
    return words.hasAny("fillfunctor =flush l2flush clear_cache cache_clear clear_l2 l2_clear")
               ? Role::Flush
               : Role::Plain;
}

bool isNamedForFp32Pipe(const Kernel& kernel) {
    const NameWords words(kernel.name);
    return isLibraryKernel(kernel.name) &&
           !words.hasAny("tensorop tensor16 tf32 s884 s1688 s16816 wmma") &&
           words.hasAny("sgemm simt ffma scudnn implicit_convolve dgrad_engine wgrad_alg");
}

std::string anonymousName(const Kernel& kernel, std::size_t number) {
    const auto role = roleOf(kernel);
    const auto* roleWord = role == Role::Conversion                     ? "_conversion"
                           : role == Role::Unfolding                    ? "_unfolding"
                           : role == Role::Flush                        ? "_flush"
                           : role == Role::Plain && mayMultiply(kernel) ? "_helper"
                                                                        : "";
    return std::string(anonymousPrefix) + std::to_string(number) + '_' +
           std::string(categoryId(kernel.category)) + roleWord +
           (isNamedForFp32Pipe(kernel) ? "_simt" : "") + (wasFused(kernel) ? "_fused" : "") +
           (isLibraryKernel(kernel.name) ? "_lib" : "");
}

bool wasFused(const Kernel& kernel) {
    return isGeneratedName(kernel.name) ||
           (categoryOfAnonymous(kernel.name) && kernel.name.find("_fused") != std::string::npos);
}

std::optional<Category> categoryOfAnonymous(std::string_view name) {
    const auto afterNumber = name.find_first_not_of("0123456789", anonymousPrefix.size());
    if (!name.starts_with(anonymousPrefix) || afterNumber == anonymousPrefix.size() ||
        afterNumber == std::string_view::npos || name[afterNumber] != '_') {
        return std::nullopt;
    }
    name.remove_prefix(afterNumber + 1);
    return categoryFromId(name.substr(0, name.find('_')));
}

} // namespace rafter
