#pragma once

#include "model/import/TextImporter.h"
#include "model/import/shared/text/Spelling.h"
#include "model/import/shared/text/TextSource.h"
#include "tests/fuzz/FuzzReader.h"

namespace rafter::test {

/// The body of a fuzz target for the text format that has this test for its header line.
template <bool (*IsHeader)(std::string_view line, std::string_view folded)>
int fuzzText(const std::uint8_t* data, std::size_t size) {
    const auto recognises = [](std::string_view head) {
        const LoadOptions options;
        text::TextSource source(head, options);
        while (const auto line = source.next()) {
            if (IsHeader(line->text, text::folded(line->text))) {
                return true;
            }
        }
        return false;
    };
    return fuzzReader({recognises, text::read}, data, size);
}

} // namespace rafter::test
