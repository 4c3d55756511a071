#include "ui/details/OccupancyView.h"

#include "ui/details/OccupancyCurve.h"
#include "ui/look/Labels.h"
#include "ui/look/Text.h"

#include <QGridLayout>
#include <QPushButton>
#include <QSpinBox>

namespace rafter {
namespace {

struct Knob {
    const char* name;
    const char* label;
    int least;
    int step;
    int perAxisUnit;
};

constexpr std::array<Knob, 3> knobs{{{"registers", "Registers", 1, 8, 1},
                                     {"blockSize", "Block size", 1, 32, 1},
                                     {"sharedBytes", "Shared bytes", 0, 1024, 1024}}};
constexpr int mostRegisters = 255;
constexpr int mostThreads = 1024;

QString describe(const std::optional<Occupancy>& occupancy) {
    if (!occupancy || occupancy->residentBlocks == 0) {
        return "the block does not fit on an SM";
    }
    auto text = quantityText(occupancy->theoreticalPct, Unit::Percent) + ", " +
                countText(occupancy->residentBlocks, "block", "blocks") + " per SM";
    if (occupancy->theoreticalPct < 100) {
        text += ", limited by " + toQString(limiterLabel(*occupancy));
    }
    if (occupancy->waves) {
        text += ", " + quantityText(occupancy->waves, Unit::Ratio) + " waves";
    }
    return text;
}

} // namespace

OccupancyView::OccupancyView(QWidget* parent)
    : QFrame(parent), m_launchedText(new ElidedLabel), m_whatIfText(new ElidedLabel),
      m_reset(new QPushButton("Reset")) {
    setTone(this, "surface");
    m_whatIfText->setObjectName("whatIf");
    auto* texts = new QGridLayout;
    texts->setVerticalSpacing(2);
    texts->addWidget(plainLabel("As launched", "muted"), 0, 0);
    texts->addWidget(m_launchedText, 0, 1);
    texts->addWidget(plainLabel("What if", "muted"), 1, 0);
    texts->addWidget(m_whatIfText, 1, 1);
    texts->addWidget(m_reset, 0, 2, 2, 1);
    texts->setColumnStretch(1, 1);

    auto* curves = new QGridLayout;
    for (std::size_t index = 0; index < knobCount; ++index) {
        auto* knob = m_knobs[index] = new QSpinBox;
        auto* curve = m_curves[index] = new OccupancyCurve;
        knob->setObjectName(knobs[index].name);
        knob->setSingleStep(knobs[index].step);
        auto* label = plainLabel(knobs[index].label);
        label->setBuddy(knob);
        auto* line = new QHBoxLayout;
        line->addStretch();
        line->addWidget(label);
        line->addWidget(knob);
        line->addStretch();
        curves->addLayout(line, 0, static_cast<int>(index));
        curves->addWidget(curve, 1, static_cast<int>(index));
        curves->setColumnStretch(static_cast<int>(index), 1);
        connect(knob, &QSpinBox::valueChanged, this, &OccupancyView::showWhatIf);
        connect(curve, &OccupancyCurve::picked, knob, [knob, index](double value) {
            knob->setValue(qRound(value * knobs[index].perAxisUnit));
        });
    }
    m_curves.back()->setAxisSuffix(" KiB");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 8, 12, 4);
    layout->addLayout(texts);
    layout->addLayout(curves, 1);
    connect(m_reset, &QPushButton::clicked, this, &OccupancyView::reset);
}

void OccupancyView::setSubject(const DetailSubject& subject) {
    const auto& profile = subject.run->profile();
    const auto& summary = subject.summary;
    m_device = profile.deviceFor(summary.longestEntry);
    m_config = profile.configs[profile.launches.config[summary.longestEntry]];
    const auto limits = smLimits(m_device).value_or(SmLimits());
    const Values most{mostRegisters, mostThreads, limits.sharedBytes - limits.reservedSharedBytes};
    const std::array<double, knobCount> launched{
        static_cast<double>(m_config.registersPerThread.value_or(0)),
        volume(m_config.block.value_or(Dim3{})),
        static_cast<double>(m_config.sharedBytes.value_or(0))};
    for (std::size_t index = 0; index < knobCount; ++index) {
        const QSignalBlocker quiet(m_knobs[index]);
        m_knobs[index]->setRange(knobs[index].least, most[index]);
        m_launched[index] = static_cast<int>(std::min<double>(launched[index], most[index]));
    }
    auto text = describe(summary.occupancy);
    if (summary.config == none) {
        text += " (the configuration that takes the most time)";
    } else if (const auto achieved = summary.metrics[Metric::OccupancyPct]) {
        text += "; " + quantityText(achieved, Unit::Percent) + " achieved";
    }
    m_launchedText->setText(text);
    reset();
}

std::optional<Occupancy> OccupancyView::occupancyWith(const Values& values) const {
    auto config = m_config;
    config.registersPerThread = values[0];
    config.block = Dim3{static_cast<std::uint32_t>(values[1]), 1, 1};
    config.sharedBytes = values[2];
    config.carveOutBytes.reset();
    if (values[1] != m_launched[1]) {
        config.grid.reset(); // Another block size needs another grid.
    }
    return computeOccupancy(config, m_device);
}

void OccupancyView::reset() {
    for (std::size_t index = 0; index < knobCount; ++index) {
        const QSignalBlocker quiet(m_knobs[index]);
        m_knobs[index]->setValue(m_launched[index]);
    }
    showWhatIf();
}

void OccupancyView::showWhatIf() {
    Values chosen{};
    std::ranges::transform(m_knobs, chosen.begin(), &QSpinBox::value);
    const auto pointAt = [&](std::size_t index, int value) {
        auto values = chosen;
        values[index] = std::min(value, m_knobs[index]->maximum());
        return QPointF(static_cast<double>(value) / knobs[index].perAxisUnit,
                       occupancyWith(values).value_or(Occupancy()).theoreticalPct);
    };
    for (std::size_t index = 0; index < knobCount; ++index) {
        const int step = knobs[index].step;
        std::vector<QPointF> steps;
        for (int value = step; value <= m_knobs[index]->maximum() + 1; value += step) {
            steps.push_back(pointAt(index, value));
        }
        m_curves[index]->setCurve(std::move(steps), pointAt(index, m_launched[index]).x(),
                                  pointAt(index, chosen[index]));
    }
    m_whatIfText->setText(describe(occupancyWith(chosen)));
    m_reset->setEnabled(chosen != m_launched);
}

} // namespace rafter
