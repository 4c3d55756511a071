#include "model/export/document/SourceDocument.h"

#include "model/analysis/Wording.h"
#include "model/export/Csv.h"
#include "model/profile/code/InstructionEncoding.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace rafter {
namespace {

const StallSamples& stallsOf(const Instruction& instruction, Charging charging) {
    return charging == Charging::ToCause ? instruction.caused : instruction.samples;
}

TextTable::Cell shareOfSamples(const StallSamples& samples, const SourceProfile& profile) {
    auto cell = TextTable::Cell::share(known(100 * totalSamples(samples) / profile.samples()));
    if (profile.hasFewSamples() && cell.number) {
        cell.text = fmt::format("~{:.0f} %", *cell.number);
    }
    return cell;
}

/// Blank for an instruction that makes no such access.
TextTable::Cell accessCount(std::optional<std::uint64_t> count) {
    return count ? TextTable::Cell::count(count) : TextTable::Cell();
}

TextTable instructionTable(const SourceListing& listing, std::size_t build) {
    const auto& instructions = listing.profile.builds()[build].instructions;
    std::vector<std::size_t> order(instructions.size());
    std::iota(order.begin(), order.end(), 0);
    if (!listing.withInstructions) {
        std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) {
            return std::pair(totalSamples(stallsOf(instructions[index], listing.charging)),
                             instructions[index].counts.executed);
        });
        order.resize(std::min(order.size(), listing.top));
    }
    TextTable table{instructionColumns()};
    for (const auto index : order) {
        table.rows.push_back(instructionRow(listing, build, index));
    }
    return table;
}

std::string sourceCsvRow(const SourceListing& listing, LinePlace place,
                         std::vector<std::string> own, const StallSamples& samples,
                         const StallSamples& caused, const InstructionCounts& counts) {
    const auto& profile = listing.profile;
    const auto number = [](std::optional<std::uint64_t> count) {
        return csvNumber(std::optional<double>(count));
    };
    const bool hasLine = place.file != none;
    std::vector<std::string> cells{csvText(profile.kernel().shortName),
                                   hasLine ? csvText(profile.files()[place.file].file.name) : "",
                                   hasLine ? std::to_string(place.line) : ""};
    std::ranges::move(own, std::back_inserter(cells));
    cells.insert(cells.end(), {csvNumber(totalSamples(samples)),
                               csvNumber(std::round(totalSamples(caused))), number(counts.executed),
                               number(counts.wastedSectors()), number(counts.bankConflicts())});
    for (const double count : listing.charging == Charging::ToCause ? caused : samples) {
        cells.push_back(csvNumber(std::round(count)));
    }
    return csvLine(cells);
}

} // namespace

std::vector<const LineCost*> SourceListing::allLines() const {
    auto lines = profile.rankedLines(charging);
    lines.resize(std::min(lines.size(), top));
    return lines;
}

std::vector<const LineCost*> SourceListing::lines() const {
    auto lines = allLines();
    std::erase_if(lines, [this](const LineCost* line) {
        return profile.samples() > 0 && totalSamples(line->stalls(charging)) <= 0;
    });
    return lines;
}

std::string SourceListing::instructionText(std::size_t build, std::size_t index) const {
    if (build < disassemblies.size() && index < disassemblies[build].size() &&
        !disassemblies[build][index].empty()) {
        return disassemblies[build][index];
    }
    const auto& code = profile.builds()[build];
    if (code.code.empty()) {
        return '(' + std::string(kindLabel(code.instructions[index].kind)) + ')';
    }
    const Encoding encoding(code, index);
    const auto predicate = encoding.predicate();
    const auto target = encoding.target();
    return fmt::format("{}{}{}{}", predicate, predicate.empty() ? "" : " ",
                       encoding.mnemonic().empty() ? "(unknown)" : encoding.mnemonic(),
                       target ? fmt::format(" {:#x}", *target * instructionBytes) : "");
}

TextTable lineTable(const SourceListing& listing) {
    const auto& profile = listing.profile;
    const bool toCause = listing.charging == Charging::ToCause;
    const auto lines = listing.lines();
    const bool hasText = listing.withText && std::ranges::any_of(lines, [&](const LineCost* line) {
                             return !profile.textOf(line->place).empty();
                         });
    TextTable table{{{"Line"},
                     {toCause ? "Cost" : "Samples", true,
                      toCause ? "The share of the samples that the line is to blame for."
                              : "The share of the samples that fell on the line."},
                     {toCause ? "Cause" : "Stalls"}}};
    if (hasText) {
        table.columns.push_back({"Source"});
    }
    for (const auto* line : lines) {
        TextTable::Row row{{profile.nameOf(line->place),
                            shareOfSamples(line->stalls(listing.charging), profile),
                            toCause ? causeOfCost(line->cost, profile.whole())
                                    : describeStalls(line->samples, 3)}};
        row.tone = profile.files()[line->place.file].file.fromLibrary ? TextTable::Tone::Muted
                                                                      : TextTable::Tone::Plain;
        if (hasText) {
            row.cells.emplace_back(std::string(profile.textOf(line->place)));
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

std::vector<TextTable::Column> instructionColumns() {
    return {
        {"Offset"},
        {"Instruction"},
        {"Share", true, "Its share of the kernel's samples."},
        {"Stalls", false, "The largest stall reason among those samples."},
        {"Executed", true, "Executions, counted once for each warp."},
        {"Wasted", true, "The 32-byte sectors that it moves beyond those of a coalesced access."},
        {"Conflicts", true, "Its extra passes through the shared-memory banks."},
        {"Line"}};
}

TextTable::Row instructionRow(const SourceListing& listing, std::size_t build, std::size_t index) {
    const auto& profile = listing.profile;
    const auto& instruction = profile.builds()[build].instructions[index];
    const auto& counts = instruction.counts;
    const auto& stalls = stallsOf(instruction, listing.charging);
    const auto executed =
        profile.whole().counts.executed ? std::optional(counts.executed.value_or(0)) : std::nullopt;
    return {{fmt::format("{:04x}", index * instructionBytes), listing.instructionText(build, index),
             totalSamples(stalls) > 0 ? shareOfSamples(stalls, profile) : TextTable::Cell(),
             describeStalls(stalls, 1), TextTable::Cell::count(executed),
             accessCount(counts.wastedSectors()), accessCount(counts.bankConflicts()),
             profile.nameOf(profile.placeOf(build, instruction, listing.charging))},
            executed == 0U ? TextTable::Tone::Muted : TextTable::Tone::Plain};
}

std::string describeSampling(const SourceProfile& profile) {
    auto text = counted(static_cast<std::uint64_t>(profile.samples()), "sample", "samples");
    if (const auto executed = profile.whole().counts.executed) {
        text += " · " + counted(*executed, "instruction", "instructions");
    }
    text += " · " + counted(profile.launches(), "launch", "launches");
    return profile.builds().size() > 1
               ? text + " of " + counted(profile.builds().size(), "build", "builds")
               : text;
}

void addSourceListing(Document& document, const SourceListing& listing, LineLayout layout) {
    const auto& profile = listing.profile;
    document.paragraph(describeSampling(profile));
    for (auto& note : profile.notes()) {
        document.paragraph(std::move(note), "Note:");
    }
    auto lines = lineTable(listing);
    const bool hasLines = !lines.rows.empty();
    if (hasLines && layout == LineLayout::Table) {
        document.add(std::move(lines));
    } else if (hasLines) {
        Document::List list{.numbered = true};
        for (const auto& [cells, tone] : lines.rows) {
            list.items.push_back({cells[1].text + "  " + cells[0].text +
                                      (cells.size() > 3 ? "  " + cells[3].text : ""),
                                  cells[2].text});
        }
        document.add(std::move(list));
    }
    for (std::size_t build = 0;
         build < profile.builds().size() && (listing.withInstructions || !hasLines); ++build) {
        if (profile.builds().size() > 1) {
            document.heading(3, fmt::format("Build {}", build + 1));
        }
        document.add(instructionTable(listing, build));
    }
}

void addCostliestLines(Document& document, const Kernel& kernel, bool withText) {
    if (!kernel.code || !kernel.code->hasLines()) {
        return;
    }
    if (auto profile = SourceProfile::of(kernel)) {
        const auto sampling = describeSampling(*profile) +
                              (profile->hasFewSamples() ? "; too few samples to trust." : "");
        auto table = lineTable({.profile = std::move(*profile), .top = 5, .withText = withText});
        if (!table.rows.empty()) {
            document.paragraph(sampling, "Costliest lines:");
            document.add(std::move(table));
        }
    }
}

std::string toSourceCsv(std::span<const SourceListing> listings) {
    const bool byInstruction = !listings.empty() && listings.front().withInstructions;
    std::vector<std::string> header{"kernel", "file", "line"};
    header.insert(header.end(),
                  {byInstruction ? "offset" : "cause", "text", "samples", "cost_samples",
                   "instructions", "wasted_sectors", "bank_conflicts"});
    for (const auto& reason : stallReasons()) {
        header.push_back("stall_" + std::string(reason.id));
    }
    auto csv = csvLine(header);
    for (const auto& listing : listings) {
        const auto& profile = listing.profile;
        for (std::size_t build = 0; byInstruction && build < profile.builds().size(); ++build) {
            const auto& instructions = profile.builds()[build].instructions;
            for (std::size_t index = 0; index < instructions.size(); ++index) {
                const auto& instruction = instructions[index];
                csv += sourceCsvRow(listing, profile.placeOf(build, instruction, listing.charging),
                                    {std::to_string(index * instructionBytes),
                                     csvText(listing.instructionText(build, index))},
                                    instruction.samples, instruction.caused, instruction.counts);
            }
        }
        for (const auto* line :
             byInstruction ? std::vector<const LineCost*>() : listing.allLines()) {
            csv += sourceCsvRow(listing, line->place,
                                {csvText(causeOfCost(line->cost, profile.whole())),
                                 csvText(profile.textOf(line->place))},
                                line->samples, line->cost.caused, line->cost.counts);
        }
    }
    return csv;
}

} // namespace rafter
