#include "model/import/formats/rocprof/RocprofTrace.h"

#include "model/base/Ascii.h"
#include "model/import/shared/text/Spelling.h"
#include "model/import/shared/text/Table.h"
#include "model/profile/ProfileBuilder.h"

#include <charconv>

namespace rafter::rocprof {
namespace {

/// Time stamps have more digits than a double holds. One that a spreadsheet has rounded is no use.
std::optional<std::int64_t> wholeIn(const text::Row& row, std::string_view key) {
    auto cell = row.text(row.columns().find({key}));
    cell.remove_prefix(cell.starts_with("Agent ") ? 6 : 0);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    return error == std::errc() && end == cell.data() + cell.size() && value >= 0
               ? std::optional(value)
               : std::nullopt;
}

std::optional<Dim3> dimensionsIn(const text::Row& row, const std::string& key) {
    Dim3 size{};
    for (std::size_t axis = 0; axis < size.size(); ++axis) {
        const auto value = row.count(row.columns().find({key + "xyz"[axis]}));
        if (!value || *value >= none) {
            return std::nullopt;
        }
        size[axis] = static_cast<std::uint32_t>(*value);
    }
    return size;
}

void addLaunch(const text::Row& row, text::TextSource& source, ProfileBuilder& builder) {
    const auto name = row.name(row.columns().find({"kernelname"}));
    const Interval time{wholeIn(row, "starttimestamp").value_or(noTime),
                        wholeIn(row, "endtimestamp").value_or(noTime)};
    if (name.empty() || text::isTotalLabel(name)) {
        source.warnSkipped(row.line(), "it names no kernel");
        return;
    }
    if (!time.isWhole()) {
        source.warn("unreadable_values",
                    "A kernel's time stamps are not whole numbers, as after a spreadsheet has "
                    "rounded them. Its time counts as missing.");
    }
    const auto sharedBytes = row.count(row.columns().find({"groupsegmentsize", "ldsblocksize"}));
    const LaunchConfig config{.grid = dimensionsIn(row, "gridsize"),
                              .block = dimensionsIn(row, "workgroupsize"),
                              .sharedBytes = sharedBytes < none ? sharedBytes : std::nullopt};
    builder.profile().launches.append(
        {.kernel = builder.kernel(name),
         .config = builder.config(withGridInBlocks(config)),
         .startNs = time.isWhole() ? time.startNs : noTime,
         .durationNs = time.durationNs(),
         .stream = static_cast<std::uint32_t>(wholeIn(row, "queueid").value_or(none)),
         .device = builder.device(wholeIn(row, "agentid").value_or(0))});
}

} // namespace

bool recognises(std::string_view /*line*/, std::string_view folded) {
    return text::holds(folded, "kernelname") && text::holds(folded, "starttimestamp") &&
           text::holds(folded, "endtimestamp") && !text::holds(folded, "countername");
}

Profile read(text::TextSource& source) {
    ProfileBuilder builder;
    std::optional<text::Table> table;
    while (const auto line = source.next()) {
        if (recognises(line->text, text::folded(line->text))) {
            table.emplace(source, *line);
        } else if (const auto row = table ? table->read(*line) : std::nullopt) {
            addLaunch(*row, source, builder);
        }
    }
    builder.profile().capture = {.tool = "rocprof", .settings = {{"timing", "traced"}}};
    return std::move(builder).finish();
}

} // namespace rafter::rocprof
