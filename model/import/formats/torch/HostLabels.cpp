#include "model/import/formats/torch/HostLabels.h"

#include "model/base/Ascii.h"
#include "model/base/Utf8.h"
#include "model/import/formats/torch/Members.h"

namespace rafter::torch_trace {
namespace {

/// The profiler strips the import path from a file's name, so Python's own start with their module.
bool isLibraryFile(std::string_view path) {
    const auto top = path.substr(0, path.find_first_of("/."));
    return path.starts_with('<') || text::holds(path, "/torch/") || text::holds(path, "/triton/") ||
           (text::holds(path, "/lib/python") && !text::holds(path, "-packages/")) ||
           text::isOneOf(top, {"torch",       "triton",    "jax",
                               "numpy",       "threading", "multiprocessing",
                               "queue",       "selectors", "contextlib",
                               "functools",   "typing",    "collections",
                               "concurrent",  "asyncio",   "logging",
                               "socket",      "os",        "re",
                               "enum",        "abc",       "copy",
                               "runpy",       "warnings",  "inspect",
                               "importlib",   "weakref",   "_weakrefset",
                               "dataclasses", "hmac",      "tqdm"});
}

/// Calls `visit` with each element of a JSON array.
template <typename Visit>
void forEachElement(std::string_view array, const Visit& visit) {
    if (!array.starts_with('[')) {
        return;
    }
    json::JsonCursor cursor(std::to_address(array.begin() + 1));
    std::string_view element;
    for (std::size_t index = 0; cursor.peek() != ']' && cursor.readValue(element); ++index) {
        visit(index, element);
        if (!cursor.consume(',')) {
            return;
        }
    }
}

/// Empty for a list of lists.
std::vector<std::int64_t> sizesIn(std::string_view array) {
    std::vector<std::int64_t> sizes;
    forEachElement(array, [&](std::size_t /*index*/, std::string_view element) {
        if (const auto size = json::toInteger(element)) {
            sizes.push_back(static_cast<std::int64_t>(*size >> 62U == 0 ? *size : 0));
        }
    });
    return sizes;
}

std::vector<Argument> argumentsOf(const Members& members) {
    constexpr std::size_t longestValue = 64;
    std::vector<Argument> arguments;
    forEachElement(members.text("Input Dims", "Input dims"),
                   [&](std::size_t /*index*/, std::string_view dims) {
                       arguments.push_back({.dims = sizesIn(dims)});
                   });
    const auto fill = [&](std::string_view key, const auto& set) {
        forEachElement(members.text(key), [&](std::size_t index, std::string_view element) {
            if (index < arguments.size()) {
                set(arguments[index], element);
            }
        });
    };
    fill("Input type", [](Argument& argument, auto type) { argument.type = printableUtf8(type); });
    fill("Input Strides",
         [](Argument& argument, auto strides) { argument.strides = sizesIn(strides); });
    fill("Concrete Inputs", [](Argument& argument, auto value) {
        argument.value = printableUtf8(value.substr(0, longestValue));
    });
    return arguments;
}

CollectiveCall collectiveOf(const Members& members) {
    const auto bytes = [&](std::string_view key) {
        const auto elements = json::toInteger(members.text(key));
        return elements ? static_cast<double>(*elements) * elementBytes(members.text("dtype"))
                        : missing;
    };
    return {printableUtf8(members.text("Collective name")), bytes("In msg nelems"),
            bytes("Out msg nelems"), printableUtf8(members.text("Process Group Name")),
            members.count("Group size")};
}

} // namespace

std::uint32_t frameLabel(TimelineBuilder& host, std::string_view name) {
    if (constexpr std::string_view prefix = "nn.Module: "; name.starts_with(prefix)) {
        return host.label(SliceKind::Module, name.substr(prefix.size()));
    }
    if (constexpr std::string_view prefix = "<built-in "; name.starts_with(prefix)) {
        name.remove_prefix(prefix.size());
        return host.label(SliceKind::LibraryFrame,
                          name.substr(0, std::min(name.find(" at 0x"), name.size() - 1)));
    }
    const auto path = name.substr(0, name.rfind('('));
    return host.label(isLibraryFile(path) ? SliceKind::LibraryFrame : SliceKind::Frame,
                      name.substr(path.find_last_of("/\\") + 1));
}

std::uint32_t DetailTable::intern(std::string_view arguments, Timeline& timeline) {
    if (arguments.empty()) {
        return none;
    }
    const Members members(arguments);
    const bool isCollective = !members.text("Collective name").empty();
    m_key.clear();
    const auto addToKey = [&](std::initializer_list<std::string_view> keys) {
        for (const auto key : keys) {
            m_key.append(members.text(key)).push_back('\n');
        }
    };
    if (isCollective) {
        addToKey({"Collective name", "In msg nelems", "Out msg nelems", "dtype",
                  "Process Group Name", "Group size"});
    } else {
        addToKey({"Input Dims", "Input dims", "Input type", "Input Strides", "Concrete Inputs"});
    }
    const auto index = m_texts.intern(m_key);
    if (index == timeline.details.size()) {
        timeline.details.push_back(isCollective ? SliceDetail{.collective = collectiveOf(members)}
                                                : SliceDetail{argumentsOf(members)});
    }
    return index;
}

} // namespace rafter::torch_trace
