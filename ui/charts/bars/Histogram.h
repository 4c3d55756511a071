#pragma once

#include <QWidget>

#include <optional>

class QChartView;

namespace rafter {

/// Counts in bins of equal width, drawn by Qt Charts in the colours of the palette.
class Histogram : public QWidget {
public:
    struct Bins {
        QList<double> counts;
        QStringList tooltips; ///< One for each bin.
        QStringList ticks;    ///< Evenly spaced, from the first bin's start to the last one's end.
        std::optional<double> median; ///< From 0 at that start to 1 at that end.
    };

    explicit Histogram(QWidget* parent = nullptr);
    void setBins(Bins bins);

protected:
    bool event(QEvent* event) override;

private:
    void fill();

    Bins m_bins;
    QChartView* m_view;
};

} // namespace rafter
