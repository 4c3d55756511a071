#include "ui/window/RunsDialog.h"

#include "ui/look/Text.h"
#include "ui/window/Opener.h"
#include "ui/work/RunLoader.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

namespace rafter {

RunsDialog::RunsDialog(RunLoader* loader, Opener* opener, QWidget* parent)
    : QDialog(parent), m_loader(loader), m_list(new QTreeWidget) {
    setWindowTitle("Runs");
    setAttribute(Qt::WA_DeleteOnClose);
    resize(760, 380);
    m_list->setHeaderLabels({"Label", "Role", "File"});
    m_list->setRootIsDecorated(false);
    m_list->setTextElideMode(Qt::ElideLeft);
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_list->header()->resizeSection(0, 220);

    auto* buttons = new QVBoxLayout;
    const auto add = [&](const QString& text, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setObjectName(QString(text).remove('&'));
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
        buttons->addWidget(button);
    };
    const auto editLabel = [this] { m_list->editItem(m_list->currentItem(), 0); };
    add("&Show", [this] { change(&OpenRuns::show); });
    add("Make &Baseline", [this] { change(&OpenRuns::pin); });
    add("&Label", editLabel);
    add("Move &Up", [this] { moveBy(-1); });
    add("Move &Down", [this] { moveBy(1); });
    add("&Add…", [opener] { opener->compareWith(); });
    add("&Remove", [this] { change(&OpenRuns::remove); });
    buttons->addStretch();
    add("&Close", [this] { accept(); });
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(m_list, 1);
    layout->addLayout(buttons);

    connect(m_list, &QTreeWidget::itemDoubleClicked, this, editLabel);
    connect(m_list, &QTreeWidget::currentItemChanged, this,
            [this](QTreeWidgetItem* item) { m_row = m_list->indexOfTopLevelItem(item); });
    connect(m_list, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        m_row = m_list->indexOfTopLevelItem(item);
        change([item](OpenRuns& runs, std::size_t index) {
            runs.all()[index].label = item->text(0).simplified().toStdString();
        });
    });
    connect(loader, &RunLoader::opened, this, &RunsDialog::listRuns);
    connect(loader, &RunLoader::closed, this, &QDialog::close);
    listRuns();
}

void RunsDialog::listRuns() {
    const QSignalBlocker quiet(m_list);
    const auto& runs = *m_loader->runs();
    m_list->clear();
    for (const auto& open : runs.all()) {
        const auto* role = &open == runs.baseline()   ? "baseline"
                           : &open == &runs.current() ? "on show"
                                                      : "";
        auto* item =
            new QTreeWidgetItem(m_list, {toQString((open.run ? open.run : open.condensed)->label()),
                                         role, fromPath(open.source.path)});
        item->setFlags(item->flags() | Qt::ItemIsEditable);
    }
    m_row = std::clamp(m_row, 0, m_list->topLevelItemCount() - 1);
    m_list->setCurrentItem(m_list->topLevelItem(m_row));
}

void RunsDialog::change(const std::function<void(OpenRuns&, std::size_t)>& edit) {
    // While runs load, the list is about to change.
    if (m_row >= 0 && !m_loader->isLoading()) {
        m_loader->change([&](OpenRuns& runs) { edit(runs, m_row); });
    }
}

void RunsDialog::moveBy(int places) {
    if (const int to = m_row + places; to >= 0 && to < m_list->topLevelItemCount()) {
        change([this, to](OpenRuns& runs, std::size_t from) {
            runs.swapPlaces(from, to);
            m_row = to;
        });
    }
}

} // namespace rafter
