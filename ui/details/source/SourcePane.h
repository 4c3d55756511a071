#pragma once

#include "ui/details/source/InstructionView.h"

class QComboBox;
class QLabel;
class QSplitter;

namespace rafter {

class CodeView;
class SmallTable;

/// One kernel: its lines by cost, over its source and its instructions, all three linked.
class SourcePane : public QWidget {
    Q_OBJECT

public:
    explicit SourcePane(QWidget* parent = nullptr);

    /// Stays on its line if the kernel is the same, and else opens on the costliest.
    void setListing(const QString& title, SourceListingPtr listing, const QString& moreNotes);
    void setFailure(const QString& title, const QString& reason);

    /// `beside` the source, or below it where the pane is narrow.
    void showInstructions(bool shown, bool beside);
    void showLine(std::string_view fileName, std::uint32_t line);

private:
    /// `origin` is the view in which the user chose it, which stays as it is.
    void goTo(LinePlace place, const QWidget* origin = nullptr);
    void showFile(std::uint32_t file);
    void showParts();

    QLabel* m_title;
    QLabel* m_notes;
    QComboBox* m_builds;
    SmallTable* m_lines;
    CodeView* m_code;
    InstructionView* m_instructions;
    QSplitter* m_down;
    QSplitter* m_across;
    SourceListingPtr m_listing;
    std::vector<LinePlace> m_ranked;
    LinePlace m_place;
    std::uint32_t m_shownFile = none;
    bool m_wantsInstructions = true;
    bool m_going = false;
};

} // namespace rafter
