#include "ui/window/StartPage.h"

#include "ui/look/Labels.h"
#include "ui/table/SmallTable.h"
#include "ui/window/Opener.h"
#include "ui/work/Samples.h"

#include <QApplication>
#include <QFileInfo>
#include <QGridLayout>
#include <QHeaderView>
#include <QPushButton>

namespace rafter {
namespace {

SmallTable* makeList(const QString& name, const std::function<void(int)>& open) {
    auto* list = new SmallTable;
    list->setObjectName(name);
    list->setAccessibleName(name);
    list->setProperty("tone", "card");
    list->horizontalHeader()->hide();
    list->verticalHeader()->setDefaultSectionSize(list->fontMetrics().height() + 14);
    list->setSelectionMode(QAbstractItemView::SingleSelection);
    list->viewport()->setCursor(Qt::PointingHandCursor);
    const auto openRow = [open](const QModelIndex& index) { open(index.row()); };
    QObject::connect(list, &SmallTable::clicked, list, openRow);
    QObject::connect(list, &SmallTable::activated, list, openRow);
    return list;
}

QLayout* makeTitle(const QFont& font) {
    auto* icon = new QLabel;
    icon->setPixmap(QApplication::windowIcon().pixmap(64));
    auto* name = plainLabel("Rafter");
    name->setFont(scaledFont(font, 2.3, true));
    auto* purpose = plainLabel("Find what to fix first in a GPU program.", "muted");
    purpose->setFont(scaledFont(font, 1.2));
    auto* title = new QGridLayout;
    title->setHorizontalSpacing(16);
    title->setVerticalSpacing(0);
    title->addWidget(icon, 0, 0, 2, 1);
    title->addWidget(name, 0, 1);
    title->addWidget(purpose, 1, 1);
    title->setColumnStretch(1, 1);
    return title;
}

QLayout* makeButtons(Opener* opener) {
    auto* buttons = new QHBoxLayout;
    const auto add = [&](const QString& text, void (Opener::*act)()) {
        auto* button = new QPushButton(text);
        button->setMinimumSize(130, 32);
        QObject::connect(button, &QPushButton::clicked, opener, act);
        buttons->addWidget(button);
        return button;
    };
    setTone(add("Open…", &Opener::chooseFiles), "primary");
    add("Open Folder…", &Opener::chooseFolder);
    add("Record…", &Opener::record);
    buttons->addStretch();
    return buttons;
}

} // namespace

StartPage::StartPage(RunLoader* loader, Opener* opener)
    : m_recent(makeList("Recent files",
                        [this, opener](int row) { opener->open({m_recentFiles[row]}); })) {
    m_recent->setPlaceholder("The files that you open appear here.");
    const auto samples = samplesIn(samplesFolder());
    auto* sampleList =
        makeList("Samples", [loader, samples](int row) { loader->open(samples[row].runs); });
    sampleList->setPlaceholder("No samples are installed.");
    CellTable table{{{"Sample"}}, {}};
    for (const auto& sample : samples) {
        table.rows.push_back({{.text = sample.title, .detail = sample.kind}});
    }
    sampleList->setTable(std::move(table));

    auto* lists = new QGridLayout;
    lists->setHorizontalSpacing(20);
    for (const auto& [column, list] : {std::pair(0, m_recent), {1, sampleList}}) {
        auto* heading = plainLabel(list->objectName());
        heading->setFont(scaledFont(font(), 1.1, true));
        lists->addWidget(heading, 0, column);
        lists->addWidget(list, 1, column);
    }
    auto* hint =
        plainLabel("Drop a profile on this window, or several to compare them: Nsight Compute "
                   "reports, CSV and terminal text, Nsight Systems exports, PyTorch "
                   "traces, nvprof output or Rafter recordings.",
                   "muted");
    hint->setWordWrap(true);

    auto* content = new QWidget;
    content->setMaximumSize(900, 640);
    auto* column = new QVBoxLayout(content);
    column->setSpacing(16);
    column->addLayout(makeTitle(font()));
    column->addLayout(makeButtons(opener));
    column->addWidget(hint);
    column->addLayout(lists, 1);
    (new QHBoxLayout(this))->addWidget(content);
}

void StartPage::setRecentFiles(const QStringList& paths) {
    m_recentFiles = paths;
    CellTable table{{{"File"}}, {}};
    for (const auto& path : paths) {
        const QFileInfo file(path);
        table.rows.push_back({{.text = file.fileName(), .detail = file.path(), .tooltip = path}});
    }
    m_recent->setTable(std::move(table));
}

} // namespace rafter
