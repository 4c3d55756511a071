#pragma once

#include "ui/charts/ChartData.h"
#include "ui/charts/ChartInput.h"

#include <QWidget>

class QLineEdit;
class QPlainTextEdit;
class QTreeWidget;

namespace rafter {

/// The fields for a figure's words: its title, caption, runs and kernels.
class FigureEditor : public QWidget {
    Q_OBJECT

public:
    /// Unless `ofOneChart`, only the runs' labels can be changed.
    FigureEditor(const ChartInput& input, bool ofOneChart, QWidget* parent);

    /// Takes the words of the chart as it is without edits. Those that the user has changed stay.
    void setUnedited(const ChartData& chart);
    FigureEdits edits() const;

signals:
    void changed();

private:
    QLineEdit* m_title;
    QPlainTextEdit* m_caption;
    QList<QLineEdit*> m_runs;
    QTreeWidget* m_items;
    QString m_usualTitle;
    QString m_usualCaption;
    std::vector<std::string> m_usualRuns;
};

} // namespace rafter
