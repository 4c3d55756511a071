#include "ui/look/ChartColours.h"

#include <algorithm>

namespace rafter {
namespace {

struct StallStyle {
    std::string_view id;
    QRgb colour;
    char letter; ///< Never A or B, which name the runs.
};

// Hues come from the Okabe-Ito and Paul Tol schemes. A hue is a family (blue for global memory,
// teal for shared memory, orange for arithmetic, purple for waiting on other warps, olive for
// fetching), and neighbours in a stack differ in lightness.
constexpr std::array<StallStyle, stallCount> stallStyles{{
    {"long_scoreboard", 0x0072B2, 'M'},
    {"lg_throttle", 0x8CCBF0, 'L'},
    {"tex_throttle", 0x4B3FA8, 'T'},
    {"drain", 0xB4BDF2, 'D'},
    {"short_scoreboard", 0x009E73, 'S'},
    {"mio_throttle", 0x9ADBC5, 'Q'},
    {"math_pipe_throttle", 0xD55E00, 'P'},
    {"wait", 0xF2B134, 'F'},
    {"gmma", 0x8C3B0C, 'W'},
    {"dispatch_stall", 0xF9CDA8, 'X'},
    {"barrier", 0xAA3377, 'R'},
    {"membar", 0xF0B3D3, 'E'},
    {"sleeping", 0x7A4E8C, 'Z'},
    {"branch_resolving", 0xF0E442, 'J'},
    {"no_instruction", 0x8A8A25, 'G'},
    {"imc_miss", 0xCFC98F, 'K'},
    {"misc", 0x6B5B4D, 'O'},
    {"not_selected", 0xCCCCCC, 'N'},
    {"selected", 0x8E8E8E, 'I'},
}};

constexpr QRgb unknownGrey = 0xA6A6A6;

const StallStyle& stallStyleOf(std::size_t reason) {
    const auto order = stallOrder();
    return stallStyles.at(std::ranges::find(order, reason) - order.begin());
}

} // namespace

QColor stallColour(std::size_t reason) {
    return stallStyleOf(reason).colour;
}

char stallLetter(std::size_t reason) {
    return stallStyleOf(reason).letter;
}

std::span<const std::size_t, stallCount> stallOrder() {
    static const auto order = [] {
        std::array<std::size_t, stallCount> reasons{};
        std::ranges::transform(stallStyles, reasons.begin(),
                               [](const auto& style) { return findStall(style.id).value(); });
        return reasons;
    }();
    return order;
}

QColor categoryColour(Category category) {
    constexpr std::array<QRgb, categoryCount> colours{
        0x0072B2, 0x8CCBF0, 0x4B3FA8, 0xF0B3D3, 0x009E73, 0x9ADBC5, 0xF2B134, 0x8A8A25,   0xAA3377,
        0xD55E00, 0xF9CDA8, 0x8C3B0C, 0xB9A3E3, 0x2F5D50, 0xE8738F, 0xC9C96A, unknownGrey};
    return colours.at(static_cast<std::size_t>(category));
}

QColor precisionColour(Precision precision) {
    constexpr std::array<QRgb, precisions.size()> colours{
        0xC4589A, 0x1F83C4, 0x009E73, 0x8F6BD0, 0xB8860B, 0xD55E00, 0xCC3355, 0x8A8A25, 0xA0715A};
    return colours.at(static_cast<std::size_t>(precision));
}

QColor limiterColour(Limiter limiter) {
    constexpr std::array<QRgb, 4> colours{0xC4E5F8, 0xE6A3C9, 0x7A2E00, 0x14B386};
    return colours.at(static_cast<std::size_t>(limiter));
}

QColor occupancyColour(std::optional<double> pct) {
    // Viridis (CC0) from a tenth of the way up, so that its dark end shows on a dark ground.
    constexpr std::array<QRgb, 10> ramp{0x482475, 0x414487, 0x355F8D, 0x2A788E, 0x21918C,
                                        0x22A884, 0x44BF70, 0x7AD151, 0xBDDF26, 0xFDE725};
    if (!pct) {
        return unknownGrey;
    }
    const double place = std::clamp(*pct / 100, 0.0, 1.0) * (ramp.size() - 1);
    const auto below = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
    return blend(ramp[below + 1], ramp[below], place - static_cast<double>(below));
}

QColor blend(const QColor& colour, const QColor& ground, double share) {
    const auto mix = [share](int over, int under) { return qRound(std::lerp(under, over, share)); };
    return {mix(colour.red(), ground.red()), mix(colour.green(), ground.green()),
            mix(colour.blue(), ground.blue())};
}

} // namespace rafter
