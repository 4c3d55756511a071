#pragma once

#include "model/files/OutputGuard.h"
#include "ui/charts/ChartInput.h"

#include <QWidget>

#include <filesystem>

class QAction;

namespace rafter {

struct ChartData;
struct ChartOrigin;

/// The bubble or bar that the user clicked. With no entries at all, the click was beside them.
struct ChartPick {
    std::vector<std::uint32_t> entries;     ///< In a comparison, of its `other` run.
    std::vector<std::uint32_t> baseEntries; ///< Of a comparison's `base` run.
    bool extend = false;                    ///< Ctrl was down.
};

/// All charts behind tabs, with their options and exports. Follows the palette.
class ChartPanel : public QWidget {
    Q_OBJECT

public:
    explicit ChartPanel(QWidget* parent = nullptr);
    ~ChartPanel() override;

    /// Computes on a worker, and shows the chart that was there until then. The panel's controls
    /// own the options, so `input.options` is not read. An input with no run clears the panel.
    void setInput(ChartInput input);

    /// Highlights whatever holds one of these launches. A new run ends the selection.
    void setSelection(Entries entries, Entries baseEntries = {});

    const ChartOptions& options() const;
    void setOptions(const ChartOptions& options);

    /// Where the options' measured ceilings came from, for the Peaks dialog and copied commands.
    void nameCeilings(const std::filesystem::path& file);
    /// Takes effect with the next input.
    void forgetCustomPeaks();

    /// A chart's id. An unknown one is ignored.
    QString currentChart() const;
    void setCurrentChart(const QString& id);

    /// The part of the chart that shows, in its axes' values; empty for the whole. A zoom that is
    /// set while the panel is busy applies to the chart that comes.
    QList<QRectF> zoom() const;
    void setZoom(const QList<QRectF>& zoom);

    /// What is on show.
    const ChartData& chartData() const;

    /// Whether a newer chart than the one on show is being computed, or ceilings are being read.
    bool isBusy() const;

    /// What exports must not overwrite.
    void setGuard(OutputGuard guard);

    /// Lets the export dialog write the command for a picture. The panel knows the ceilings' file
    /// itself.
    void setOrigin(const ChartOrigin& origin);

    /// For menus. The panel owns them, and enables them when they apply. They have no shortcuts.
    QAction* exportChartAction() const;
    QAction* copyChartAction() const;
    QAction* exportDataAction() const;
    QAction* exportAllAction() const;
    QAction* customPeaksAction() const;
    QAction* resetZoomAction() const;

signals:
    void picked(const rafter::ChartPick& pick);
    /// In the ranks chart. Empty for a click on the rank that is chosen already, or beside them
    /// all.
    void rankPicked(std::optional<std::uint32_t> rank);
    void currentChartChanged(const QString& id);
    /// The chart of the latest input is on show.
    void drawn();
    /// By the user.
    void zoomed();
    /// Plain text for the user, such as the name of the file just written.
    void message(const QString& text);

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace rafter

Q_DECLARE_METATYPE(rafter::ChartPick)
