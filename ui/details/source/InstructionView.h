#pragma once

#include "model/export/document/SourceDocument.h"
#include "ui/table/CellView.h"

namespace rafter {

using SourceListingPtr = std::shared_ptr<const SourceListing>;

/// Every instruction of one build, in its order. Rows are made as they come into sight.
class InstructionView : public CellView {
    Q_OBJECT

public:
    explicit InstructionView(QWidget* parent = nullptr);

    /// `listing` may be null.
    void setBuild(SourceListingPtr listing, std::size_t build);

    /// Selects a line's instructions, and scrolls to the costliest.
    void showLine(LinePlace place);

signals:
    /// The user went to one of its instructions.
    void lineChosen(rafter::LinePlace place);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    class Model;

    Model* m_model;
    bool m_selecting = false;
};

} // namespace rafter
