#include "ui/charts/panel/ChartTabs.h"

#include "ui/look/Text.h"

#include <QActionGroup>
#include <QEvent>
#include <QMenu>
#include <QTabBar>
#include <QToolButton>

#include <algorithm>

namespace rafter {

ChartTabs::ChartTabs(QWidget* parent)
    : QWidget(parent), m_tabs(new QTabBar(this)), m_more(new QToolButton(this)),
      m_allowed(panelCharts().size(), true) {
    m_tabs->setObjectName("chartTabs");
    m_tabs->setAccessibleName(tr("Charts"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    m_more->setObjectName("moreCharts");
    m_more->setText(tr("More"));
    m_more->setAutoRaise(true);
    m_more->setPopupMode(QToolButton::InstantPopup);
    m_more->setMenu(new QMenu(m_more));
    auto* group = new QActionGroup(this);
    for (const auto* chart : panelCharts()) {
        m_tabs->addTab(toQString(chart->title()));
        auto* action = group->addAction(toQString(chart->title()));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, chart] { emit chosen(chart); });
    }
    m_more->menu()->addActions(group->actions());
    connect(m_tabs, &QTabBar::currentChanged, this,
            [this](int index) { emit chosen(panelCharts()[index]); });
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void ChartTabs::setCurrent(const Chart* chart) {
    m_current = static_cast<int>(std::ranges::find(panelCharts(), chart) - panelCharts().begin());
    m_more->menu()->actions().at(m_current)->setChecked(true);
    fitTabs();
}

void ChartTabs::setInput(const ChartInput& input) {
    const bool open = input.run || input.comparison;
    for (std::size_t index = 0; index < m_allowed.size(); ++index) {
        const auto* chart = panelCharts()[index];
        m_allowed[index] = !open || !chart->unavailable(input);
        const auto title = toQString(chart->title());
        auto* action = m_more->menu()->actions().at(static_cast<qsizetype>(index));
        action->setText(m_allowed[index] ? title : tr("%1 (no data)").arg(title));
    }
    fitTabs();
}

QSize ChartTabs::sizeHint() const {
    return minimumSizeHint();
}

QSize ChartTabs::minimumSizeHint() const {
    return {180, std::max(m_tabs->sizeHint().height(), m_more->sizeHint().height())};
}

bool ChartTabs::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show) {
        fitTabs();
    }
    return QWidget::event(event);
}

void ChartTabs::fitTabs() {
    const QSignalBlocker quiet(m_tabs);
    const auto more = m_more->sizeHint();
    m_tabs->setTabVisible(m_current, true);
    m_tabs->setCurrentIndex(m_current);
    for (int index = 0; index < m_tabs->count(); ++index) {
        m_tabs->setTabVisible(index, m_allowed[index] || index == m_current);
    }
    // QTabBar forgets to lay itself out when the last call above changed nothing.
    m_tabs->setIconSize(m_tabs->iconSize());
    for (int index = m_tabs->count();
         index-- > 0 && m_tabs->sizeHint().width() + more.width() > width();) {
        if (index != m_current && m_tabs->isTabVisible(index)) {
            m_tabs->setTabVisible(index, false);
        }
    }
    const int tabsWidth = std::min(m_tabs->sizeHint().width(), width() - more.width());
    m_tabs->setGeometry(0, 0, tabsWidth, height());
    m_more->setGeometry({QPoint(tabsWidth, (height() - more.height()) / 2), more});
}

} // namespace rafter
