#include "model/profile/timeline/SliceDetail.h"

#include "model/base/Ascii.h"

namespace rafter {

double elementBytes(std::string_view type) {
    using text::isOneOf;
    type.remove_prefix(type.starts_with("c10::") ? 5 : 0);
    return isOneOf(type, {"double", "Double", "long int", "long", "Long", "complex<float>"}) ? 8
           : isOneOf(type, {"float", "Float", "int", "Int"})                                 ? 4
           : isOneOf(type, {"Half", "BFloat16", "short int", "Short"})                       ? 2
           : type.starts_with("Float8") ||
                   isOneOf(type, {"bool", "Bool", "unsigned char", "signed char", "Byte", "Char"})
               ? 1
               : missing;
}

double Argument::elements() const {
    double count = 1;
    for (const auto size : dims) {
        count *= static_cast<double>(size);
    }
    return count;
}

double Argument::bytes() const {
    double total = elementBytes(type);
    for (std::size_t axis = 0; axis < dims.size(); ++axis) {
        total *= axis < strides.size() && strides[axis] == 0 ? 1 : static_cast<double>(dims[axis]);
    }
    return total;
}

} // namespace rafter
