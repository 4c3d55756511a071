#include "model/analysis/source/SourceText.h"

#include "model/base/Utf8.h"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <utility>

namespace rafter {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largestSourceBytes = 64 << 20;
constexpr std::size_t mostFolderEntries = 500'000;

/// Of the files with the name, the one with the most folders in common, and then the right size.
fs::path bestNamesake(const SourceFile& file, const fs::path& folder) {
    fs::path best;
    std::pair<std::ptrdiff_t, bool> bestFit{-1, false};
    std::error_code error;
    std::size_t seen = 0;
    for (fs::recursive_directory_iterator
             entry(folder, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end && ++seen < mostFolderEntries; entry.increment(error)) {
        const auto name = entry->path().filename().string();
        std::error_code ignored;
        if (name.starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (name == file.name && entry->is_regular_file(ignored) &&
                   entry->file_size(ignored) <= largestSourceBytes) {
            const auto path = entry->path().generic_string();
            const auto common =
                std::mismatch(path.rbegin(), path.rend(), file.path.rbegin(), file.path.rend())
                    .first;
            const std::pair fit(std::count(path.rbegin(), common, '/'),
                                entry->file_size(ignored) == file.sizeBytes);
            if (fit > bestFit || (fit == bestFit && entry->path() < best)) {
                bestFit = fit;
                best = entry->path();
            }
        }
    }
    return best;
}

std::vector<std::string> printableLines(std::string_view text) {
    constexpr std::size_t tabWidth = 4;
    std::vector<std::string> lines;
    while (!text.empty()) {
        const auto raw = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), raw.size() + 1));
        std::string line;
        for (const char letter : raw) {
            if (letter == '\t') {
                line.append(tabWidth - line.size() % tabWidth, ' ');
            } else if (letter != '\r') {
                line += letter;
            }
        }
        lines.push_back(printableUtf8(line));
    }
    return lines;
}

} // namespace

std::string_view SourceText::trimmedLine(std::uint32_t number) const {
    if (number == 0 || number > lines.size()) {
        return {};
    }
    const std::string_view line = lines[number - 1];
    return line.substr(std::min(line.find_first_not_of(' '), line.size()));
}

SourceText findSourceText(SourceFile file, const fs::path& folder) {
    auto text = std::exchange(file.text, std::nullopt);
    auto path = text || folder.empty() ? fs::path() : bestNamesake(file, folder);
    if (std::ifstream stream(path, std::ios::binary); stream) {
        text.emplace(std::istreambuf_iterator<char>(stream), std::istreambuf_iterator<char>());
    }
    const bool changed = text && file.sizeBytes && *file.sizeBytes != text->size();
    return {std::move(file), printableLines(text.value_or("")), changed, std::move(path)};
}

} // namespace rafter
