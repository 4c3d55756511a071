#include "ui/record/CaptureForm.h"

#include "ui/record/PassCounter.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QGroupBox>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

#include <array>

namespace rafter {
namespace {

struct SetChoice {
    const char* name;
    const char* description;
};

constexpr auto defaultSet = "default";
constexpr std::array setChoices{
    SetChoice{"time", "Durations and launch sizes only, at nearly full speed."},
    SetChoice{"quick", "A first look, in few passes."},
    SetChoice{"memory", "Traffic and hit rates from L1 to DRAM."},
    SetChoice{"roofline", "FLOP and byte counts for the roofline."},
    SetChoice{defaultSet, "What the table, the charts and the findings need."},
    SetChoice{"full", "Every counter that Rafter knows."},
    SetChoice{"source", "Every counter, and the cost of each line."},
};

} // namespace

CaptureForm::CaptureForm(const QString& recorder, QWidget* parent)
    : QWidget(parent), m_passCounter(new PassCounter(recorder, this)), m_set(new QComboBox),
      m_setDescription(new QLabel), m_method(new QComboBox), m_budget(new QSpinBox),
      m_importSource(new QCheckBox(tr("Store the so&urce text"))),
      m_flushCaches(new QCheckBox(tr("Flush cac&hes before each pass"))), m_kernel(new QLineEdit),
      m_launchSkip(new QSpinBox), m_launchCount(new QSpinBox), m_stepRange(new QLineEdit),
      m_waitForStart(new QCheckBox(tr("Wait for cudaProfilerStar&t"))) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(buildMetrics());
    layout->addWidget(buildFilters(), 1);

    connect(m_passCounter, &PassCounter::counted, this, &CaptureForm::showPasses);
    connect(this, &CaptureForm::changed, this, &CaptureForm::enableWhatApplies);
    for (auto* box : {m_set, m_method}) {
        connect(box, &QComboBox::currentIndexChanged, this, &CaptureForm::changed);
    }
    for (auto* field : {m_kernel, m_stepRange}) {
        connect(field, &QLineEdit::textChanged, this, &CaptureForm::changed);
    }
    for (auto* box : {m_launchSkip, m_launchCount, m_budget}) {
        box->setMaximum(1'000'000'000);
        connect(box, &QSpinBox::valueChanged, this, &CaptureForm::changed);
    }
    for (auto* box : {m_flushCaches, m_importSource, m_waitForStart}) {
        connect(box, &QCheckBox::toggled, this, &CaptureForm::changed);
    }
    enableWhatApplies();
}

void CaptureForm::enableWhatApplies() {
    const auto set = m_set->currentData().toString();
    m_method->setEnabled(set != "time" && set != "source");
    m_budget->setEnabled(set != "time");
    m_importSource->setEnabled(set == "source");
    const bool repeats = !m_method->isEnabledTo(this) || m_method->currentText() == "auto" ||
                         m_method->currentText() == "replay";
    m_flushCaches->setEnabled(repeats);
    m_stepRange->setEnabled(m_recordsCommand && repeats && set != "source");
    m_waitForStart->setEnabled(m_recordsCommand);
}

QWidget* CaptureForm::buildMetrics() {
    m_set->setObjectName("set");
    m_set->setToolTip(tr("The GPU reads only some counters at once. Each pass runs the kernels "
                         "again, so more passes take longer."));
    connect(m_set, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_setDescription->setText(setChoices.at(index).description); });
    for (const auto& choice : setChoices) {
        m_set->addItem(choice.name, choice.name);
    }
    m_set->setCurrentText(defaultSet);
    m_method->setObjectName("method");
    m_method->addItems({"auto", "replay", "rotate", "sample"});
    m_method->setToolTip(
        tr("replay runs a kernel once for each pass. rotate reads the passes over the "
           "kernel's own repetitions. sample leaves the program undisturbed, and gives "
           "estimates. auto chooses for each kernel."));
    m_budget->setObjectName("budget");
    m_budget->setAccessibleName(tr("Budget"));
    m_budget->setToolTip(tr("The most time that reading counters may add"));
    m_budget->setSpecialValueText(tr("Default budget"));
    m_budget->setSuffix(tr(" s at most"));
    m_importSource->setObjectName("importSource");
    m_flushCaches->setObjectName("flushCaches");
    m_flushCaches->setToolTip(tr("Nsight Compute does this by default. Without it, kernels see "
                                 "the caches as they do when the program really runs."));
    auto* group = new QGroupBox(tr("Metrics"));
    auto* layout = new QFormLayout(group);
    layout->addRow(tr("&Metric set"), m_set);
    layout->addRow(m_setDescription);
    auto* method = new QHBoxLayout;
    method->addWidget(m_method, 1);
    method->addWidget(m_budget, 1);
    layout->addRow(tr("Method"), method);
    auto* switches = new QHBoxLayout;
    switches->addWidget(m_flushCaches);
    switches->addWidget(m_importSource);
    layout->addRow(switches);
    return group;
}

QWidget* CaptureForm::buildFilters() {
    m_kernel->setObjectName("kernel");
    m_kernel->setPlaceholderText(tr("All, or a regex such as gemm|softmax"));
    m_launchSkip->setObjectName("launchSkip");
    m_launchSkip->setSpecialValueText(tr("None"));
    m_launchCount->setObjectName("launchCount");
    m_launchCount->setSpecialValueText(tr("All"));
    m_stepRange->setObjectName("stepRange");
    m_stepRange->setPlaceholderText(tr("An NVTX range that the program repeats"));
    m_stepRange->setToolTip(tr("Reads one pass in each repetition of the range, which is much "
                               "faster than replaying every kernel."));
    m_waitForStart->setObjectName("waitForStart");
    auto* group = new QGroupBox(tr("Filters"));
    auto* layout = new QFormLayout(group);
    layout->addRow(tr("&Kernels"), m_kernel);
    layout->addRow(tr("Launches to sk&ip"), m_launchSkip);
    layout->addRow(tr("&Launches to record"), m_launchCount);
    layout->addRow(tr("Step ra&nge"), m_stepRange);
    layout->addRow(m_waitForStart);
    return group;
}

void CaptureForm::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (!std::exchange(m_askedForPasses, true)) {
        QStringList sets;
        for (const auto& choice : setChoices) {
            sets << choice.name;
        }
        m_passCounter->count(sets);
    }
}

void CaptureForm::showPasses(const QString& set, int passes, const QString& chip) {
    auto count = passes == 1 ? tr("1 pass") : tr("%1 passes").arg(passes);
    if (passes == 0) {
        count = tr("no counters");
    } else if (!chip.isEmpty()) {
        count = tr("%1 on %2").arg(count, chip);
    }
    m_set->setItemText(m_set->findData(set), QString("%1 (%2)").arg(set, count));
}

void CaptureForm::setRecordsCommand(bool recordsCommand) {
    m_recordsCommand = recordsCommand;
    enableWhatApplies();
}

QStringList CaptureForm::options() const {
    QStringList options;
    const auto add = [&options](bool wanted, const char* option, const QString& value) {
        if (wanted) {
            options << option << value;
        }
    };
    const auto set = m_set->currentData().toString();
    add(set != defaultSet, "--set", set);
    const auto applies = [this](const QWidget* field) { return field->isEnabledTo(this); };
    add(applies(m_importSource) && m_importSource->isChecked(), "--import-source", "yes");
    add(applies(m_method) && m_method->currentIndex() > 0, "--method", m_method->currentText());
    add(applies(m_budget) && m_budget->value() > 0, "--budget", QString::number(m_budget->value()));
    add(applies(m_flushCaches) && m_flushCaches->isChecked(), "--cache-control", "all");
    add(!m_kernel->text().isEmpty(), "--kernel", m_kernel->text());
    add(m_launchSkip->value() > 0, "--launch-skip", QString::number(m_launchSkip->value()));
    add(m_launchCount->value() > 0, "--launch-count", QString::number(m_launchCount->value()));
    add(applies(m_stepRange) && !m_stepRange->text().isEmpty(), "--step", m_stepRange->text());
    add(m_recordsCommand && m_waitForStart->isChecked(), "--profile-from-start", "off");
    return options;
}

} // namespace rafter
