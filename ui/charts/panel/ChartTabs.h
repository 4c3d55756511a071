#pragma once

#include "ui/charts/kinds/Charts.h"

#include <QWidget>

class QTabBar;
class QToolButton;

namespace rafter {

/// A tab for each chart that fits, always among them the current one, and a menu of all.
class ChartTabs : public QWidget {
    Q_OBJECT

public:
    explicit ChartTabs(QWidget* parent = nullptr);

    void setCurrent(const Chart* chart);

    /// Charts that the input does not allow give up their tabs, but stay in the menu.
    void setInput(const ChartInput& input);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void chosen(const rafter::Chart* chart);

protected:
    bool event(QEvent* event) override;

private:
    void fitTabs();

    QTabBar* m_tabs;
    QToolButton* m_more;
    int m_current = 0;
    std::vector<bool> m_allowed;
};

} // namespace rafter
