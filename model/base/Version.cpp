#include "model/base/Version.h"

namespace rafter {

std::string_view version() {
    return RAFTER_VERSION;
}

} // namespace rafter
