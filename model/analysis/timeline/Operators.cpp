#include "model/analysis/timeline/Operators.h"

#include "model/base/Numbering.h"
#include "model/profile/names/KernelRole.h"

#include <charconv>

namespace rafter {
namespace {

/// "Linear" of "Linear_7".
std::string_view classOf(std::string_view module) {
    const auto underscore = module.find_last_not_of("0123456789");
    return underscore != std::string_view::npos && module[underscore] == '_'
               ? module.substr(0, underscore)
               : module;
}

std::vector<std::uint32_t> originsOf(const Profile& profile, SliceKind kind, NameTable& names) {
    const auto& timeline = profile.timeline;
    std::vector<std::uint32_t> origins;
    if (std::ranges::count(timeline.labels, kind, &SliceLabel::kind) == 0) {
        return origins;
    }
    origins.reserve(profile.launches.size());
    for (const auto call : profile.launches.call) {
        const auto slice = timeline.origin(call, kind);
        const std::string_view name =
            slice == none ? std::string_view() : timeline.label(slice).name;
        origins.push_back(
            slice == none ? none : names.intern(kind == SliceKind::Module ? classOf(name) : name));
    }
    return origins;
}

class ShapeFinder {
public:
    ShapeFinder(const Timeline& timeline, std::vector<Shape>& shapes)
        : m_timeline(timeline), m_shapes(shapes) {}

    /// The shape that a call's work is credited to, or `none`. A product, a convolution or an
    /// attention takes all the work below it. Otherwise the innermost operator with shapes does.
    std::uint32_t credit(std::uint32_t call, bool isLaunch) {
        auto credited = none;
        for (auto slice = call; slice != none; slice = m_timeline.slices.parent[slice]) {
            const auto* detail = m_timeline.label(slice).kind == SliceKind::Operator
                                     ? m_timeline.detail(slice)
                                     : nullptr;
            if (detail != nullptr && !detail->arguments.empty()) {
                const auto& work = m_shapes[shapeOf(slice)].work;
                credited =
                    credited == none || (work && work->kind != ModelledWork::Kind::Elementwise)
                        ? slice
                        : credited;
            }
        }
        if (credited == none) {
            return none;
        }
        const auto shape = shapeOf(credited);
        if (const auto seen = m_calls.size(); isLaunch && m_calls.number(credited) == seen) {
            m_shapes[shape].slice = m_shapes[shape].calls++ == 0 ? credited : m_shapes[shape].slice;
        }
        return shape;
    }

private:
    std::uint32_t shapeOf(std::uint32_t slice) {
        const auto form =
            m_forms.number(pairKey(m_timeline.slices.label[slice], m_timeline.slices.link[slice]));
        if (form == m_shapeOfForm.size()) {
            const auto& arguments = m_timeline.detail(slice)->arguments;
            Shape shape{m_timeline.label(slice).name, describeShapes(arguments), slice,
                        modelWork(m_timeline.label(slice).name, arguments)};
            const auto index = m_keys.intern(shape.op + shape.text +
                                             std::to_string(shape.work ? shape.work->flops : 0));
            if (index == m_shapes.size()) {
                m_shapes.push_back(std::move(shape));
            }
            m_shapeOfForm.push_back(index);
        }
        return m_shapeOfForm[form];
    }

    const Timeline& m_timeline;
    std::vector<Shape>& m_shapes;
    Numbering m_forms;
    std::vector<std::uint32_t> m_shapeOfForm;
    NameTable m_keys;
    Numbering m_calls;
};

void findShapes(const Profile& profile, Operators& operators) {
    ShapeFinder finder(profile.timeline, operators.shapes);
    std::vector<bool> usesTf32(profile.kernels.size());
    for (std::size_t kernel = 0; kernel < usesTf32.size(); ++kernel) {
        const auto& name = profile.kernels[kernel].name;
        usesTf32[kernel] = name.find("tf32") != std::string::npos ||
                           name.find("s1688") != std::string::npos || name.starts_with("nvjet");
    }
    for (std::size_t entry = 0; entry < profile.launches.size(); ++entry) {
        const auto index =
            operators.shapeOfLaunch.emplace_back(finder.credit(profile.launches.call[entry], true));
        if (index == none) {
            continue;
        }
        auto& shape = operators.shapes[index];
        ++shape.launches;
        if (shape.work && shape.work->precision == Precision::Fp32 &&
            usesTf32[profile.launches.kernel[entry]]) {
            shape.work->precision = Precision::TensorTf32;
        }
    }
    for (const auto& transfer : profile.transfers) {
        if (const auto index = transfer.crossesHost() ? none : finder.credit(transfer.call, false);
            index != none) {
            operators.shapes[index].transferNs += known(transfer.durationNs).value_or(0);
        }
    }
}

} // namespace

Operators findOperators(const Profile& profile) {
    Operators operators;
    operators.moduleOfLaunch = originsOf(profile, SliceKind::Module, operators.modules);
    operators.functionOfLaunch = originsOf(profile, SliceKind::Frame, operators.functions);
    if (!profile.timeline.details.empty()) {
        findShapes(profile, operators);
    }
    if (std::ranges::all_of(operators.shapes,
                            [](const Shape& shape) { return shape.launches == 0; })) {
        operators.shapeOfLaunch.clear();
    }
    return operators;
}

CodePlace placeOf(const Timeline& timeline, std::uint32_t slice) {
    CodePlace place;
    if (slice != none && timeline.trackOf(slice).kind == TrackKind::Ranges) {
        const auto* code = timeline.findTrack(TrackKind::Thread, timeline.trackOf(slice).thread);
        slice =
            code == nullptr ? none : timeline.innermostAt(*code, timeline.time(slice).middleNs());
    }
    if (const auto module = timeline.origin(slice, SliceKind::Module); module != none) {
        place.text = " in " + std::string(classOf(timeline.label(module).name));
    }
    if (const auto frame = timeline.origin(slice, SliceKind::Frame); frame != none) {
        const auto& name = timeline.label(frame).name;
        place.text += (place.text.empty() ? " in " : ", ") + name;
        std::uint32_t line = 0;
        if (const auto bracket = name.find('(');
            bracket != std::string::npos &&
            std::from_chars(name.data() + bracket + 1, name.data() + name.size(), line).ec ==
                std::errc()) {
            place.file = name.substr(0, bracket);
            place.line = line;
        }
    }
    return place;
}

} // namespace rafter
