#include "ui/charts/panel/PeaksDialog.h"

#include "model/base/Units.h"
#include "model/import/Load.h"
#include "model/profile/metrics/Catalogue.h"
#include "model/source/RunSource.h"
#include "ui/look/Labels.h"
#include "ui/look/PathField.h"
#include "ui/look/Text.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include <algorithm>

namespace rafter {
namespace {

constexpr double gigabytes = 1e9;
constexpr double teraflops = 1e12;

QLineEdit* rateField(const char* name, std::optional<double> rate, double unitSize) {
    auto* field = new QLineEdit(rate ? QString::number(*rate / unitSize, 'g', 10) : QString());
    field->setObjectName(name);
    field->setPlaceholderText(QObject::tr("From the profile"));
    return field;
}

/// A bare number is in the unit of the field's label.
Result<std::optional<double>> readRate(const QLineEdit& field, Unit unit, double unitSize) {
    const auto text = field.text().trimmed();
    if (text.isEmpty()) {
        return std::nullopt;
    }
    bool bare = false;
    const double number = text.toDouble(&bare);
    const auto rate = bare ? known(number * unitSize) : parseQuantity(text.toStdString(), unit);
    if (!rate || *rate <= 0) {
        return fail("a peak cannot be \"" + text.toStdString() + '"',
                    "Give a positive number, such as 67.5.");
    }
    return rate;
}

Result<MetricValues> ceilingsIn(const std::filesystem::path& file, const std::stop_token& stop) {
    return RunSource{file}.load(profileLabel(file), stop).and_then([](const RunPtr& run) {
        return measuredCeilings(*run);
    });
}

} // namespace

PeaksDialog::PeaksDialog(const PeakOverrides& peaks, const QString& ceilingsFile, QWidget* parent)
    : QDialog(parent), m_peaks(peaks),
      m_bandwidth(rateField("bandwidth", peaks.dramBytesPerS, gigabytes)),
      m_flops(rateField("flops", peaks.flopPerS, teraflops)),
      m_ceilings(new QLineEdit(ceilingsFile)),
      m_notice(plainLabel(
          tr("A peak that you type overrides the recording, and that overrides the profile."))) {
    setObjectName("peaksDialog");
    setWindowTitle(tr("Custom Peaks"));
    m_ceilings->setObjectName("ceilings");
    m_ceilings->setMinimumWidth(300);
    const auto isMeasured = [&](const auto& entry) {
        return peaks.ceilings[entry.metric].has_value();
    };
    if (ceilingsFile.isEmpty() && std::ranges::any_of(catalogue(), isMeasured)) {
        m_ceilings->setPlaceholderText(tr("Those given with --ceilings"));
    } else {
        forgetCeilings();
    }
    m_notice->setObjectName("notice");
    m_notice->setWordWrap(true);

    auto* form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->addRow(tr("&DRAM bandwidth (GB/s)"), m_bandwidth);
    form->addRow(tr("&Compute (TFLOP/s)"), m_flops);
    form->addRow(tr("Measured ceilings"),
                 withBrowseButton(m_ceilings, {tr("Open a Recording of the Ceilings")}));
    form->addRow(m_notice);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel |
                                         QDialogButtonBox::Reset);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &PeaksDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &PeaksDialog::reject);
    connect(buttons->button(QDialogButtonBox::Reset), &QPushButton::clicked, this, [this] {
        for (auto* field : {m_bandwidth, m_flops, m_ceilings}) {
            field->clear();
        }
        forgetCeilings();
    });
}

QString PeaksDialog::ceilingsFile() const {
    return m_ceilings->text();
}

void PeaksDialog::accept() {
    const auto bandwidth = readRate(*m_bandwidth, Unit::BytesPerSecond, gigabytes);
    const auto flops = readRate(*m_flops, Unit::FlopPerSecond, teraflops);
    if (!bandwidth || !flops) {
        complain(bandwidth ? flops.error() : bandwidth.error());
        return;
    }
    m_peaks.dramBytesPerS = *bandwidth;
    m_peaks.flopPerS = *flops;
    if (ceilingsFile().isEmpty()) {
        QDialog::accept();
    } else {
        readCeilings();
    }
}

void PeaksDialog::forgetCeilings() {
    m_peaks.ceilings = {};
    m_ceilings->setPlaceholderText(tr("From: rafter record --workload ceilings"));
}

void PeaksDialog::readCeilings() {
    setEnabled(false);
    m_reading.start([file = toPath(typedPath(ceilingsFile()))](
                        const std::stop_token& stop) { return ceilingsIn(file, stop); },
                    [this](const Result<MetricValues>& ceilings) {
                        setEnabled(true);
                        if (!ceilings) {
                            complain(ceilings.error());
                            return;
                        }
                        m_peaks.ceilings = *ceilings;
                        QDialog::accept();
                    });
}

void PeaksDialog::complain(const Error& error) {
    m_notice->setText(errorText(error));
}

} // namespace rafter
