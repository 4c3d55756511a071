#pragma once

#include "ui/charts/ChartInput.h"

#include <QWidget>

class QComboBox;
class QHBoxLayout;

namespace rafter {

/// The controls of one chart's options. Hides itself for a chart that has none.
class OptionsBar : public QWidget {
    Q_OBJECT

public:
    OptionsBar(QAction* customPeaks, QWidget* parent);

    void showFor(std::string_view chartId, const ChartInput& input);

signals:
    void changed(const rafter::ChartOptions& options);
    /// Says why what was typed is not taken.
    void refused(const QString& reason);

private:
    struct Choice;

    /// These two return the row of the new page.
    QHBoxLayout* addPage(std::string_view chartId);
    QHBoxLayout* addChoice(const Choice& choice);
    void addBreakdowns();
    void listBreakdowns(const ChartInput& input);
    void addScatterAxes();
    void listScatterChoices(const ChartInput& input);

    ChartOptions m_options;
    std::vector<std::pair<std::string_view, QWidget*>> m_pages;
    std::vector<std::function<void()>> m_refreshers;
    QComboBox* m_breakdowns = nullptr;
    std::array<QComboBox*, 2> m_axes{};
    std::vector<std::pair<std::string, std::string>> m_scatterChoices;
};

} // namespace rafter
