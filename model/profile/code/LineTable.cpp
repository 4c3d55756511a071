#include "model/profile/code/LineTable.h"

#include "model/base/Ascii.h"
#include "model/base/Utf8.h"
#include "model/profile/code/ByteCursor.h"

#include <algorithm>

namespace rafter {
namespace {

constexpr std::size_t mostLineRows = 20'000'000;
constexpr std::size_t mostSourceFiles = 100'000;
constexpr std::size_t longestSourcePath = 4096;

auto damagedLines() {
    return fail("the line table is damaged");
}

/// Whether a path is that of a toolkit's or an installed package's file.
bool isLibraryPath(std::string_view path) {
    return text::holdsAny(path, {"/usr/include/", "/usr/lib/", "/include/c++/", "-linux/include/",
                                 "/cuda/include/", "/include/crt/", "/include/cub/",
                                 "/include/thrust/", "/include/cuda/", "/include/cutlass/",
                                 "/include/cute/", "/site-packages/", "/dist-packages/",
                                 "/triton/language/", "/.julia/packages/", "/share/julia/",
                                 "/Program Files/", "/Program Files (x86)/"});
}

SourceFile fileAt(std::string_view folder, std::string_view name, std::uint64_t sizeBytes) {
    const bool isWhole = folder.empty() || name.starts_with('/');
    SourceFile file;
    file.path = printableUtf8((isWhole ? "" : std::string(folder) + '/') + std::string(name));
    std::ranges::replace(file.path, '\\', '/');
    file.name = file.path.substr(file.path.rfind('/') + 1);
    file.fromLibrary = isLibraryPath(file.path);
    file.sizeBytes = sizeBytes > 0 ? std::optional(sizeBytes) : std::nullopt;
    return file;
}

/// The state machine of one compilation unit, from section 6.2 of the DWARF standard.
class LineProgram {
public:
    LineProgram(std::string_view section, LineTable& table, std::size_t& rowCount)
        : m_section(section), m_table(table), m_rowCount(rowCount),
          m_firstFile(table.files.size()) {}

    Result<void> run(ByteCursor unit) {
        const auto version = unit.fixed<std::uint16_t>();
        if (version < 2 || version > 4) {
            return fail("the line table has DWARF version " + std::to_string(version) +
                        ", and Rafter reads 2 to 4");
        }
        ByteCursor header(unit.take(unit.fixed<std::uint32_t>()));
        if (auto done = readHeader(header, version); !done) {
            return done;
        }
        while (!unit.rest().empty()) {
            step(unit);
            if (m_rowCount > mostLineRows) {
                return fail("the line table is past Rafter's limit on rows (20 million)");
            }
        }
        return unit.ok() ? Result<void>() : damagedLines();
    }

private:
    Result<void> readHeader(ByteCursor& header, unsigned version) {
        m_addressUnit = header.fixed<std::uint8_t>();
        header.take(version >= 4 ? 2 : 1);
        m_lineBase = header.fixed<std::int8_t>();
        m_lineRange = header.fixed<std::uint8_t>();
        m_firstSpecial = header.fixed<std::uint8_t>();
        m_operandCounts = header.take(m_firstSpecial - 1ULL);
        std::vector<std::string_view> folders{""};
        for (auto folder = header.text(); !folder.empty(); folder = header.text()) {
            folders.push_back(folder);
        }
        for (auto name = header.text(); !name.empty(); name = header.text()) {
            const auto folder = header.unsignedLeb();
            header.unsignedLeb(); // The time of its last change.
            if (folder >= folders.size()) {
                return damagedLines();
            }
            if (m_table.files.size() >= mostSourceFiles ||
                folders[folder].size() + name.size() > longestSourcePath) {
                return fail("the line table is past Rafter's limit on files (100,000, with paths "
                            "of 4,096 bytes)");
            }
            m_table.files.push_back(fileAt(folders[folder], name, header.unsignedLeb()));
        }
        return header.ok() && m_lineRange > 0 ? Result<void>() : damagedLines();
    }

    void step(ByteCursor& unit) {
        enum : std::uint8_t {
            Extended,
            Copy,
            AdvancePc,
            AdvanceLine,
            SetFile,
            ConstAddPc = 8,
            FixedAdvancePc
        };
        const unsigned opcode = unit.fixed<std::uint8_t>();
        if (opcode >= m_firstSpecial) {
            advanceBySpecial(opcode);
            m_state.line += static_cast<std::uint64_t>(
                m_lineBase + static_cast<int>((opcode - m_firstSpecial) % m_lineRange));
            addRow();
            return;
        }
        switch (opcode) {
        case Extended:
            extendedStep(ByteCursor(unit.take(unit.unsignedLeb())));
            break;
        case Copy:
            addRow();
            break;
        case AdvancePc:
            m_state.offset += m_addressUnit * unit.unsignedLeb();
            break;
        case AdvanceLine:
            m_state.line += unit.signedLeb();
            break;
        case SetFile:
            m_state.file = unit.unsignedLeb();
            break;
        case ConstAddPc:
            advanceBySpecial(255);
            break;
        case FixedAdvancePc:
            m_state.offset += unit.fixed<std::uint16_t>();
            break;
        default:
            for (auto left = static_cast<std::uint8_t>(m_operandCounts[opcode - 1]); left > 0;
                 --left) {
                unit.unsignedLeb();
            }
        }
    }

    void extendedStep(ByteCursor operation) {
        enum : std::uint8_t { EndSequence = 1, SetAddress, SetCaller = 0x90 };
        const auto opcode = operation.fixed<std::uint8_t>();
        if (opcode == EndSequence) {
            closeSequence();
            m_state = {};
        } else if (opcode == SetAddress && !operation.rest().empty()) {
            closeSequence();
            m_sequence.addressPosition =
                static_cast<std::uint64_t>(operation.rest().data() - m_section.data());
            m_sequence.address = operation.fixed<std::uint64_t>();
            m_state.offset = 0;
        } else if (opcode == SetCaller) {
            m_state.callerRow = operation.unsignedLeb();
        }
    }

    void advanceBySpecial(unsigned opcode) {
        m_state.offset += m_addressUnit * ((opcode - m_firstSpecial) / m_lineRange);
    }

    void addRow() {
        auto& rows = m_sequence.rows;
        const bool hasFile = m_state.file - 1 < m_table.files.size() - m_firstFile;
        const bool hasCaller = m_state.callerRow - 1 < rows.size();
        rows.push_back(
            {m_state.offset,
             {hasFile ? static_cast<std::uint32_t>(m_firstFile + m_state.file - 1) : none,
              static_cast<std::uint32_t>(m_state.line),
              hasCaller ? static_cast<std::uint32_t>(m_state.callerRow - 1) : none}});
        ++m_rowCount;
    }

    void closeSequence() {
        m_sequence.endOffset = m_state.offset;
        if (!m_sequence.rows.empty()) {
            m_table.sequences.push_back(std::move(m_sequence));
        }
        m_sequence = {};
    }

    struct State {
        std::uint64_t offset = 0;
        std::uint64_t file = 1; ///< From 1, as is the caller's row.
        std::uint64_t line = 1;
        std::uint64_t callerRow = 0;
    };

    std::string_view m_section;
    LineTable& m_table;
    std::size_t& m_rowCount;
    std::size_t m_firstFile;
    std::uint64_t m_addressUnit = 1;
    std::int8_t m_lineBase = 0;
    unsigned m_lineRange = 1;
    unsigned m_firstSpecial = 1;
    std::string_view m_operandCounts;
    State m_state;
    LineTable::Sequence m_sequence;
};

} // namespace

Result<LineTable> readLineTable(std::string_view section) {
    LineTable table;
    std::size_t rowCount = 0;
    for (ByteCursor units(section); !units.rest().empty();) {
        const auto unit = units.take(units.fixed<std::uint32_t>());
        if (!units.ok()) {
            return damagedLines();
        }
        // A linker pads between units with zeros.
        if (unit.empty()) {
            continue;
        }
        if (auto done = LineProgram(section, table, rowCount).run(ByteCursor(unit)); !done) {
            return tl::unexpected(done.error());
        }
    }
    return table;
}

} // namespace rafter
