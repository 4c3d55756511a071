#pragma once

#include "ui/details/Details.h"

#include <QStackedWidget>

namespace rafter {

class MemoryDiagram;
class Page;
class SmallTable;

/// The traffic and the hit rates from the SMs through L1 and L2 to DRAM, over a table of the
/// accesses by memory space.
class MemoryView : public QStackedWidget {
public:
    explicit MemoryView(QWidget* parent = nullptr);

    /// One subject, or two whose values are shown as "first → second".
    void setSubjects(const std::vector<DetailSubject>& subjects);

private:
    MemoryDiagram* m_diagram;
    SmallTable* m_accesses;
    Page* m_lacking;
};

} // namespace rafter
