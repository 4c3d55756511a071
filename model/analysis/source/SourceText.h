#pragma once

#include "model/profile/code/CodeProfile.h"

#include <filesystem>

namespace rafter {

/// A source file, ready to show.
struct SourceText {
    SourceFile file; ///< Without its text.
    /// Printable, with spaces for tabs; empty if the text was not found.
    std::vector<std::string> lines;
    bool changed = false;           ///< Its size is not the one that it had when it was compiled.
    std::filesystem::path readFrom; ///< Empty unless the text is from the source folder.

    /// Counted from 1, without indentation; empty past the end.
    std::string_view trimmedLine(std::uint32_t number) const;
};

/// The text in the profile, or else that of the file of the same name under `folder`, which may be
/// empty. No other place is looked at, since a profile could name any file of this machine.
SourceText findSourceText(SourceFile file, const std::filesystem::path& folder);

} // namespace rafter
