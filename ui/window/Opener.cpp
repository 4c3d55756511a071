#include "ui/window/Opener.h"

#include "ui/look/FileDialogs.h"
#include "ui/look/Text.h"
#include "ui/record/RecordDialog.h"
#include "ui/work/Samples.h"

#include <QInputDialog>

namespace rafter {
namespace {

const QString profileFilters = "Profiles (*.ncu-rep *.ncu-repz *.rafter *.nsys-rep *.sqlite *.csv "
                               "*.tsv *.json *.txt *.log *.gz *.zst);;All files (*)";

} // namespace

Opener::Opener(RunLoader* loader, QWidget* window)
    : QObject(window), m_loader(loader), m_window(window) {
    if (const auto& wanted = loader->lastWanted()) {
        m_reading.repairUnits = wanted->current.source.reading.repairUnits;
        m_reading.decimalMark = wanted->current.source.reading.decimalMark;
    }
}

void Opener::open(const QStringList& paths) {
    if (paths.size() > 2) {
        emit refused("Open one profile, or two to compare them.");
    } else if (paths.size() == 1) {
        chooseRun(paths[0], [this](const QString& path) { m_loader->open({unloaded(path)}); });
    } else if (paths.size() == 2) {
        m_loader->open({unloaded(paths[1]), unloaded(paths[0])});
    }
}

void Opener::openOldestFirst(QStringList paths) {
    std::ranges::stable_sort(paths, {},
                             [](const QString& path) { return QFileInfo(path).lastModified(); });
    open(paths);
}

void Opener::chooseFiles() {
    askForFiles(
        m_window,
        {"Open a Profile, or Two to Compare", folder(), QFileDialog::ExistingFiles, profileFilters},
        [this](const QStringList& paths) { openOldestFirst(paths); });
}

void Opener::chooseFolder() {
    askForFiles(m_window, {"Open a Folder of Reports", folder(), QFileDialog::Directory},
                [this](const QStringList& paths) { open(paths); });
}

void Opener::compareWith() {
    askForFiles(m_window,
                {"Compare With a Later Run", folder(), QFileDialog::ExistingFile, profileFilters},
                [this, shown = m_loader->runs()->current](const QStringList& paths) {
                    m_loader->open({unloaded(paths[0]), shown});
                });
}

void Opener::swapRuns() {
    m_loader->open({*m_loader->runs()->baseline, m_loader->runs()->current});
}

void Opener::endComparison() {
    m_loader->open({m_loader->runs()->current});
}

void Opener::addCounters() {
    askForFiles(m_window,
                {"Add the Counters of Another Profile", folder(), QFileDialog::ExistingFile,
                 profileFilters},
                [this](const QStringList& paths) { setCounters(toPath(paths[0])); });
}

void Opener::setCounters(const std::filesystem::path& path) {
    auto runs = *m_loader->runs();
    runs.current.source.countersPath = path;
    runs.current.run = nullptr;
    m_loader->open(std::move(runs));
}

void Opener::record() {
    recordDialog()->show();
    recordDialog()->activateWindow();
}

void Opener::recordAgain() {
    recordDialog()->recordAgain();
}

bool Opener::canRecordAgain() const {
    return m_recordDialog != nullptr && m_recordDialog->canRecordAgain();
}

void Opener::setReading(bool repairUnits, DecimalMark decimalMark) {
    m_reading = {.repairUnits = repairUnits, .decimalMark = decimalMark};
    auto runs = m_loader->lastWanted();
    if (!runs) {
        return;
    }
    for (auto* open : runs->all()) {
        if (open->source.canReload()) {
            *open = {{open->source.path, open->source.countersPath, m_reading,
                      open->source.stepPattern}};
        }
    }
    m_loader->open(std::move(*runs));
}

QString Opener::folder() const {
    const auto& runs = m_loader->runs();
    const auto ofRun = runs && runs->current.source.canReload()
                           ? QFileInfo(fromPath(runs->current.source.path)).absolutePath()
                           : QString();
    return ofRun.isEmpty() || ofRun == samplesFolder() ? QDir::currentPath() : ofRun;
}

OpenRun Opener::unloaded(const QString& path) const {
    return {{toPath(path), {}, m_reading}};
}

void Opener::chooseRun(const QString& path, const std::function<void(const QString&)>& then) {
    QStringList names;
    if (QFileInfo(path).isDir()) {
        for (const auto& run : runsInFolder(toPath(path))) {
            names << QDir(path).relativeFilePath(fromPath(run));
        }
    }
    if (names.size() < 2) {
        then(path);
        return;
    }
    auto* dialog = new QInputDialog(m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Open a Run");
    dialog->setLabelText("The folder holds several runs:");
    dialog->setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog->setComboBoxItems(names);
    dialog->resize(480, 320);
    connect(dialog, &QInputDialog::textValueSelected, this,
            [path, then](const QString& name) { then(QDir(path).filePath(name)); });
    dialog->open();
}

RecordDialog* Opener::recordDialog() {
    if (m_recordDialog == nullptr) {
        m_recordDialog = new RecordDialog(m_window);
        connect(m_recordDialog, &RecordDialog::runningChanged, this,
                &Opener::canRecordAgainChanged);
        connect(m_recordDialog, &RecordDialog::recorded, this,
                [this](const QString& path) { open({path}); });
        connect(m_recordDialog, &RecordDialog::recordedAgain, this,
                [this](const QString& earlier, const QString& later) { open({earlier, later}); });
    }
    return m_recordDialog;
}

} // namespace rafter
