#include "ui/header/RunHeader.h"

#include "ui/header/RunNames.h"
#include "ui/look/ActionButton.h"
#include "ui/look/Labels.h"
#include "ui/look/Text.h"
#include "ui/look/Theme.h"
#include "ui/work/ViewState.h"

#include <QBoxLayout>
#include <QPainter>

namespace rafter {
namespace {

struct Headline {
    QString value;
    QString caption;
    QColor Colours::* colour = &Colours::text;
};

QString timeText(std::optional<double> durationNs) {
    return quantityText(durationNs, Unit::Nanoseconds);
}

std::vector<Headline> comparisonFigures(const Comparison& comparison) {
    const auto colourOf = [](Status status) {
        return status == Status::Faster   ? &Colours::good
               : status == Status::Slower ? &Colours::bad
                                          : &Colours::text;
    };
    const auto both = [](const BeforeAndAfter& time) {
        return timeText(time.baseNs) + " → " + timeText(time.otherNs);
    };
    const auto& work = comparison.workRatio;
    const bool isPerStep = comparison.isPerStep();
    const bool hasArtifact = std::ranges::any_of(comparison.rows, &ComparisonRow::isArtifact);
    std::vector<Headline> figures;
    if (const auto& wall = comparison.wall; wall && wall->isPerStep) {
        const double differenceNs = wall->wall.otherNs - wall->wall.baseNs;
        const bool moved = std::abs(differenceNs) > wall->noiseNs &&
                           std::abs(wall->wall.changePct()) >= CompareOptions().thresholdPct;
        figures.push_back({both(wall->wall),
                           "a step, " + toQString(formatChangePct(known(wall->wall.changePct()))),
                           colourOf(!moved             ? Status::Same
                                    : differenceNs < 0 ? Status::Faster
                                                       : Status::Slower)});
    }
    figures.push_back({both(comparison.fair), QString("kernel time") +
                                                  (isPerStep ? " a step" : "") +
                                                  (hasArtifact ? ", no flush" : "")});
    figures.push_back({toQString(formatChangePct(known(comparison.fair.changePct()))),
                       comparison.isWithinNoise() ? "within noise" : "change",
                       colourOf(comparison.status)});
    if (work && !isPerStep && std::abs(work->value - 1) >= 0.01) {
        figures.push_back({"≈ " + toQString(formatChangePct(100 * (work->value - 1))), "work"});
    }
    for (const auto status :
         {Status::Faster, Status::Slower, Status::Same, Status::Added, Status::Removed}) {
        if (const auto count =
                std::ranges::count(comparison.rows, status, &ComparisonRow::status)) {
            figures.push_back(
                {QString::number(count), toQString(statusId(status)), colourOf(status)});
        }
    }
    return figures;
}

/// The most telling first, since the last ones give way in a narrow window.
std::vector<Headline> runFigures(const Listing& listing) {
    const auto& overview = listing.overview;
    std::vector<Headline> figures;
    const auto add = [&](std::optional<double> value, Unit unit, const QString& caption,
                         bool isEstimate = false) {
        if (value) {
            figures.push_back({(isEstimate ? "≈ " : "") + quantityText(value, unit), caption});
        }
    };
    const auto wholeNs = listing.query.run->durationNs();
    add(overview.durationNs, Unit::Nanoseconds,
        listing.query.filter == Filter{} ? "kernel time" : "of " + timeText(wholeNs));
    add(overview.steps.stepNs, Unit::Nanoseconds, "a step");
    if (const auto& activity = overview.activity) {
        add(known(100 * activity->busyNs / activity->spanNs), Unit::Percent,
            "GPU busy, " + timeText(activity->idleNs()) + " idle" +
                (overview.activityFollowsFilter ? "" : " (unfiltered)"));
    }
    add(overview.launches, Unit::Count, overview.launches == 1U ? "launch" : "launches");
    add(overview.kernels, Unit::Count, overview.kernels == 1 ? "kernel" : "kernels");
    add(overview.joinedPct, Unit::Percent, "has counters");
    add(overview.tensorActivePct, Unit::Percent, "tensor active", listing.hasEstimates);
    add(overview.occupancyPct, Unit::Percent, "occupancy", listing.hasEstimates);
    if (overview.matmulNs > 0.0) {
        add(known(100 * *overview.matmulNs / overview.durationNs.value_or(missing)), Unit::Percent,
            "matmul");
    }
    return figures;
}

} // namespace

/// Values over their captions, as many as fit.
class RunHeader::Figures : public QWidget {
public:
    void setFigures(std::vector<Headline> figures) {
        m_figures = std::move(figures);
        QStringList lines;
        for (const auto& figure : m_figures) {
            lines << figure.value + ' ' + figure.caption;
        }
        setAccessibleDescription(lines.join('\n'));
        setToolTip(plainTooltip(lines.join('\n')));
        updateGeometry();
        update();
    }

    QSize sizeHint() const override {
        int whole = 0;
        for (const auto& figure : m_figures) {
            whole += widthOf(figure) + gap;
        }
        return {std::max(whole - gap, 0), 0};
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        int left = 0;
        for (const auto& figure : m_figures) {
            const int room = widthOf(figure);
            if (left + room > width()) {
                break;
            }
            const int middle = height() / 2 + 2;
            painter.setFont(valueFont());
            painter.setPen(colours().*figure.colour);
            painter.drawText(QRect(left, 0, room + gap, middle), Qt::AlignBottom, figure.value);
            painter.setFont(font());
            painter.setPen(colours().muted);
            painter.drawText(QRect(left, middle, room + gap, middle), Qt::AlignTop, figure.caption);
            left += room + gap;
        }
    }

private:
    static constexpr int gap = 20;

    QFont valueFont() const { return scaledFont(font(), 1.2); }

    int widthOf(const Headline& figure) const {
        return std::max(QFontMetrics(valueFont()).horizontalAdvance(figure.value),
                        fontMetrics().horizontalAdvance(figure.caption));
    }

    std::vector<Headline> m_figures;
};

RunHeader::RunHeader(const ViewState* state)
    : m_names(new RunNames), m_figures(new Figures), m_warnings(new QPushButton) {
    m_names->setObjectName("runNames");
    m_figures->setObjectName("figures");
    m_figures->setMinimumWidth(140);
    m_warnings->setObjectName("warnings");
    m_warnings->setFocusPolicy(Qt::TabFocus);
    m_warnings->hide();
    setTone(m_warnings, "warning");

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 4, 10, 4);
    // What the figures leave goes to the names until they are whole, and only then to the gap.
    layout->addWidget(m_names, 1000);
    layout->addSpacing(20);
    layout->addWidget(m_figures);
    layout->addStretch(1);
    layout->addWidget(m_warnings);
    connect(m_warnings, &QPushButton::clicked, this, &RunHeader::warningsClicked);
    connect(state, &ViewState::runsChanged, this, [this, state](bool related) {
        if (!related) {
            showRun(state->query(), nullptr);
        }
    });
    connect(state, &ViewState::listingChanged, this,
            [this, state] { showRun(state->query(), state->listing().get()); });
}

void RunHeader::showRun(const Query& query, const Listing* listing) {
    if (!query.run) {
        return;
    }
    m_names->setRuns(*query.run, query.baseline.get());
    if (listing == nullptr) {
        m_figures->setFigures({});
        m_warnings->hide();
        return;
    }
    m_figures->setFigures(listing->comparison ? comparisonFigures(*listing->comparison)
                                              : runFigures(*listing));
    const auto warnings = warningsOf(*listing);
    QStringList messages;
    for (const auto& warning : warnings) {
        messages << toQString(warning.message);
    }
    const auto title = warnings.size() == 1
                           ? capitalised(toQString(warnings[0].id).replace('_', ' ').left(24))
                           : countText(warnings.size(), "warning", "warnings");
    m_warnings->setText("⚠ " + plainMenuText(title));
    m_warnings->setToolTip(plainTooltip(messages.join("\n\n")));
    m_warnings->setVisible(!warnings.empty());
}

void RunHeader::addButton(QAction* action) {
    layout()->addWidget(actionButton(action));
}

} // namespace rafter
