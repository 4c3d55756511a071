#include "ui/charts/panel/ChartExporter.h"

#include "ui/charts/panel/ExportDialog.h"
#include "ui/look/Text.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>

namespace rafter {

ChartExporter::ChartExporter(QWidget* panel)
    : QObject(panel), m_panel(panel), m_folder(QDir::currentPath()) {}

void ChartExporter::setGuard(OutputGuard guard) {
    m_options.guard = std::move(guard);
}

void ChartExporter::copy(const ChartData& chart, const std::optional<Viewport>& zoom) {
    auto options = m_options.image;
    options.zoom = zoom;
    m_job.start([recorded = recordChart(chart, options)](
                    const std::stop_token&) { return recorded.and_then(chartImage); },
                [this](const Result<QImage>& image) {
                    if (image) {
                        QApplication::clipboard()->setImage(*image);
                    }
                    emit message(image ? tr("Copied the chart") : errorText(image.error()));
                });
}

void ChartExporter::exportImage(const ChartData& chart, const std::optional<Viewport>& zoom) {
    auto options = m_options;
    options.image.zoom = zoom;
    ask({chart}, false, options);
}

void ChartExporter::exportNumbers(const ChartData& chart) {
    auto options = m_options;
    options.format = ChartFormat::Csv;
    ask({chart}, false, options);
}

void ChartExporter::exportAll(const ChartInput& input) {
    m_job.start([input](const std::stop_token&) { return buildAllCharts(input); },
                [this](ChartSet set) {
                    if (set.charts.empty()) {
                        emit message(tr("The data allows no chart"));
                    } else {
                        ask(std::move(set.charts), true, m_options);
                    }
                });
}

void ChartExporter::ask(std::vector<ChartData> charts, bool intoFolder,
                        const ChartFileOptions& options) {
    using Into = ExportDialog::Into;
    const auto count = charts.size();
    const auto path =
        QDir(m_folder).filePath(intoFolder ? "charts" : QString::fromStdString(charts.front().id));
    auto* dialog = new ExportDialog(std::move(charts), intoFolder ? Into::Folder : Into::File, path,
                                    options, m_panel);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog, count, intoFolder] {
        m_folder = QFileInfo(dialog->path()).path();
        if (dialog->options().format != ChartFormat::Csv) {
            m_options = dialog->options();
            m_options.image.zoom.reset();
        }
        emit message(intoFolder ? tr("Wrote %1 charts to %2").arg(count).arg(dialog->path())
                                : tr("Wrote %1").arg(dialog->path()));
    });
    dialog->open();
}

} // namespace rafter
