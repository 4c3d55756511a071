#include "ui/window/Opener.h"

#include "ui/look/FileDialogs.h"
#include "ui/look/Text.h"
#include "ui/record/RecordDialog.h"
#include "ui/work/Samples.h"

namespace rafter {
namespace {

const QString profileFilters = "Profiles (*.ncu-rep *.ncu-repz *.rafter *.nsys-rep *.sqlite *.csv "
                               "*.tsv *.json *.txt *.log *.gz *.zst);;All files (*)";

QStringList oldestFirst(QStringList paths) {
    std::ranges::stable_sort(paths, {},
                             [](const QString& path) { return QFileInfo(path).lastModified(); });
    return paths;
}

} // namespace

Opener::Opener(RunLoader* loader, QWidget* window)
    : QObject(window), m_loader(loader), m_window(window) {
    if (const auto& wanted = loader->lastWanted()) {
        m_reading.repairUnits = wanted->current().source.reading.repairUnits;
        m_reading.decimalMark = wanted->current().source.reading.decimalMark;
    }
}

void Opener::open(const QStringList& paths) {
    if (!paths.isEmpty()) {
        m_loader->open(OpenRuns(sourcesOf(paths)));
    }
}

void Opener::openOldestFirst(const QStringList& paths) {
    open(oldestFirst(paths));
}

void Opener::chooseFiles() {
    askForFiles(m_window,
                {"Open a Profile, or Several to Compare", folder(), QFileDialog::ExistingFiles,
                 profileFilters},
                [this](const QStringList& paths) { openOldestFirst(paths); });
}

void Opener::chooseFolder() {
    askForFiles(m_window,
                {"Open a Folder of Reports, Ranks or Runs", folder(), QFileDialog::Directory},
                [this](const QStringList& paths) { open(paths); });
}

void Opener::compareWith() {
    askForFiles(m_window,
                {"Compare With Later Runs", folder(), QFileDialog::ExistingFiles, profileFilters},
                [this](const QStringList& paths) { add(oldestFirst(paths)); });
}

void Opener::swapRuns() {
    m_loader->change([](OpenRuns& runs) { runs.pin(runs.currentIndex()); });
}

void Opener::endComparison() {
    const auto shown = m_loader->runs()->current();
    OpenRuns alone({shown.source});
    alone.all().front() = shown;
    m_loader->open(std::move(alone));
}

void Opener::addCounters() {
    askForFiles(m_window,
                {"Add the Counters of Another Profile", folder(), QFileDialog::ExistingFile,
                 profileFilters},
                [this](const QStringList& paths) { setCounters(toPath(paths[0])); });
}

void Opener::setCounters(const std::filesystem::path& path) {
    m_loader->change([&](OpenRuns& runs) {
        auto& shown = runs.all()[runs.currentIndex()];
        shown.source.countersPath = path;
        shown.forget();
    });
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
    for (auto& open : runs->all()) {
        open.source.reading = m_reading;
        open.forget();
    }
    m_loader->open(std::move(*runs));
}

QString Opener::folder() const {
    const auto& runs = m_loader->runs();
    const auto ofRun = runs && runs->current().source.canReload()
                           ? QFileInfo(fromPath(runs->current().source.path)).absolutePath()
                           : QString();
    return ofRun.isEmpty() || ofRun == samplesFolder() ? QDir::currentPath() : ofRun;
}

std::vector<RunSource> Opener::sourcesOf(const QStringList& paths) const {
    std::vector<RunSource> sources;
    for (const auto& path : paths) {
        sources.push_back({toPath(path), {}, m_reading});
    }
    return expandFolders(sources);
}

void Opener::add(const QStringList& paths) {
    m_loader->change([&](OpenRuns& runs) {
        for (const auto& source : sourcesOf(paths)) {
            if (std::ranges::count(runs.sources(), source.path, &RunSource::path) == 0) {
                runs.add(source);
            }
        }
    });
}

RecordDialog* Opener::recordDialog() {
    if (m_recordDialog == nullptr) {
        m_recordDialog = new RecordDialog(m_window);
        connect(m_recordDialog, &RecordDialog::runningChanged, this,
                &Opener::canRecordAgainChanged);
        connect(m_recordDialog, &RecordDialog::recorded, this,
                [this](const QString& path) { open({path}); });
        connect(m_recordDialog, &RecordDialog::recordedAgain, this,
                [this](const QString& earlier, const QString& later) {
                    const auto& runs = m_loader->runs();
                    if (runs && runs->all().back().source.path == toPath(earlier)) {
                        add({later});
                    } else {
                        open({earlier, later});
                    }
                });
    }
    return m_recordDialog;
}

} // namespace rafter
