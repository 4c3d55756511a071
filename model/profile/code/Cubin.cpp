#include "model/profile/code/Cubin.h"

#include "model/base/Utf8.h"
#include "model/profile/code/ByteCursor.h"

#include <elf.h>

#include <algorithm>

namespace rafter {
namespace {

constexpr std::size_t mostInstructions = 2'000'000;
constexpr std::size_t longestSymbol = 1 << 16;

auto damagedCubin() {
    return fail("the cubin is cut off or damaged");
}

std::string_view nameAt(std::string_view strings, std::uint64_t offset) {
    return ByteCursor(ByteCursor(strings, offset).rest().substr(0, longestSymbol)).text();
}

struct ElfSection {
    Elf64_Shdr head{};
    std::string_view name;
    std::string_view bytes;
};

using ElfSections = std::vector<ElfSection>;

Result<ElfSections> readElfSections(std::string_view bytes) {
    const auto head = ByteCursor(bytes).fixed<Elf64_Ehdr>();
    if (!bytes.starts_with(ELFMAG) || head.e_ident[EI_CLASS] != ELFCLASS64 ||
        head.e_machine != EM_CUDA) {
        return fail("the code is no 64-bit cubin");
    }
    // A count or an index that does not fit the file's head stands in the first section's.
    ByteCursor heads(bytes, head.e_shoff);
    const auto first = ByteCursor(heads).fixed<Elf64_Shdr>();
    const std::uint64_t count = head.e_shnum > 0 ? head.e_shnum : first.sh_size;
    const std::size_t names = head.e_shstrndx == SHN_XINDEX ? first.sh_link : head.e_shstrndx;
    if (count > heads.rest().size() / sizeof first || names >= count) {
        return damagedCubin();
    }
    ElfSections sections(count);
    for (auto& section : sections) {
        section.head = heads.fixed<Elf64_Shdr>();
        // Sections that only reserve memory state a size that the file does not hold.
        section.bytes = ByteCursor(bytes, section.head.sh_offset).take(section.head.sh_size);
    }
    for (auto& section : sections) {
        section.name = nameAt(sections[names].bytes, section.head.sh_name);
    }
    return sections;
}

ElfSection sectionNamed(const ElfSections& sections, std::string_view name) {
    const auto found = std::ranges::find(sections, name, &ElfSection::name);
    return found == sections.end() ? ElfSection() : *found;
}

template <typename Row>
std::vector<Row> rowsOf(const ElfSection& section) {
    std::vector<Row> rows(section.bytes.size() / sizeof(Row));
    ByteCursor cursor(section.bytes);
    std::ranges::generate(rows, [&] { return cursor.fixed<Row>(); });
    return rows;
}

/// By position in `.debug_line`.
std::map<std::uint64_t, Elf64_Rela> lineRelocations(const ElfSections& sections) {
    std::map<std::uint64_t, Elf64_Rela> relocations;
    for (const auto& row : rowsOf<Elf64_Rel>(sectionNamed(sections, ".rel.debug_line"))) {
        relocations[row.r_offset] = {row.r_offset, row.r_info, 0};
    }
    for (const auto& row : rowsOf<Elf64_Rela>(sectionNamed(sections, ".rela.debug_line"))) {
        relocations[row.r_offset] = row;
    }
    return relocations;
}

ComputeCapability architectureOf(const Elf64_Ehdr& head) {
    // Version 8 of the ABI moved the SM's number up by a byte.
    const auto number =
        static_cast<int>((head.e_flags >> (head.e_ident[EI_ABIVERSION] >= 8 ? 8U : 0U)) & 0xffU);
    return {number / 10, number % 10};
}

/// Stores each file and frame of a code profile once.
class FrameStore {
public:
    FrameStore(const LineTable& lines, CodeProfile& profile) : m_lines(lines), m_profile(profile) {}

    /// The frame of each row; `none` for a row that names no line.
    std::vector<std::uint32_t> framesOf(const LineTable::Sequence& sequence) {
        std::vector<std::uint32_t> frames;
        frames.reserve(sequence.rows.size());
        for (const auto& row : sequence.rows) {
            const auto caller = row.frame.caller == none ? none : frames[row.frame.caller];
            const bool namesLine = row.frame.file != none && row.frame.line > 0;
            frames.push_back(namesLine ? add({fileOf(row.frame.file), row.frame.line, caller})
                                       : caller);
        }
        return frames;
    }

private:
    std::uint32_t fileOf(std::uint32_t fileOfTable) {
        auto& files = m_profile.files;
        const auto [entry, isNew] = m_files.try_emplace(fileOfTable);
        if (isNew) {
            const auto& file = m_lines.files[fileOfTable];
            entry->second = static_cast<std::uint32_t>(
                std::ranges::find(files, file.path, &SourceFile::path) - files.begin());
            if (entry->second == files.size()) {
                files.push_back(file);
            }
        }
        return entry->second;
    }

    std::uint32_t add(const SourceFrame& frame) {
        const auto [entry, isNew] =
            m_frames.try_emplace({frame.file, frame.line, frame.caller}, m_profile.frames.size());
        if (isNew) {
            m_profile.frames.push_back(frame);
        }
        return entry->second;
    }

    const LineTable& m_lines;
    CodeProfile& m_profile;
    std::map<std::uint32_t, std::uint32_t> m_files;
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> m_frames;
};

} // namespace

bool Cubin::hasLineTable(std::string_view bytes) {
    const auto sections = readElfSections(bytes);
    return sections && !sectionNamed(*sections, ".debug_line").bytes.empty();
}

Result<Cubin> Cubin::read(std::string_view bytes) {
    const auto sections = readElfSections(bytes);
    if (!sections) {
        return tl::unexpected(sections.error());
    }
    Cubin cubin;
    cubin.m_architecture = architectureOf(ByteCursor(bytes).fixed<Elf64_Ehdr>());
    if (cubin.m_architecture->major < 7) {
        return fail("the code is for compute capability " + cubin.m_architecture->text() +
                    ", and Rafter reads 7.0 and later");
    }
    const auto symbolTable = sectionNamed(*sections, ".symtab");
    if (symbolTable.bytes.empty() || symbolTable.head.sh_link >= sections->size()) {
        return damagedCubin();
    }
    const auto symbols = rowsOf<Elf64_Sym>(symbolTable);
    for (const auto& symbol : symbols) {
        if (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_shndx >= sections->size()) {
            continue;
        }
        const auto code = (*sections)[symbol.st_shndx].bytes;
        if (symbol.st_shndx != SHN_UNDEF &&
            symbol.st_value < code.size() / instructionBytes * instructionBytes) {
            const auto name = nameAt((*sections)[symbolTable.head.sh_link].bytes, symbol.st_name);
            cubin.m_texts[symbol.st_shndx].code = code;
            cubin.m_texts[symbol.st_shndx].functions.emplace(symbol.st_value, name);
            cubin.m_sectionOfFunction.emplace(name, symbol.st_shndx);
        }
    }
    auto lines = readLineTable(sectionNamed(*sections, ".debug_line").bytes);
    if (!lines) {
        return tl::unexpected(lines.error());
    }
    cubin.m_lines = std::move(*lines);
    const auto relocations = lineRelocations(*sections);
    for (std::size_t index = 0; index < cubin.m_lines.sequences.size(); ++index) {
        const auto& sequence = cubin.m_lines.sequences[index];
        const auto found = relocations.find(sequence.addressPosition);
        if (found == relocations.end() || ELF64_R_SYM(found->second.r_info) >= symbols.size()) {
            continue;
        }
        const auto& symbol = symbols[ELF64_R_SYM(found->second.r_info)];
        const auto addend = static_cast<std::uint64_t>(found->second.r_addend);
        cubin.m_texts[symbol.st_shndx].sequences.emplace_back(
            symbol.st_value + (addend != 0 ? addend : sequence.address), index);
    }
    return cubin;
}

Result<std::uint32_t> Cubin::append(std::string_view symbol, CodeProfile& profile) const {
    const auto section = m_sectionOfFunction.find(symbol);
    if (section == m_sectionOfFunction.end()) {
        return fail("the cubin has no code for this function");
    }
    const auto& text = m_texts.at(section->second);
    const auto name = printableUtf8(symbol);
    auto function = std::ranges::find(profile.functions, name, &CodeFunction::symbol);
    if (function != profile.functions.end()) {
        return function->first;
    }
    const auto first = profile.instructions.size();
    const auto count = text.code.size() / instructionBytes;
    if (first + count > mostInstructions) {
        return fail("the kernel is past Rafter's limit on instructions (2 million)");
    }
    profile.architecture = m_architecture;
    profile.code.append(text.code, 0, count * instructionBytes);
    profile.instructions.resize(first + count);
    auto start = static_cast<std::uint32_t>(first);
    for (const auto& [offset, other] : text.functions) {
        profile.functions.push_back(
            {printableUtf8(other), static_cast<std::uint32_t>(first + offset / instructionBytes)});
        start = other == symbol ? profile.functions.back().first : start;
    }
    appendLines(text, first, profile);
    return start;
}

void Cubin::appendLines(const Text& text, std::size_t first, CodeProfile& profile) const {
    FrameStore store(m_lines, profile);
    const auto instructions = std::span(profile.instructions).subspan(first);
    // Where each row starts and each sequence ends. So does a function: the compiler's own
    // subroutines have no rows, and must not inherit the kernel's last line.
    std::map<std::uint64_t, std::uint32_t> frameFrom;
    for (const auto& [offset, name] : text.functions) {
        frameFrom[offset] = none;
    }
    for (const auto& [start, index] : text.sequences) {
        const auto& sequence = m_lines.sequences[index];
        const auto frames = store.framesOf(sequence);
        for (std::size_t row = 0; row < frames.size(); ++row) {
            frameFrom[start + sequence.rows[row].offset] = frames[row];
        }
        frameFrom.try_emplace(start + sequence.endOffset, none);
    }
    for (std::size_t index = 0; index < instructions.size(); ++index) {
        const auto after = frameFrom.upper_bound(index * instructionBytes);
        instructions[index].frame = after == frameFrom.begin() ? none : std::prev(after)->second;
    }
}

} // namespace rafter
