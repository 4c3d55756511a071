#pragma once

#include "ui/charts/export/ChartFiles.h"
#include "ui/work/LatestJob.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace rafter {

/// Asks where and how to write one chart or all, and writes them. Stays open if that fails.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    enum class Into { File, Folder };

    /// `path` and `options` are what the fields start with.
    ExportDialog(std::vector<ChartData> charts, Into into, const QString& path,
                 ChartFileOptions options, QWidget* parent);

    QString path() const;
    ChartFileOptions options() const;

    void accept() override;

private:
    void addImageFields(QFormLayout& form);
    void followFormat();
    void followPath();
    void say(const QString& text);
    std::filesystem::path fileOf(const ChartData& chart) const;
    void startWriting();
    void write(std::size_t index);

    std::vector<ChartData> m_charts;
    Into m_into;
    ChartFileOptions m_options;
    QLineEdit* m_path;
    QComboBox* m_format;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_dpi;
    QComboBox* m_theme;
    QLabel* m_notice;
    QPushButton* m_write = nullptr;
    LatestJob m_writing{this};
};

} // namespace rafter
