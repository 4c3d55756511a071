#include "ui/details/PipesView.h"

#include "ui/look/Labels.h"
#include "ui/look/Layouts.h"
#include "ui/look/Text.h"
#include "ui/table/SmallTable.h"

#include <QSplitter>

#include <numeric>

namespace rafter {

PipesView::PipesView(QWidget* parent)
    : QWidget(parent), m_issueSlots(plainLabel()), m_pipes(new SmallTable), m_mix(new SmallTable) {
    m_issueSlots->setObjectName("issueSlots");
    m_issueSlots->setWordWrap(true);
    m_issueSlots->setContentsMargins(10, 6, 10, 6);
    m_pipes->setObjectName("pipes");
    m_pipes->setAccessibleName("Pipes");
    m_mix->setObjectName("instructionMix");
    m_mix->setAccessibleName("Instruction mix");
    m_mix->setPlaceholder("The profile has no instruction counts.");
    auto* tables = new QSplitter;
    tables->setHandleWidth(1);
    tables->addWidget(m_pipes);
    tables->addWidget(m_mix);
    tables->setSizes({5500, 4500});
    auto* layout = flushColumn(this);
    layout->addWidget(m_issueSlots);
    layout->addWidget(tables, 1);
}

bool PipesView::setSides(const std::vector<UnitSide>& sides) {
    QStringList sentences;
    for (const auto& side : sides) {
        if (const auto text = describeIssueSlots(side.metrics);
            !text.empty() && sides.size() <= 2) {
            sentences << (sides.size() > 1 ? toQString(side.title).left(60) + ": " : "") +
                             toQString(text);
        }
    }
    m_issueSlots->setText(sentences.join('\n'));
    m_issueSlots->setVisible(!sentences.isEmpty());
    std::vector<int> bars(sides.size());
    std::iota(bars.begin(), bars.end(), 1);
    const auto pipes = pipeTable(sides);
    const auto mix = instructionMixTable(sides);
    m_pipes->setTable(toCellTable(pipes), -1, bars);
    m_mix->setTable(toCellTable(mix), -1, bars);
    // Tensor activity by itself is in the table of kernels already.
    return pipes.rows.size() > 1 || !mix.rows.empty();
}

} // namespace rafter
