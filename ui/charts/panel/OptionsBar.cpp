#include "ui/charts/panel/OptionsBar.h"

#include "ui/charts/kinds/RunCaptions.h"
#include "ui/charts/kinds/ScatterAxes.h"
#include "ui/look/Labels.h"
#include "ui/look/Text.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QCompleter>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QScreen>
#include <QToolButton>
#include <QVBoxLayout>

namespace rafter {
namespace {

/// A completer makes its list as narrow as the box, and keeps only that much on the screen.
class Completions : public QListView {
public:
    Completions() {
        setTone(this, "popup");
        setEditTriggers(NoEditTriggers);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setTextElideMode(Qt::ElideMiddle);
        setMinimumWidth(fontMetrics().averageCharWidth() * 72);
    }

protected:
    void moveEvent(QMoveEvent* event) override {
        QListView::moveEvent(event);
        if (const int last = screen()->availableGeometry().right() + 1 - width(); x() > last) {
            move(last, y());
        }
    }
};

} // namespace

/// An enumeration among the options, with a label for each of its values.
struct OptionsBar::Choice {
    template <typename Enum>
    Choice(std::string_view chart, QString words, QStringList values, Enum ChartOptions::* field)
        : chartId(chart), title(std::move(words)), labels(std::move(values)),
          get([=](const ChartOptions& options) { return static_cast<int>(options.*field); }),
          set([=](ChartOptions& options, int value) {
              options.*field = static_cast<Enum>(value);
          }) {}

    std::string_view chartId;
    QString title;
    QStringList labels;
    std::function<int(const ChartOptions&)> get;
    std::function<void(ChartOptions&, int)> set;
};

OptionsBar::OptionsBar(QAction* customPeaks, QWidget* parent) : QWidget(parent) {
    (new QVBoxLayout(this))->setContentsMargins(6, 2, 2, 2);
    const auto addPeaks = [customPeaks](QHBoxLayout* row) {
        auto* peaks = new QToolButton;
        peaks->setDefaultAction(customPeaks);
        peaks->setAutoRaise(true);
        row->addWidget(peaks, 0, Qt::AlignRight);
    };
    addPeaks(addChoice(
        {"roofline", tr("Bytes of"), {"DRAM", "L2", "L1", tr("Shared")}, &ChartOptions::level}));
    addPeaks(addPage("utilization"));
    addChoice({"stalls",
               tr("Show"),
               {tr("Shares"), tr("Cycles per instruction")},
               &ChartOptions::stalls});
    addChoice({"cache", tr("Hit rate of"), {"L2", "L1"}, &ChartOptions::cache});
    addBreakdowns();
    addScatterAxes();
}

QHBoxLayout* OptionsBar::addPage(std::string_view chartId) {
    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    row->setContentsMargins({});
    row->setSpacing(2);
    layout()->addWidget(page);
    m_pages.emplace_back(chartId, page);
    return row;
}

QHBoxLayout* OptionsBar::addChoice(const Choice& choice) {
    auto* row = addPage(choice.chartId);
    row->addWidget(new QLabel(choice.title));
    row->addSpacing(4);
    auto* group = new QButtonGroup(this);
    for (const auto& label : choice.labels) {
        auto* button = new QToolButton;
        button->setText(label);
        button->setAccessibleName(choice.title + ' ' + label);
        button->setCheckable(true);
        button->setAutoRaise(true);
        group->addButton(button, static_cast<int>(group->buttons().size()));
        row->addWidget(button);
    }
    row->addStretch();
    connect(group, &QButtonGroup::idToggled, this, [this, choice](int value, bool checked) {
        if (checked && value != choice.get(m_options)) {
            auto options = m_options;
            choice.set(options, value);
            emit changed(options);
        }
    });
    m_refreshers.emplace_back(
        [this, group, get = choice.get] { group->button(get(m_options))->setChecked(true); });
    return row;
}

void OptionsBar::addBreakdowns() {
    auto* row = addPage("breakdown");
    m_breakdowns = new QComboBox;
    m_breakdowns->setObjectName("breakdown");
    m_breakdowns->setAccessibleName(tr("Breakdown by"));
    m_breakdowns->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    row->setSpacing(6);
    row->addWidget(new QLabel(tr("By")));
    row->addWidget(m_breakdowns);
    row->addStretch();
    connect(m_breakdowns, &QComboBox::activated, this, [this] {
        auto options = m_options;
        options.breakdown = static_cast<GroupBy>(m_breakdowns->currentData().toInt());
        emit changed(options);
    });
}

void OptionsBar::listBreakdowns(const ChartInput& input) {
    m_breakdowns->clear();
    for (const auto& grouping : groupings()) {
        if (grouping.by == m_options.breakdown ||
            (!isOfKernels(grouping.by) && !requireGrouping(input, grouping.by))) {
            m_breakdowns->addItem(toQString(grouping.label), static_cast<int>(grouping.by));
        }
    }
    m_breakdowns->setCurrentIndex(m_breakdowns->findData(static_cast<int>(m_options.breakdown)));
}

void OptionsBar::addScatterAxes() {
    auto* row = addPage("scatter");
    row->setSpacing(6);
    for (std::size_t axis = 0; axis < m_axes.size(); ++axis) {
        auto* box = m_axes[axis] = new QComboBox;
        box->setObjectName(axis == 0 ? "scatterX" : "scatterY");
        box->setAccessibleName(axis == 0 ? tr("Horizontal axis") : tr("Vertical axis"));
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(6);
        box->completer()->setCompletionMode(QCompleter::PopupCompletion);
        box->completer()->setFilterMode(Qt::MatchContains);
        box->completer()->setPopup(new Completions);
        row->addWidget(new QLabel(axis == 0 ? "x" : "y"));
        row->addWidget(box, 1);
        connect(box, &QComboBox::activated, this, [this, axis](int index) {
            auto options = m_options;
            (axis == 0 ? options.scatterX : options.scatterY) = m_scatterChoices.at(index).first;
            emit changed(options);
        });
        connect(box->lineEdit(), &QLineEdit::editingFinished, this, [this, box] {
            const auto typed = box->currentText();
            if (box->findText(typed, Qt::MatchFixedString) < 0) {
                box->setEditText(box->itemText(box->currentIndex()));
                if (!typed.isEmpty()) {
                    emit refused(tr("This profile has no metric or counter \"%1\".").arg(typed));
                }
            }
        });
    }
}

void OptionsBar::listScatterChoices(const ChartInput& input) {
    if (auto choices = scatterChoices(input); choices != m_scatterChoices) {
        m_scatterChoices = std::move(choices);
        QStringList labels;
        for (const auto& [name, label] : m_scatterChoices) {
            labels.push_back(QString::fromStdString(label));
        }
        for (auto* box : m_axes) {
            box->clear();
            box->addItems(labels);
        }
    }
    const auto names = scatterNames(input);
    for (std::size_t axis = 0; axis < m_axes.size(); ++axis) {
        const auto found = std::ranges::find(m_scatterChoices, names[axis],
                                             &std::pair<std::string, std::string>::first);
        m_axes[axis]->setCurrentIndex(found == m_scatterChoices.end()
                                          ? -1
                                          : static_cast<int>(found - m_scatterChoices.begin()));
        m_axes[axis]->lineEdit()->setCursorPosition(0);
    }
}

void OptionsBar::showFor(std::string_view chartId, const ChartInput& input) {
    m_options = input.options;
    for (const auto& refresh : m_refreshers) {
        refresh();
    }
    if (chartId == "scatter") {
        listScatterChoices(input);
    } else if (chartId == "breakdown") {
        listBreakdowns(input);
    }
    bool any = false;
    for (const auto& [id, page] : m_pages) {
        page->setVisible(id == chartId);
        any = any || id == chartId;
    }
    setVisible(any);
}

} // namespace rafter
