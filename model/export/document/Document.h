#pragma once

#include "model/export/TextTable.h"

#include <optional>
#include <variant>

namespace rafter {

/// Plain text in blocks. Each renderer escapes it, so text from a profile never becomes markup.
struct Document {
    struct Heading {
        int level = 2;
        std::string text;
    };

    struct Paragraph {
        std::string lead; ///< Shown in bold before the text; may be empty.
        std::string text;
    };

    struct List {
        bool numbered = false;
        std::vector<Paragraph> items;
    };

    struct Code {
        std::string text;
    };

    /// Markdown links to `path`, HTML embeds the PNG, and a terminal shows neither.
    struct Image {
        std::string caption;
        std::string path;
        std::string pngBase64;
    };

    using Block = std::variant<Heading, Paragraph, List, Code, Image, TextTable>;
    std::vector<Block> blocks;

    void add(Block block);
    void heading(int level, std::string text);
    void paragraph(std::string text, std::string lead = {});
};

/// With `columns`, text wraps there and the first column of a table is shortened to fit.
std::string toTerminalText(const Document& document, std::optional<std::size_t> columns,
                           bool colour);
std::string toMarkdown(const Document& document);

/// One page that needs no other file and runs no script. The first heading is its title.
std::string toHtml(const Document& document);

} // namespace rafter
