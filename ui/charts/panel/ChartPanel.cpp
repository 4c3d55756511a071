#include "ui/charts/panel/ChartPanel.h"

#include "ui/charts/kinds/RunCaptions.h"
#include "ui/charts/panel/ChartTabs.h"
#include "ui/charts/panel/ChartView.h"
#include "ui/charts/panel/ExportDialog.h"
#include "ui/charts/panel/OptionsBar.h"
#include "ui/charts/panel/PeaksDialog.h"
#include "ui/look/Labels.h"
#include "ui/look/Layouts.h"
#include "ui/look/PathField.h"
#include "ui/look/Text.h"
#include "ui/work/LatestJob.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMenu>
#include <QStackedLayout>
#include <QToolButton>

#include <algorithm>

namespace rafter {
namespace {

/// Launches by index, for a quick test of whether a chart's item holds one.
class EntrySet {
public:
    EntrySet() = default;
    explicit EntrySet(Entries entries) {
        m_members.resize(entries.empty() ? 0 : std::ranges::max(entries) + std::size_t{1});
        for (const auto entry : entries) {
            m_members[entry] = true;
        }
    }

    bool holdsAny(Entries entries) const {
        return !m_members.empty() && std::ranges::any_of(entries, [this](std::uint32_t entry) {
            return entry < m_members.size() && m_members[entry];
        });
    }

private:
    std::vector<bool> m_members;
};

} // namespace

struct ChartPanel::Parts {
    ChartPanel& panel;
    ChartInput input;
    const Chart* wanted = allCharts().front(); ///< The user's last choice.
    const Chart* chart = wanted;
    std::shared_ptr<const ChartData> shown = std::make_shared<ChartData>();
    EntrySet selection;
    EntrySet baseSelection;
    QString ceilingsFile;
    std::optional<Viewport> zoom; ///< Of the chart being built, or else of the one on show.
    LatestJob* building = new LatestJob(&panel);
    LatestJob* copying = new LatestJob(&panel);
    OutputGuard guard;
    /// The origin of the input, and the folder, format and size of the last export.
    PlotRequest lastExport{.output = toPath(QDir::current().filePath("chart"))};

    QAction* exportChart = new QAction(tr("&Export Chart…"), &panel);
    QAction* copyChart = new QAction(tr("&Copy Chart"), &panel);
    QAction* exportData = new QAction(tr("Export Chart &Data…"), &panel);
    QAction* exportAll = new QAction(tr("Export &All Charts…"), &panel);
    QAction* customPeaks = new QAction(tr("Custom &Peaks…"), &panel);
    QAction* resetZoom = new QAction(tr("Reset &Zoom"), &panel);

    ChartTabs* tabs = new ChartTabs(&panel);
    QToolButton* exports = new QToolButton(&panel);
    OptionsBar* optionsBar = new OptionsBar(customPeaks, &panel);
    ChartView* view = new ChartView(&panel);
    QLabel* notice = plainLabel();
    QStackedLayout* pages = new QStackedLayout;

    void arrange();
    void connectActions();
    void askForPeaks();
    void askToExport(const std::string& id, ChartFormat format);
    void copy();
    void choose(const Chart* next);
    void rebuild();
    void show(std::shared_ptr<const ChartData> next);
    std::vector<bool> selectedItems() const;
};

void ChartPanel::Parts::arrange() {
    exports->setText(tr("Export"));
    exports->setAccessibleName(tr("Export chart"));
    exports->setAutoRaise(true);
    exports->setPopupMode(QToolButton::InstantPopup);
    exports->setMenu(new QMenu(exports));
    exports->menu()->addActions({exportChart, copyChart, exportData, exportAll});
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    view->addActions({exportChart, copyChart, exportData, exportAll, customPeaks, resetZoom});
    customPeaks->setIconText(tr("Peaks…"));
    notice->setObjectName("chartNotice");
    notice->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    notice->setWordWrap(true);
    notice->setAlignment(Qt::AlignCenter);
    notice->setMargin(24);
    notice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    notice->setBackgroundRole(QPalette::Base);
    notice->setAutoFillBackground(true);

    auto* top = new QHBoxLayout;
    top->addWidget(tabs, 1);
    top->addWidget(exports);
    auto* column = flushColumn(&panel);
    column->addLayout(top);
    column->addWidget(optionsBar);
    column->addLayout(pages, 1);
    pages->addWidget(view);
    pages->addWidget(notice);
}

void ChartPanel::Parts::connectActions() {
    const auto on = [this](QAction* action, std::function<void()> act) {
        connect(action, &QAction::triggered, &panel, std::move(act));
    };
    on(exportChart, [this] { askToExport(std::string(chart->id()), lastExport.format); });
    on(copyChart, [this] { copy(); });
    on(exportData, [this] { askToExport(std::string(chart->id()), ChartFormat::Csv); });
    on(exportAll, [this] { askToExport("all", lastExport.format); });
    on(customPeaks, [this] { askForPeaks(); });
    on(resetZoom, [this] { view->setZoom(std::nullopt); });
    resetZoom->setEnabled(false);
    connect(view, &ChartView::zoomChanged, &panel, [this] {
        resetZoom->setEnabled(view->zoom().has_value());
        if (!building->isBusy() && std::exchange(zoom, view->zoom()) != view->zoom()) {
            emit panel.zoomed();
        }
    });
    connect(view, &ChartView::picked, &panel, [this](const ChartItem* item, bool extend) {
        // The chart on show may be of an earlier input, whose entries mean nothing now.
        if (shown->items.front().rank) {
            emit panel.rankPicked(item && item->rank != input.filter.rank ? item->rank
                                                                          : std::nullopt);
        } else if (!building->isBusy()) {
            emit panel.picked(item ? ChartPick{item->entries, item->baseEntries, extend}
                                   : ChartPick{.extend = extend});
        }
    });

    connect(optionsBar, &OptionsBar::refused, &panel, &ChartPanel::message);
    connect(optionsBar, &OptionsBar::changed, &panel, &ChartPanel::setOptions);
    connect(tabs, &ChartTabs::chosen, &panel, [this](const Chart* next) { choose(wanted = next); });
}

void ChartPanel::Parts::askForPeaks() {
    auto* dialog = new PeaksDialog(input.options.peaks, ceilingsFile, &panel);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, &panel, [this, dialog] {
        ceilingsFile = dialog->ceilingsFile();
        auto options = input.options;
        options.peaks = dialog->peaks();
        panel.setOptions(options);
    });
    dialog->open();
}

void ChartPanel::Parts::askToExport(const std::string& id, ChartFormat format) {
    auto request = lastExport;
    request.chart = id;
    request.input = input;
    if (id != "trend" && id != "all") {
        request.input.trend.reset();
    }
    request.origin.ceilingsFile = toPath(typedPath(ceilingsFile));
    request.format = format;
    request.image.zoom = id == "all" ? std::nullopt : zoom;
    request.output.replace_filename(id == "all" ? "charts" : shown->id);
    auto* dialog = new ExportDialog(request, guard, &panel);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, &panel, [this, dialog] {
        const auto done = dialog->request();
        lastExport.output = done.output;
        if (done.format != ChartFormat::Csv) {
            lastExport.format = done.format;
            lastExport.preset = done.preset;
            lastExport.image = done.image;
        }
        emit panel.message(tr("Wrote %1").arg(fromPath(done.output)));
    });
    dialog->open();
}

void ChartPanel::Parts::copy() {
    auto options = lastExport.image;
    options.zoom = zoom;
    copying->start(
        [recorded = recordChart(*shown, options)](const std::stop_token&) {
            return recorded.and_then(chartImage);
        },
        [this](const Result<QImage>& image) {
            if (image) {
                QApplication::clipboard()->setImage(*image);
            }
            emit panel.message(image ? tr("Copied the chart") : errorText(image.error()));
        });
}

void ChartPanel::Parts::choose(const Chart* next) {
    const bool changed = std::exchange(chart, next) != next;
    zoom = changed ? std::nullopt : zoom;
    rebuild();
    if (changed) {
        emit panel.currentChartChanged(panel.currentChart());
    }
}

void ChartPanel::Parts::rebuild() {
    tabs->setInput(input);
    tabs->setCurrent(chart);
    const auto* standIn = chart->shownFor(input);
    optionsBar->showFor((standIn != nullptr ? standIn : chart)->id(), input);
    building->start(
        [kind = chart, from = input](const std::stop_token&) { return kind->build(from); },
        [this](ChartData next) {
            show(std::make_shared<const ChartData>(std::move(next)));
            emit panel.drawn();
        });
}

void ChartPanel::Parts::show(std::shared_ptr<const ChartData> next) {
    shown = std::move(next);
    view->setChart(shown, selectedItems(), zoom);
    resetZoom->setEnabled(zoom.has_value());
    notice->setText(captionOf(*shown).replace(": rafter ", ":\n\nrafter "));
    pages->setCurrentWidget(shown->empty() ? static_cast<QWidget*>(notice) : view);
    for (auto* action : {exportChart, copyChart, exportData}) {
        action->setEnabled(!shown->empty());
    }
    exportAll->setEnabled(input.run || input.comparison);
}

std::vector<bool> ChartPanel::Parts::selectedItems() const {
    std::vector<bool> selected;
    for (std::size_t index = 0; index < shown->items.size(); ++index) {
        const auto& item = shown->items[index];
        if ((item.rank && item.rank == input.filter.rank) || selection.holdsAny(item.entries) ||
            baseSelection.holdsAny(item.baseEntries)) {
            selected.resize(shown->items.size());
            selected[index] = true;
        }
    }
    return selected;
}

ChartPanel::ChartPanel(QWidget* parent) : QWidget(parent), m_parts(new Parts{*this}) {
    m_parts->arrange();
    m_parts->connectActions();
    m_parts->tabs->setCurrent(m_parts->chart);
    m_parts->optionsBar->showFor(m_parts->chart->id(), m_parts->input);
    m_parts->show(m_parts->shown);
}

ChartPanel::~ChartPanel() = default;

void ChartPanel::setInput(ChartInput input) {
    auto& parts = *m_parts;
    const bool newRun = runsOf(input) != runsOf(parts.input);
    if (newRun || input.by != parts.input.by || input.comparison != parts.input.comparison ||
        input.trend != parts.input.trend || input.entries != parts.input.entries) {
        parts.zoom.reset();
    }
    input.options = parts.input.options;
    parts.input = std::move(input);
    if (newRun) {
        parts.selection = parts.baseSelection = {};
    }
    parts.choose(newRun ? chartToOpenWith(parts.wanted, parts.input) : parts.chart);
}

void ChartPanel::setSelection(Entries entries, Entries baseEntries) {
    m_parts->selection = EntrySet(entries);
    m_parts->baseSelection = EntrySet(baseEntries);
    m_parts->view->setSelected(m_parts->selectedItems());
}

const ChartOptions& ChartPanel::options() const {
    return m_parts->input.options;
}

void ChartPanel::setOptions(const ChartOptions& options) {
    m_parts->input.options = options;
    m_parts->zoom.reset();
    m_parts->rebuild();
}

void ChartPanel::nameCeilings(const std::filesystem::path& file) {
    m_parts->ceilingsFile = RunSource{file}.canReload() ? fromPath(file) : QString();
}

void ChartPanel::forgetCustomPeaks() {
    m_parts->input.options.peaks = {};
    m_parts->ceilingsFile.clear();
}

QString ChartPanel::currentChart() const {
    return toQString(m_parts->chart->id());
}

void ChartPanel::setCurrentChart(const QString& id) {
    if (const auto* chart = findChart(id.toStdString());
        std::ranges::count(panelCharts(), chart) > 0) {
        m_parts->wanted = chart;
        m_parts->choose(chart);
    }
}

const ChartData& ChartPanel::chartData() const {
    return *m_parts->shown;
}

bool ChartPanel::isBusy() const {
    return m_parts->building->isBusy();
}

QList<QRectF> ChartPanel::zoom() const {
    const auto& zoom = m_parts->zoom;
    return zoom ? QList{QRectF(QPointF(zoom->left, zoom->top), QPointF(zoom->right, zoom->bottom))}
                : QList<QRectF>();
}

void ChartPanel::setZoom(const QList<QRectF>& zoom) {
    const auto part = zoom.value(0);
    m_parts->zoom =
        zoom.empty()
            ? std::nullopt
            : std::optional(Viewport{part.left(), part.right(), part.bottom(), part.top()});
    if (!m_parts->building->isBusy()) {
        const QSignalBlocker quiet(this);
        m_parts->view->setZoom(m_parts->zoom);
    }
}

void ChartPanel::setGuard(OutputGuard guard) {
    m_parts->guard = std::move(guard);
}

void ChartPanel::setOrigin(const ChartOrigin& origin) {
    m_parts->lastExport.origin = origin;
}

QAction* ChartPanel::exportChartAction() const {
    return m_parts->exportChart;
}

QAction* ChartPanel::copyChartAction() const {
    return m_parts->copyChart;
}

QAction* ChartPanel::exportDataAction() const {
    return m_parts->exportData;
}

QAction* ChartPanel::exportAllAction() const {
    return m_parts->exportAll;
}

QAction* ChartPanel::customPeaksAction() const {
    return m_parts->customPeaks;
}

QAction* ChartPanel::resetZoomAction() const {
    return m_parts->resetZoom;
}

} // namespace rafter
