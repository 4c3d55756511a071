#include "ui/record/RecordDialog.h"

#include "ui/look/PathField.h"
#include "ui/look/Text.h"
#include "ui/record/CaptureForm.h"
#include "ui/record/CommandForm.h"
#include "ui/record/HostField.h"
#include "ui/record/OutputLog.h"
#include "ui/record/RecorderProcess.h"
#include "ui/record/WorkloadForm.h"

#include <QApplication>
#include <QClipboard>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QTabWidget>

namespace rafter {
namespace {

constexpr auto outputFolderKey = "record/outputFolder";
constexpr auto recordsCommandKey = "record/recordsCommand";
constexpr int progressSteps = 1000;

bool isWritableFolder(const QString& path) {
    const QFileInfo folder(path);
    return folder.isDir() && folder.isWritable();
}

QString firstOutputFolder() {
    for (const auto& folder :
         {QSettings().value(outputFolderKey).toString(), QDir::currentPath()}) {
        if (isWritableFolder(folder)) {
            return folder;
        }
    }
    return QDir::homePath();
}

} // namespace

RecordDialog::RecordDialog(QWidget* parent)
    : RecordDialog(QCoreApplication::applicationDirPath() + "/rafter-record", parent) {}

RecordDialog::RecordDialog(const QString& recorder, QWidget* parent)
    : QDialog(parent), m_recorder(new RecorderProcess(recorder, this)), m_targets(new QTabWidget),
      m_workload(new WorkloadForm), m_command(new CommandForm),
      m_capture(new CaptureForm(recorder)), m_host(new HostField(recorder)),
      m_outputPath(new QLineEdit), m_commandLine(new QPlainTextEdit), m_log(new OutputLog),
      m_progress(new QProgressBar), m_status(new QLabel), m_record(new QPushButton(tr("&Record"))),
      m_stop(new QPushButton), m_close(new QPushButton(tr("Close"))),
      m_outputFolder(firstOutputFolder()) {
    setWindowTitle(tr("Record"));
    m_log->setObjectName("log");
    m_log->setAccessibleName(tr("Output"));
    m_log->setPlaceholderText(tr("The program's output appears here."));

    auto* layout = new QVBoxLayout(this);
    m_settings = buildSettings();
    layout->addWidget(m_settings);
    layout->addLayout(buildCommandLine());
    layout->addWidget(m_log, 1);
    layout->addLayout(buildFooter());
    resize(900, 700);

    const auto retarget = [this] {
        m_command->setRemote(!m_host->host().isEmpty());
        suggestOutputPath();
        showRequest();
    };
    connect(m_targets, &QTabWidget::currentChanged, this, retarget);
    connect(m_workload, &WorkloadForm::changed, this, retarget);
    connect(m_command, &CommandForm::changed, this, retarget);
    connect(m_host, &HostField::changed, this, retarget);
    connect(m_capture, &CaptureForm::changed, this, &RecordDialog::showRequest);
    connect(m_outputPath, &QLineEdit::textChanged, this, &RecordDialog::showRequest);
    connect(m_recorder, &RecorderProcess::output, m_log, &OutputLog::addText);
    connect(m_recorder, &RecorderProcess::progress, this, &RecordDialog::showProgress);
    connect(m_recorder, &RecorderProcess::finished, this, &RecordDialog::finish);
    showRunning(false);
    retarget();
}

QWidget* RecordDialog::buildSettings() {
    m_targets->setObjectName("targets");
    m_targets->addTab(m_command, tr("Your &program"));
    m_targets->addTab(m_workload, tr("&Built-in workload"));
    m_targets->setCurrentIndex(QSettings().value(recordsCommandKey, true).toBool() ? 0 : 1);
    m_outputPath->setObjectName("outputPath");

    auto* columns = new QHBoxLayout;
    columns->addWidget(m_targets, 1);
    columns->addWidget(m_capture, 1);
    auto* saving = new QFormLayout;
    saving->addRow(tr("H&ost"), m_host);
    saving->addRow(
        tr("Save &as"),
        withBrowseButton(m_outputPath, {.title = tr("Save Recording As"),
                                        .mode = QFileDialog::AnyFile,
                                        .nameFilters = tr("Rafter recordings (*.rafter)")}));
    auto* settings = new QWidget;
    auto* layout = new QVBoxLayout(settings);
    layout->setContentsMargins({});
    layout->addLayout(columns);
    layout->addLayout(saving);
    settings->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    return settings;
}

QLayout* RecordDialog::buildCommandLine() {
    m_commandLine->setObjectName("commandLine");
    m_commandLine->setAccessibleName(tr("Equivalent command line"));
    m_commandLine->setToolTip(tr("The same recording from a terminal"));
    m_commandLine->setReadOnly(true);
    m_commandLine->setFont(m_log->font());
    m_commandLine->setFixedHeight(m_commandLine->fontMetrics().lineSpacing() * 3);
    auto* copy = new QPushButton(tr("Cop&y"));
    copy->setObjectName("copy");
    copy->setAutoDefault(false);
    connect(copy, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(m_commandLine->toPlainText()); });
    auto* layout = new QHBoxLayout;
    layout->addWidget(m_commandLine);
    layout->addWidget(copy, 0, Qt::AlignTop);
    return layout;
}

QLayout* RecordDialog::buildFooter() {
    m_status->setObjectName("status");
    m_status->setTextFormat(Qt::PlainText);
    m_status->setWordWrap(true);
    m_record->setObjectName("record");
    m_stop->setObjectName("stop");

    m_stop->setAutoDefault(false);
    m_close->setAutoDefault(false);
    connect(m_record, &QPushButton::clicked, this, &RecordDialog::recordFromForm);
    connect(m_stop, &QPushButton::clicked, this, &RecordDialog::stop);
    connect(m_close, &QPushButton::clicked, this, &RecordDialog::reject);
    auto* layout = new QHBoxLayout;
    layout->addWidget(m_progress);
    layout->addWidget(m_status, 1);
    // A QDialogButtonBox would show its hidden buttons whenever the style changes.
    for (auto* button : {m_record, m_stop, m_close}) {
        layout->addWidget(button);
    }
    return layout;
}

Result<RecordTarget> RecordDialog::target() const {
    return m_targets->currentWidget() == m_command ? m_command->target() : m_workload->target();
}

Result<RecordRequest> RecordDialog::request() const {
    const auto chosen = target();
    if (!chosen) {
        return tl::unexpected(chosen.error());
    }
    auto path = typedPath(m_outputPath->text());
    if (path.isEmpty() || QFileInfo(path).isDir()) {
        return fail("enter a file to save the recording as");
    }
    if (const auto folder = QFileInfo(path).path(); !isWritableFolder(folder)) {
        return fail("cannot save in " + folder.toStdString());
    }
    if (!path.endsWith(".rafter")) {
        path += ".rafter";
    }
    const auto host =
        m_host->host().isEmpty() ? QStringList() : QStringList{"--host", m_host->host()};
    return RecordRequest{*chosen, host + m_capture->options(), path};
}

void RecordDialog::suggestOutputPath() {
    m_capture->setRecordsCommand(m_targets->currentWidget() == m_command);
    if (!m_outputPath->isModified()) {
        const auto name = target().value_or(RecordTarget{}).label() + ".rafter";
        m_outputPath->setText(unusedPath(QDir(m_outputFolder).filePath(name)));
    }
}

void RecordDialog::showRequest() {
    const auto current = request();
    m_record->setEnabled(current.has_value());
    m_commandLine->setPlainText(current ? current->commandLine() : QString());
    showStatus(current ? QString() : errorText(current.error()), true);
}

void RecordDialog::showStatus(const QString& text, bool isProblem) {
    auto font = m_status->font();
    font.setBold(isProblem);
    m_status->setFont(font);
    m_status->setText(text);
}

void RecordDialog::showProgress(qint64 done, qint64 total, const QString& text) {
    m_progress->setRange(0, total > 0 ? progressSteps : 0);
    if (total > 0) {
        const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
        m_progress->setValue(static_cast<int>(progressSteps * share));
    }
    showStatus(text);
}

void RecordDialog::showRunning(bool running) {
    m_stop->setText(tr("&Stop"));
    m_stop->setVisible(running);
    m_progress->setVisible(running);
    if (running) {
        m_stop->setFocus();
    }
    m_settings->setEnabled(!running);
    m_record->setVisible(!running);
    m_record->setDefault(!running);
    m_close->setEnabled(!running);
}

void RecordDialog::recordFromForm() {
    const auto current = request();
    if (!current) {
        showRequest();
        return;
    }
    const auto path = current->outputPath;
    confirmReplacing(this, path, QFileInfo::exists(path), [this, chosen = *current] {
        m_outputFolder = QFileInfo(chosen.outputPath).path();
        QSettings settings;
        settings.setValue(outputFolderKey, m_outputFolder);
        settings.setValue(recordsCommandKey, chosen.target.workload.isEmpty());
        m_command->remember();
        m_host->remember();
        start(chosen, false);
    });
}

bool RecordDialog::canRecordAgain() const {
    return m_last && !m_recorder->isRunning();
}

void RecordDialog::recordAgain() {
    if (canRecordAgain()) {
        auto again = *m_last;
        again.outputPath = unusedPath(again.outputPath);
        show();
        raise();
        // With the earlier file gone, there is nothing to compare with.
        start(again, again.outputPath != m_last->outputPath);
    }
}

void RecordDialog::start(const RecordRequest& request, bool again) {
    m_running = request;
    m_runningAgain = again;
    m_commandLine->setPlainText(request.commandLine());
    m_log->clear();
    showRunning(true);
    showProgress(0, 0, tr("Starting…"));
    m_recorder->start(request);
    emit runningChanged();
}

void RecordDialog::stop() {
    showStatus(tr("Stopping, and saving what was recorded…"));
    m_stop->setText(tr("Force &Stop"));
    m_recorder->stop();
}

void RecordDialog::reject() {
    if (m_recorder->isRunning()) {
        stop();
    } else {
        QDialog::reject();
    }
}

void RecordDialog::finish(const RecordOutcome& outcome) {
    showRunning(false);
    emit runningChanged();
    if (outcome.wroteFile && m_outputPath->isModified()) {
        if (const auto next = request()) {
            m_outputPath->setText(unusedPath(next->outputPath));
            m_outputPath->setModified(true);
        }
    }
    suggestOutputPath();
    showRequest();
    if (!outcome.wroteFile) {
        const auto cause = outcome.stopped ? tr("Stopped.") : outcome.problem;
        showStatus((cause + tr(" Nothing was saved.")).trimmed(), true);
        return;
    }
    if (outcome.problem.isEmpty() || outcome.stopped) {
        accept();
    } else {
        showStatus(outcome.problem + tr(" What was recorded until then is saved."), true);
    }
    const auto earlier = std::exchange(m_last, m_running);
    const auto path = m_running.outputPath;
    if (m_runningAgain) {
        emit recordedAgain(earlier->outputPath, path);
    } else {
        emit recorded(path);
    }
}

} // namespace rafter
