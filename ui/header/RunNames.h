#pragma once

#include "model/analysis/Run.h"

#include <QWidget>

namespace rafter {

/// The run's name over its device, each after the baseline's where that differs. The capture's
/// settings show on hover. Never wider than its text.
class RunNames : public QWidget {
public:
    /// `baseline` may be null.
    void setRuns(const Run& run, const Run* baseline);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QFont nameFont() const;

    QStringList m_names;
    QStringList m_devices;
};

/// One name, or "first → second", within `width` pixels.
QString fittedNames(QStringList names, const QFontMetrics& metrics, int width);

} // namespace rafter
