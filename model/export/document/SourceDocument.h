#pragma once

#include "model/analysis/source/SourceProfile.h"
#include "model/export/document/Document.h"

namespace rafter {

/// The text of each instruction of a build, from a disassembler; empty without one.
using Disassembly = std::vector<std::string>;

/// A kernel's source profile, and how much of it to show.
struct SourceListing {
    SourceProfile profile;
    Charging charging = Charging::ToCause;
    std::size_t top = 10;
    bool withText = true;
    bool withInstructions = false;
    std::vector<Disassembly> disassemblies; ///< By build; may be fewer.

    /// The first `top` lines.
    std::vector<const LineCost*> allLines() const;
    /// Those of them that cost something when charged this way.
    std::vector<const LineCost*> lines() const;

    /// With operands if the build was disassembled, else the mnemonic, and else its kind.
    std::string instructionText(std::size_t build, std::size_t index) const;
};

/// One row for each of `listing.lines()`.
TextTable lineTable(const SourceListing& listing);

std::vector<TextTable::Column> instructionColumns();
TextTable::Row instructionRow(const SourceListing& listing, std::size_t build, std::size_t index);

/// "22,283 samples · 29.4 M instructions · 1 launch"
std::string describeSampling(const SourceProfile& profile);

/// A table is too wide for a terminal.
enum class LineLayout { Table, List };

/// The notes and tables of one kernel. Without lines it lists the costliest instructions.
void addSourceListing(Document& document, const SourceListing& listing, LineLayout layout);

/// For a report: the few costliest lines of a kernel, if it has a line table.
void addCostliestLines(Document& document, const Kernel& kernel, bool withText);

/// One row for each line, or for each instruction `withInstructions`.
std::string toSourceCsv(std::span<const SourceListing> listings);

} // namespace rafter
