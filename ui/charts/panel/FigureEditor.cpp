#include "ui/charts/panel/FigureEditor.h"

#include "ui/charts/draw/Lettering.h"
#include "ui/charts/kinds/RunCaptions.h"
#include "ui/look/Text.h"

#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace rafter {
namespace {

enum ItemColumn { NameColumn, ShownColumn, LabelledColumn };

std::optional<std::string> ifChanged(const QString& text, const QString& usual) {
    return text == usual ? std::nullopt : std::optional(text.simplified().toStdString());
}

/// A row that can be ticked in two columns, and typed in only in the first.
class NameDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        return index.column() == NameColumn
                   ? QStyledItemDelegate::createEditor(parent, option, index)
                   : nullptr;
    }
};

} // namespace

FigureEditor::FigureEditor(const ChartInput& input, bool ofOneChart, QWidget* parent)
    : QWidget(parent), m_title(new QLineEdit), m_caption(new QPlainTextEdit),
      m_items(new QTreeWidget), m_usualRuns(allRunLabels(input)) {
    m_title->setObjectName("title");
    m_title->setPlaceholderText(tr("None"));
    m_caption->setObjectName("caption");
    m_caption->setPlaceholderText(tr("None"));
    m_caption->setTabChangesFocus(true);
    m_caption->setFixedHeight(3 * fontMetrics().height() + 16);
    m_items->setObjectName("items");
    m_items->setAccessibleName(tr("Kernels"));
    m_items->setHeaderLabels({tr("Name (double-click to change)"), tr("Shown"), tr("Labelled")});
    m_items->setRootIsDecorated(false);
    m_items->setUniformRowHeights(true);
    m_items->setTextElideMode(Qt::ElideMiddle);
    m_items->setItemDelegate(new NameDelegate(m_items));
    m_items->header()->setStretchLastSection(false);
    m_items->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_items->header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);

    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(tr("T&itle"), m_title);
    form->addRow(tr("C&aption"), m_caption);
    for (const auto& label : m_usualRuns) {
        auto* field = new QLineEdit(toQString(label));
        field->setObjectName(QString("run%1").arg(m_runs.size()));
        field->setPlaceholderText(tr("None"));
        m_runs << field;
        form->addRow(m_usualRuns.size() == 1 ? tr("Run")
                     : m_usualRuns.size() == 2
                         ? tr("Run %1").arg(toQString(sideLetter(m_runs.size() - 1)))
                         : tr("Run %1").arg(m_runs.size()),
                     field);
        connect(field, &QLineEdit::textChanged, this, &FigureEditor::changed);
    }
    form->addRow(m_items);
    for (QWidget* field : std::array<QWidget*, 3>{m_title, m_caption, m_items}) {
        form->setRowVisible(field, ofOneChart);
    }
    connect(m_title, &QLineEdit::textChanged, this, &FigureEditor::changed);
    connect(m_caption, &QPlainTextEdit::textChanged, this, &FigureEditor::changed);
    connect(m_items, &QTreeWidget::itemChanged, this, &FigureEditor::changed);
}

void FigureEditor::setUnedited(const ChartData& chart) {
    const QSignalBlocker quiet(this);
    const auto made = edits();
    m_usualTitle = toQString(chart.title);
    m_usualCaption = captionOf(chart);
    m_title->setText(made.title ? m_title->text() : m_usualTitle);
    m_caption->setPlainText(made.caption ? m_caption->toPlainText() : m_usualCaption);
    m_items->clear();
    for (const auto& item : chart.items) {
        const auto name = made.names.contains(item.label) ? made.names.at(item.label) : item.label;
        auto* row = new QTreeWidgetItem(m_items, {toQString(name.empty() ? item.label : name)});
        row->setSizeHint(NameColumn, {0, fontMetrics().height() + 8});
        row->setFlags(row->flags() | Qt::ItemIsEditable);
        row->setData(NameColumn, Qt::UserRole, toQString(item.label));
        row->setToolTip(NameColumn, plainTooltip(toQString(item.label)));
        row->setCheckState(ShownColumn,
                           made.hidden.contains(item.label) ? Qt::Unchecked : Qt::Checked);
        row->setCheckState(LabelledColumn, name.empty() ? Qt::Unchecked : Qt::Checked);
    }
}

FigureEdits FigureEditor::edits() const {
    FigureEdits edits{ifChanged(m_title->text(), m_usualTitle),
                      ifChanged(m_caption->toPlainText(), m_usualCaption)};
    for (const auto* field : m_runs) {
        edits.runLabels.push_back(field->text().toStdString());
    }
    if (edits.runLabels == m_usualRuns) {
        edits.runLabels.clear();
    }
    for (int index = 0; index < m_items->topLevelItemCount(); ++index) {
        const auto& row = *m_items->topLevelItem(index);
        const auto label = row.data(NameColumn, Qt::UserRole).toString();
        if (row.checkState(ShownColumn) == Qt::Unchecked) {
            edits.hidden.insert(label.toStdString());
        } else if (const auto name = ifChanged(
                       row.checkState(LabelledColumn) == Qt::Checked ? row.text(NameColumn) : "",
                       label)) {
            edits.names[label.toStdString()] = *name;
        }
    }
    return edits;
}

} // namespace rafter
