#include "ui/export/Exporter.h"

#include "model/export/Anonymize.h"
#include "model/export/file/ExportFile.h"
#include "model/files/AtomicFile.h"
#include "ui/charts/panel/ChartPanel.h"
#include "ui/export/RunExportDialog.h"
#include "ui/look/FileDialogs.h"
#include "ui/look/Text.h"
#include "ui/report/WriteReport.h"
#include "ui/table/KernelTable.h"
#include "ui/table/RowsAsText.h"
#include "ui/table/TablePane.h"
#include "ui/work/RunLoader.h"
#include "ui/work/Samples.h"

namespace rafter {

Exporter::Exporter(RunLoader* loader, const ViewState* state, TablePane* tables, ChartPanel* charts,
                   QWidget* window)
    : QObject(window), m_loader(loader), m_state(state), m_tables(tables), m_table(tables->table()),
      m_charts(charts), m_window(window) {}

void Exporter::exportReport() {
    auto* dialog = new RunExportDialog(RunExportDialog::Kind::Report, proposedStem(),
                                       m_state->query().filter != Filter{}, m_window);
    connect(dialog, &RunExportDialog::chosen, this, &Exporter::writeReportTo);
    dialog->open();
}

void Exporter::exportProfile() {
    auto* dialog = new RunExportDialog(RunExportDialog::Kind::Data, proposedStem(),
                                       m_state->query().filter != Filter{}, m_window);
    connect(dialog, &RunExportDialog::chosen, this, &Exporter::writeProfileTo);
    dialog->open();
}

void Exporter::exportTable() {
    std::function<std::string()> csv = [rows = m_table->rows(), columns = m_table->columns()] {
        return rowsAsCsv(*rows, columns);
    };
    QString name = "table";
    if (const auto* shown = m_tables->shownTable(); shown != m_table) {
        csv = [text = cellsAsCsv(*shown->model())] { return text; };
        name = shown->objectName().toLower().replace(' ', '-');
    }
    askForFiles(
        m_window,
        {"Export Table", proposedStem() + '-' + name + ".csv", QFileDialog::AnyFile, "CSV (*.csv)"},
        [this, csv](const QStringList& paths) {
            writeInBackground(
                paths[0], [csv, path = toPath(paths[0])] { return writeAtomically(path, csv()); });
        });
}

QString Exporter::proposedStem() const {
    const auto& open = m_loader->runs()->current();
    const QFileInfo beside(QFileInfo(fromPath(open.source.path)).absolutePath());
    auto folder = m_folder;
    if (folder.isEmpty()) {
        const bool suits = beside.isWritable() && beside.filePath() != samplesFolder();
        folder = suits ? beside.filePath() : QDir::currentPath();
    }
    return QDir(folder).filePath(toQString(profileLabel(open.source.path)));
}

void Exporter::writeReportTo(const ExportChoice& choice) {
    const auto& query = m_state->query();
    std::vector<RunPtr> between;
    for (auto run = query.series.baseline + 1; run < query.series.current; ++run) {
        between.push_back(query.series.runs[run]);
    }
    const ReportRequest request{.run = query.run,
                                .baseline = query.baseline,
                                .between = between,
                                .filter = choice.onlyFiltered ? query.filter : Filter{},
                                .pairs = query.pairs,
                                .peaks = m_charts->options().peaks,
                                .anonymize = choice.anonymize,
                                .withSource = choice.withSource,
                                .metadataFile = toPath(choice.metadataFile),
                                .licenseFile = toPath(choice.licenceFile),
                                .guard = m_loader->runs()->guard()};
    writeInBackground(choice.path, [request, folder = toPath(choice.path)] {
        return writeReport(request, folder);
    });
}

void Exporter::writeProfileTo(const ExportChoice& choice) {
    writeInBackground(choice.path, [query = m_state->query(), choice] {
        return selectEntries(*query.run, choice.onlyFiltered ? query.filter : Filter{})
            .and_then([&](const std::vector<std::uint32_t>& entries) {
                const auto run = choice.anonymize ? anonymize(*query.run) : query.run;
                return exportRun(*run, entries, toPath(choice.path), choice.withSource);
            });
    });
}

void Exporter::writeInBackground(const QString& path, std::function<Result<void>()> write) {
    // A job of its own, since one export must not replace another.
    auto* job = new LatestJob(this);
    ++m_running;
    emit started(path);
    job->start(
        [write = std::move(write), output = toPath(path),
         guard = m_loader->runs()->guard()](const std::stop_token& /*stop*/) {
            return guard.check(output, exportFormatOf(output)).and_then(write);
        },
        [this, job, path](const Result<void>& written) {
            --m_running;
            job->deleteLater();
            if (written) {
                m_folder = QFileInfo(path).path();
                emit wrote(path);
            } else {
                emit failed(written.error());
            }
        });
}

} // namespace rafter
