#include "model/export/document/Document.h"

namespace rafter {
namespace {

constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2128; background: #fff;
       max-width: 72em; margin: 2em auto; padding: 0 1.5em; }
h1, h2, h3, p, li { overflow-wrap: anywhere; }
h2 { border-bottom: 1px solid #d0d7de; margin-top: 1.8em; }
h3 { margin-top: 1.8em; }
li { margin: .4em 0; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-size: 13px; margin: .8em 0; }
th, td { padding: .25em .7em; border-bottom: 1px solid #e4e8ec; text-align: left;
         vertical-align: top; }
td:first-child { overflow-wrap: anywhere; min-width: 14em; }
th { background: #f3f5f7; }
.n { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.good { background: #e8f3fb; }
.bad { background: #fdeee3; }
pre { background: #f3f5f7; padding: .6em .9em; font-size: 13px; white-space: pre-wrap;
      overflow-wrap: anywhere; }
img { max-width: 100%; width: 60em; }
</style>
)";

std::string element(const std::string& tag, const std::string& content) {
    return '<' + tag + '>' + content + "</" + tag + ">\n";
}

std::string inlineText(const Document::Paragraph& paragraph) {
    return (paragraph.lead.empty() ? "" : element("strong", escapeHtml(paragraph.lead))) +
           escapeHtml(paragraph.text);
}

struct HtmlRenderer {
    std::string operator()(const Document::Heading& heading) const {
        return element('h' + std::to_string(heading.level), escapeHtml(heading.text));
    }

    std::string operator()(const Document::Paragraph& paragraph) const {
        return element("p", inlineText(paragraph));
    }

    std::string operator()(const Document::List& list) const {
        std::string items;
        for (const auto& item : list.items) {
            items += element("li", inlineText(item));
        }
        return element(list.numbered ? "ol" : "ul", items);
    }

    std::string operator()(const Document::Code& code) const {
        return element("pre", escapeHtml(code.text));
    }

    std::string operator()(const Document::Image& image) const {
        return element("p", "<img alt=\"" + escapeHtml(image.caption) +
                                "\" src=\"data:image/png;base64," + image.pngBase64 + "\">");
    }

    std::string operator()(const TextTable& table) const {
        return "<div class=\"scroll\">" + toHtmlTable(table) + "</div>\n";
    }
};

} // namespace

std::string toHtml(const Document& document) {
    std::string title;
    std::string body;
    for (const auto& block : document.blocks) {
        if (const auto* heading = std::get_if<Document::Heading>(&block);
            heading && title.empty()) {
            title = heading->text;
        }
        body += std::visit(HtmlRenderer(), block);
    }
    return std::string(head) + element("title", escapeHtml(title)) + "</head>\n" +
           element("body", '\n' + body) + "</html>\n";
}

} // namespace rafter
