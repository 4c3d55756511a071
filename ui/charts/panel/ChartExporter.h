#pragma once

#include "ui/charts/export/ChartFiles.h"
#include "ui/work/LatestJob.h"

#include <QObject>

namespace rafter {

/// The panel's ways out: files and the clipboard. Remembers the last folder, format and size.
class ChartExporter : public QObject {
    Q_OBJECT

public:
    explicit ChartExporter(QWidget* panel);

    void setGuard(OutputGuard guard);

    void copy(const ChartData& chart, const std::optional<Viewport>& zoom);
    void exportImage(const ChartData& chart, const std::optional<Viewport>& zoom);
    void exportNumbers(const ChartData& chart);
    void exportAll(const ChartInput& input);

signals:
    void message(const QString& text);

private:
    void ask(std::vector<ChartData> charts, bool intoFolder, const ChartFileOptions& options);

    QWidget* m_panel;
    LatestJob m_job{this};
    QString m_folder;
    ChartFileOptions m_options;
};

} // namespace rafter
