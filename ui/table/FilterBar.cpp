#include "ui/table/FilterBar.h"

#include "ui/look/ActionButton.h"
#include "ui/look/Labels.h"
#include "ui/look/Text.h"
#include "ui/table/FilterBox.h"
#include "ui/work/ViewState.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QShortcut>

#include <set>

namespace rafter {
namespace {

using Choices = std::vector<FilterBox::Choice>;

/// Longer lists are cut; a row's context menu still filters by any range or operator.
constexpr std::uint32_t mostChoices = 1000;

Choices rangeChoices(const Profile& profile) {
    std::map<std::uint32_t, std::vector<std::uint32_t>> children;
    for (std::uint32_t range = 0; range < profile.ranges.size() && range < mostChoices; ++range) {
        children[profile.ranges[range].parent].push_back(range);
    }
    Choices choices;
    const auto addBelow = [&](const auto& self, std::uint32_t parent, int depth) -> void {
        for (const auto range : children[parent]) {
            choices.push_back({toQString(profile.rangePath(range)),
                               toQString(profile.ranges[range].name), depth});
            self(self, range, depth + 1);
        }
    };
    addBelow(addBelow, none, 0);
    return choices;
}

Choices choicesOf(const std::set<std::string_view>& names) {
    Choices choices;
    for (const auto name : names) {
        choices.push_back({toQString(name), toQString(name)});
    }
    return choices;
}

Choices operatorChoices(const Profile& profile) {
    std::set<std::string_view> names;
    for (std::uint32_t op = 0; op < profile.operators.size() && op < mostChoices; ++op) {
        names.insert(profile.operators[op]);
    }
    return choicesOf(names);
}

Choices categoryChoices(const Profile& profile) {
    std::set<std::string_view> names;
    for (const auto& kernel : profile.kernels) {
        names.insert(categoryId(kernel.category));
    }
    return choicesOf(names);
}

} // namespace

FilterBar::FilterBar(ViewState* state)
    : m_state(state), m_text(new QLineEdit), m_groupLabel(plainLabel("&Group by", "muted")),
      m_groupBy(new QComboBox), m_range(new FilterBox("Range", "All ranges")),
      m_operator(new FilterBox("Operator", "All operators")),
      m_category(new FilterBox("Category", "All categories")) {
    m_text->setObjectName("filter");
    m_text->setAccessibleName("Filter kernels");
    m_text->setPlaceholderText("Filter kernels (regex)");
    m_text->setToolTip("A regular expression (Ctrl+F). It ignores case unless it has a capital.");
    m_text->setClearButtonEnabled(true);
    m_text->setMinimumWidth(100);
    m_groupBy->setObjectName("groupBy");
    m_groupBy->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_groupLabel->setBuddy(m_groupBy);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 5, 8, 5);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_groupLabel);
    layout->addWidget(m_groupBy);
    for (auto* box : {m_range, m_operator, m_category}) {
        layout->addWidget(box);
        connect(box, &QComboBox::activated, this, &FilterBar::takeFilter);
    }
    connect(m_groupBy, &QComboBox::activated, this, [this] {
        m_state->setGroupBy(static_cast<GroupBy>(m_groupBy->currentData().toInt()));
    });
    connect(state, &ViewState::runsChanged, this, &FilterBar::offerChoices);
    connect(state, &ViewState::queryChanged, this, &FilterBar::showChoices);
    connect(m_text, &QLineEdit::textChanged, this, &FilterBar::takeFilter);
    connect(m_text, &QLineEdit::returnPressed, this, &FilterBar::left);
    new QShortcut(Qt::Key_Down, m_text, this, &FilterBar::left, Qt::WidgetShortcut);
}

void FilterBar::offerChoices() {
    const auto& query = m_state->query();
    if (!query.run) {
        return;
    }
    m_groupBy->clear();
    for (const auto by : m_state->possibleGroupings()) {
        m_groupBy->addItem(toQString(info(by).label), static_cast<int>(by));
    }
    m_groupBy->setVisible(m_groupBy->count() > 1);
    m_groupLabel->setVisible(m_groupBy->count() > 1);
    const auto& profile = query.run->profile();
    m_range->setChoices(rangeChoices(profile));
    m_operator->setChoices(operatorChoices(profile));
    m_category->setChoices(categoryChoices(profile));
}

void FilterBar::showChoices() {
    const auto& filter = m_state->choices().filter;
    m_groupBy->setCurrentIndex(m_groupBy->findData(static_cast<int>(m_state->choices().by)));
    m_range->setValue(toQString(filter.range));
    m_operator->setValue(toQString(filter.op));
    m_category->setValue(filter.category ? toQString(categoryId(*filter.category)) : "");
    if (m_text->text() != toQString(filter.kernelRegex)) {
        const QSignalBlocker quiet(m_text);
        m_text->setText(toQString(filter.kernelRegex));
    }
}

void FilterBar::takeFilter() {
    auto filter = m_state->choices().filter;
    filter.kernelRegex = m_text->text().toStdString();
    filter.range = m_range->value().toStdString();
    filter.op = m_operator->value().toStdString();
    filter.category = categoryFromId(m_category->value().toStdString());
    m_state->setFilter(filter);
}

void FilterBar::focusText() {
    m_text->setFocus(Qt::ShortcutFocusReason);
    m_text->selectAll();
}

void FilterBar::addButton(QAction* action) {
    layout()->addWidget(actionButton(action));
}

} // namespace rafter
