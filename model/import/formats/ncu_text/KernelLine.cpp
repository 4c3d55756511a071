#include "model/import/formats/ncu_text/KernelLine.h"

#include "model/import/shared/text/Row.h"
#include "model/import/shared/text/Spelling.h"

namespace rafter::ncu_text {
namespace {

using namespace text;

/// "2023-Mar-17 14:00:06"
bool isDate(std::string_view part) {
    return part.size() >= 19 && part.size() <= 24 && isDigit(part[0]) && part[4] == '-' &&
           part[part.size() - 3] == ':';
}

/// Reads one of the parts after the name, such as "Stream 7". False if it is none.
bool readPart(std::string_view part, NcuLaunch& facts) {
    const auto blank = part.rfind(' ');
    if (blank == npos) {
        return false;
    }
    auto key = part.substr(0, blank);
    auto value = part.substr(blank + 1);
    if (value == "invocations") {
        key = "Invocations";
        value = part.substr(0, blank);
    }
    const auto number = parseId(value);
    if (key == "CC") {
        facts.computeCapability = parseComputeCapability(value);
        return facts.computeCapability.has_value();
    }
    if (!number) {
        return isDate(part) || part == "Stream n/a";
    }
    if (key == "Stream") {
        facts.stream = number;
    } else if (key == "Device") {
        facts.deviceId = number;
    } else if (key == "Invocations") {
        facts.sum = LaunchSum{.count = number};
    } else if (key == "Grid Size" || key == "Block Size") {
        (key == "Grid Size" ? facts.grid : facts.block) = Dim3{*number, 1, 1};
    } else {
        return key.ends_with("Context");
    }
    return true;
}

void takeSizes(std::string_view& name, NcuLaunch& facts) {
    const auto times = name.rfind(")x(");
    const auto open = times == npos ? npos : name.rfind('(', times);
    if (open == npos) {
        return;
    }
    const auto grid = parseDimensions(name.substr(open, times + 1 - open));
    const auto block = parseDimensions(name.substr(times + 2));
    if (grid && block) {
        // A range of launches has zeros for sizes.
        if (*grid != Dim3{}) {
            facts.grid = grid;
            facts.block = block;
        }
        name = trimmed(name.substr(0, open));
    }
}

} // namespace

std::optional<KernelLine> parseKernelLine(std::string_view line) {
    KernelLine parsed{trimmed(line)};
    auto& [name, facts, isBare] = parsed;
    if (name.empty() || (!isDigit(name.back()) && !name.ends_with(" invocations") &&
                         !name.ends_with(')') && !name.ends_with("n/a"))) {
        return std::nullopt;
    }
    while (!name.empty()) {
        const auto comma = name.rfind(", ");
        if (!readPart(name.substr(comma == npos ? 0 : comma + 2), facts)) {
            break;
        }
        name = name.substr(0, comma == npos ? 0 : comma);
    }
    const auto parts = trimmed(line).substr(name.size());
    takeSizes(name, facts);
    const bool headsGpu = name.empty() && facts.deviceId && !facts.stream;
    isBare = !facts.sum && !(holds(parts, "Stream") && holds(parts, "Context"));
    const bool headsLaunch = !name.empty() && (!isBare || facts.grid);
    return headsGpu || headsLaunch ? std::optional(parsed) : std::nullopt;
}

std::optional<std::string> takeWrappedKernelLine(TextSource& source, const Line& first) {
    constexpr std::size_t narrowestTerminal = 80;
    const auto width = first.text.size();
    if (width < narrowestTerminal || first.text.find_first_not_of(' ') != 2) {
        return std::nullopt;
    }
    std::string whole(first.text);
    for (auto piece = source.peek();
         piece && piece->ended && !piece->text.starts_with("  ") && piece->text.size() <= width &&
         whole.size() % width == 0 && whole.size() < limits::nameLength.value;
         piece = source.peek()) {
        whole += piece->text;
        source.next();
    }
    if (whole.size() == width) {
        return std::nullopt;
    }
    if (const auto kernel = parseKernelLine(whole); kernel && !kernel->isBare) {
        return whole;
    }
    source.seek(std::to_address(first.text.begin()), first.number);
    source.next();
    return std::nullopt;
}

} // namespace rafter::ncu_text
