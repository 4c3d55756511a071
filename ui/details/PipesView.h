#pragma once

#include "model/export/document/UnitTables.h"

#include <QWidget>

class QLabel;

namespace rafter {

class SmallTable;

/// The load of each pipe, the instruction mix and the issue slots.
class PipesView : public QWidget {
public:
    explicit PipesView(QWidget* parent = nullptr);

    /// False if no side has anything to show.
    bool setSides(const std::vector<UnitSide>& sides);

private:
    QLabel* m_issueSlots;
    SmallTable* m_pipes;
    SmallTable* m_mix;
};

} // namespace rafter
