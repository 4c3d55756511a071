#include "model/export/document/Document.h"

namespace rafter {
namespace {

struct MarkdownRenderer {
    std::string operator()(const Document::Heading& heading) const {
        return std::string(heading.level, '#') + ' ' + escapeMarkdown(heading.text) + '\n';
    }

    std::string operator()(const Document::Paragraph& paragraph) const {
        return (paragraph.lead.empty() ? "" : "**" + escapeMarkdown(paragraph.lead) + "** ") +
               escapeMarkdown(paragraph.text) + '\n';
    }

    std::string operator()(const Document::List& list) const {
        std::string text;
        for (std::size_t index = 0; index < list.items.size(); ++index) {
            text += list.numbered ? std::to_string(index + 1) + ". " : "- ";
            text += (*this)(list.items[index]);
        }
        return text;
    }

    std::string operator()(const Document::Code& code) const {
        // A fence that is longer than any run of backticks inside cannot be closed by one.
        std::string fence = "```";
        while (code.text.find(fence) != std::string::npos) {
            fence += '`';
        }
        return fence + '\n' + code.text + (code.text.ends_with('\n') ? "" : "\n") + fence + '\n';
    }

    std::string operator()(const Document::Image& image) const {
        return "![" + escapeMarkdown(image.caption) + "](" + image.path + ")\n";
    }

    std::string operator()(const TextTable& table) const { return toMarkdownTable(table); }
};

} // namespace

std::string toMarkdown(const Document& document) {
    std::string text;
    for (const auto& block : document.blocks) {
        text += (text.empty() ? "" : "\n") + std::visit(MarkdownRenderer(), block);
    }
    return text;
}

} // namespace rafter
