#include "ui/look/ActionButton.h"

#include <QAction>
#include <QMenu>

namespace rafter {

QPushButton* actionButton(QAction* action) {
    auto* button = new QPushButton(action->iconText());
    button->setToolTip(action->statusTip());
    button->setMenu(QMenu::menuInAction(action));
    button->setProperty("hasMenu", button->menu() != nullptr);
    button->setFocusPolicy(Qt::TabFocus);
    if (!action->isEnabled()) {
        button->hide();
    }
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::changed, button, [button, action] {
        button->setText(action->iconText());
        button->setToolTip(action->statusTip());
    });
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
    return button;
}

} // namespace rafter
