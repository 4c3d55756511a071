#pragma once

#include "ui/look/Theme.h"
#include "ui/table/KernelTable.h"

class QSettings;

namespace rafter {

/// All that View > Reset Layout puts back.
struct WindowLayout {
    double chartShare = 0.355;   ///< Of the width.
    double detailsShare = 0.46;  ///< Of the height.
    double timelineShare = 0.36; ///< Of the height.
    bool showsCharts = true;
    bool showsTimeline = true;
    bool showsDetails = true;
    QString chart = "roofline";
    ColumnChoices columns;
    ColumnWidths columnWidths;
};

/// What the window remembers from one start to the next.
struct WindowSettings {
    WindowLayout layout;
    QByteArray geometry;
    Theme theme = Theme::System;
    bool followsFiles = true;
    QStringList recentFiles; ///< The latest first.
};

/// How some files were left.
struct RememberedView {
    ViewChoices choices;
    std::vector<RowKey> selectedKeys;
    QString sortedColumn; ///< Empty for the listing's own order.
    bool ascending = false;
    QString stamp; ///< Of the files, to tell whether they are still the same.
};

/// Whatever is absent, malformed or of a later version has its default.
WindowSettings readSettings(const QSettings& store);

/// Leaves the settings of a later version as they are.
void writeSettings(QSettings& store, const WindowSettings& settings);

/// `files` are absolute paths. Only the views of the latest files are kept.
std::optional<RememberedView> readView(const QSettings& store, const QStringList& files);
void writeView(QSettings& store, const QStringList& files, const RememberedView& view);

} // namespace rafter
