#pragma once

#include "model/analysis/Roofline.h"
#include "ui/work/LatestJob.h"

#include <QDialog>

#include <filesystem>

class QLabel;
class QLineEdit;

namespace rafter {

/// Asks for the roofline's peaks, or for a recording of the `ceilings` workload to take them from.
class PeaksDialog : public QDialog {
    Q_OBJECT

public:
    /// `ceilingsFile` is where the ceilings among `peaks` came from. If it is empty, they stay
    /// until a file or Reset replaces them.
    PeaksDialog(const PeakOverrides& peaks, const QString& ceilingsFile, QWidget* parent);

    const PeakOverrides& peaks() const { return m_peaks; }
    QString ceilingsFile() const;

    void accept() override;

private:
    void forgetCeilings();
    void readCeilings();
    void complain(const Error& error);

    PeakOverrides m_peaks;
    QLineEdit* m_bandwidth;
    QLineEdit* m_flops;
    QLineEdit* m_ceilings;
    QLabel* m_notice;
    LatestJob m_reading{this};
};

} // namespace rafter
