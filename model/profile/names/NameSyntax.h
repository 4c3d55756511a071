#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rafter {

/// A demangled name without what tools spell differently: return type, parameters, namespaces,
/// casts, `const` and literal suffixes. "fill<4, FillFunctor<int>, 1>"
std::string simplifySpelling(std::string_view name);

/// The runs of letters and digits in `text`. With `splitCamelCase`, "FillFunctor" is two.
std::vector<std::string_view> wordsOf(std::string_view text, bool splitCamelCase = false);

bool isNumber(std::string_view word);

} // namespace rafter
