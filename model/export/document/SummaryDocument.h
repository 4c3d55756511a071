#pragma once

#include "model/analysis/RunListing.h"
#include "model/analysis/findings/Finding.h"
#include "model/export/document/Document.h"

namespace rafter {

/// What `rafter summary` shows people: header, fix-first list, table, and the source's other
/// tables. A terminal has had the warnings on standard error already.
Document summaryDocument(const RunListing& listing, bool withWarnings);

/// The sections, for other documents. Each adds nothing where it has nothing to say.
void addWarnings(Document& document, std::span<const Warning> warnings);
void addFixFirst(Document& document, const Run& run, Entries entries, std::size_t most,
                 const Filter& filter = {});
void addGroupTable(Document& document, const RunListing& listing);
void addHostTables(Document& document, const Run& run, std::size_t top, const Filter& filter = {});
void addCounterHint(Document& document, const Run& run);

Document::Paragraph findingParagraph(const Finding& finding);

} // namespace rafter
