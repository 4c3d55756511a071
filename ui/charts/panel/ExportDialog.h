#pragma once

#include "ui/charts/export/ChartFiles.h"
#include "ui/charts/export/PlotCommandLine.h"
#include "ui/work/LatestJob.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace rafter {

class FigureEditor;

/// Asks where and how to write one chart or all, shows the result beforehand, and writes it. Stays
/// open if that fails.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `start` fills the fields.
    ExportDialog(PlotRequest start, OutputGuard guard, QWidget* parent);

    PlotRequest request() const;
    void accept() override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    bool isOfAll() const { return m_start.chart == "all"; }
    void addImageFields(QFormLayout& form);
    void showImageOptions(const ImageOptions& image);
    QLayout* makeButtons();
    void followFormat();
    void followPath();
    void listItems();
    void preview();
    void copyCommand();
    void say(const QString& text);
    void write(std::vector<ChartData> charts, std::size_t index);

    PlotRequest m_start;
    OutputGuard m_guard;
    QLineEdit* m_path;
    QComboBox* m_format;
    QComboBox* m_preset;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_dpi;
    QDoubleSpinBox* m_fontPoints;
    QComboBox* m_theme;
    QSpinBox* m_top;
    FigureEditor* m_editor;
    QLabel* m_preview;
    QLabel* m_notice;
    QPushButton* m_write = nullptr;
    LatestJob m_listing{this};
    LatestJob m_previewing{this};
    LatestJob m_writing{this};
};

} // namespace rafter
