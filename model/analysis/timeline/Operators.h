#pragma once

#include "model/analysis/timeline/ShapeModel.h"
#include "model/profile/Profile.h"

namespace rafter {

/// The calls of one operator with one set of shapes.
struct Shape {
    std::string op;
    std::string text;           ///< From describeShapes().
    std::uint32_t slice = none; ///< Its first call.
    std::optional<ModelledWork> work;
    std::uint64_t calls = 0;
    std::uint64_t launches = 0;
    double transferNs = 0; ///< Of the memsets and copies in its calls.
};

/// Where in the program each launch comes from. A column is empty if the trace has no such events;
/// otherwise it has an index, or `none`, for each launch.
struct Operators {
    NameTable modules; ///< Classes.
    std::vector<std::uint32_t> moduleOfLaunch;
    NameTable functions; ///< The user's own, as "train.py(12): step".
    std::vector<std::uint32_t> functionOfLaunch;
    std::vector<Shape> shapes;
    std::vector<std::uint32_t> shapeOfLaunch;
};

Operators findOperators(const Profile& profile);

/// Where the user's code stands for a host event.
struct CodePlace {
    std::string text; ///< " in Attention, train.py(12): forward"; empty if unknown.
    std::optional<std::string> file;
    std::optional<std::uint32_t> line; ///< That of the function's definition.
};

/// `slice` may be `none`.
CodePlace placeOf(const Timeline& timeline, std::uint32_t slice);

} // namespace rafter
