#include "ui/window/Settings.h"

#include "ui/look/Text.h"

#include <QCryptographicHash>
#include <QSettings>

namespace rafter {
namespace {

/// Raised only when a key changes its meaning. tests/data/settings holds a file of each version.
constexpr int settingsVersion = 1;

const QStringList themeIds{"system", "light", "dark"};
constexpr std::array<const char*, tableKindCount> columnKeys{"columns/counters", "columns/trace",
                                                             "columns/comparison"};

bool isOfLaterVersion(const QSettings& store) {
    return store.value("window/version").toInt() > settingsVersion;
}

double readShare(const QSettings& store, const QString& key, double fallback) {
    const double share = store.value(key).toDouble();
    return share > 0.05 && share < 0.95 ? share : fallback;
}

WindowLayout readLayout(const QSettings& store) {
    constexpr int widestColumn = 4000;
    WindowLayout layout;
    layout.chartShare = readShare(store, "layout/chartShare", layout.chartShare);
    layout.detailsShare = readShare(store, "layout/detailsShare", layout.detailsShare);
    layout.timelineShare = readShare(store, "layout/timelineShare", layout.timelineShare);
    layout.showsTimeline = store.value("layout/showsTimeline", true).toBool();
    layout.showsCharts = store.value("layout/showsCharts", true).toBool();
    layout.showsDetails = store.value("layout/showsDetails", true).toBool();
    layout.chart = store.value("layout/chart", layout.chart).toString();
    for (std::size_t kind = 0; kind < tableKindCount; ++kind) {
        if (store.contains(columnKeys[kind])) {
            layout.columns[kind] = store.value(columnKeys[kind]).toStringList();
        }
    }
    for (const auto& entry : store.value("columns/widths").toStringList()) {
        if (const int width = entry.section('=', -1).toInt(); width > 0 && width <= widestColumn) {
            layout.columnWidths[entry.section('=', 0, -2)] = width;
        }
    }
    return layout;
}

void writeLayout(QSettings& store, const WindowLayout& layout) {
    store.setValue("layout/chartShare", layout.chartShare);
    store.setValue("layout/detailsShare", layout.detailsShare);
    store.setValue("layout/timelineShare", layout.timelineShare);
    store.setValue("layout/showsTimeline", layout.showsTimeline);
    store.setValue("layout/showsCharts", layout.showsCharts);
    store.setValue("layout/showsDetails", layout.showsDetails);
    store.setValue("layout/chart", layout.chart);
    for (std::size_t kind = 0; kind < tableKindCount; ++kind) {
        if (layout.columns[kind]) {
            store.setValue(columnKeys[kind], *layout.columns[kind]);
        } else {
            store.remove(columnKeys[kind]);
        }
    }
    QStringList widths;
    for (const auto& [id, width] : layout.columnWidths.asKeyValueRange()) {
        widths << id + '=' + QString::number(width);
    }
    store.setValue("columns/widths", widths);
}

QString viewKey(const QStringList& files) {
    return "views/" +
           QCryptographicHash::hash(files.join('\n').toUtf8(), QCryptographicHash::Sha1).toHex();
}

QVariantList toVariant(std::optional<Interval> time) {
    return time ? QVariantList{qint64{time->startNs}, qint64{time->endNs}} : QVariantList();
}

std::optional<Interval> toInterval(const QVariant& stored) {
    const auto ends = stored.toList();
    const Interval time{ends.value(0).toLongLong(), ends.value(1).toLongLong()};
    return time.durationNs() > 0 ? std::optional(time) : std::nullopt;
}

} // namespace

WindowSettings readSettings(const QSettings& store) {
    if (isOfLaterVersion(store)) {
        return {};
    }
    const auto theme = themeIds.indexOf(store.value("window/theme").toString());
    return {.layout = readLayout(store),
            .geometry = store.value("window/geometry").toByteArray(),
            .theme = theme < 0 ? Theme::System : static_cast<Theme>(theme),
            .followsFiles = store.value("window/followsFiles", true).toBool(),
            .recentFiles = store.value("window/recentFiles").toStringList()};
}

void writeSettings(QSettings& store, const WindowSettings& settings) {
    if (isOfLaterVersion(store)) {
        return;
    }
    store.setValue("window/version", settingsVersion);
    store.setValue("window/geometry", settings.geometry);
    store.setValue("window/theme", themeIds[static_cast<int>(settings.theme)]);
    store.setValue("window/followsFiles", settings.followsFiles);
    store.setValue("window/recentFiles", settings.recentFiles);
    writeLayout(store, settings.layout);
}

std::optional<RememberedView> readView(const QSettings& store, const QStringList& files) {
    const auto stored = store.value(viewKey(files)).toMap();
    if (stored.isEmpty() || isOfLaterVersion(store)) {
        return std::nullopt;
    }
    const auto text = [&](const char* key) { return stored[key].toString().toStdString(); };
    RememberedView view{.sortedColumn = stored["sortedColumn"].toString(),
                        .ascending = stored["ascending"].toBool(),
                        .stamp = stored["stamp"].toString()};
    auto& filter = view.choices.filter;
    filter.kernelRegex = text("kernel");
    filter.excludeRegex = text("exclude");
    filter.range = text("range");
    filter.op = text("operator");
    filter.category = categoryFromId(text("category"));
    filter.rank = stored["rank"].isValid() ? std::optional(stored["rank"].toUInt()) : std::nullopt;
    filter.window = toInterval(stored["window"]);
    view.choices.by = groupByFromId(text("by")).value_or(GroupBy::Kernel);
    view.choices.timeZoom = toInterval(stored["timeZoom"]);
    view.choices.chartZoom.chart = stored["zoomedChart"].toString();
    for (const auto& pane : stored["chartZoom"].toList()) {
        view.choices.chartZoom.panes << pane.toRectF();
    }
    const auto names = stored["pairs"].toStringList();
    for (qsizetype at = 1; at < names.size(); at += 2) {
        view.choices.pairs.emplace_back(names[at - 1].toStdString(), names[at].toStdString());
    }
    for (const auto& key : stored["selected"].toList()) {
        view.selectedKeys.push_back(key.toULongLong());
    }
    return view;
}

void writeView(QSettings& store, const QStringList& files, const RememberedView& view) {
    constexpr qsizetype mostViews = 50;
    constexpr std::size_t mostSelected = 100;
    if (isOfLaterVersion(store)) {
        return;
    }
    const auto& filter = view.choices.filter;
    const auto& panes = view.choices.chartZoom.panes;
    QStringList pairs;
    for (const auto& [base, other] : view.choices.pairs) {
        pairs << toQString(base) << toQString(other);
    }
    QVariantList selected;
    for (const auto key :
         view.selectedKeys.size() > mostSelected ? std::span<const RowKey>() : view.selectedKeys) {
        selected << quint64{key};
    }
    store.setValue(
        viewKey(files),
        QVariantMap{{"kernel", toQString(filter.kernelRegex)},
                    {"exclude", toQString(filter.excludeRegex)},
                    {"range", toQString(filter.range)},
                    {"operator", toQString(filter.op)},
                    {"category", filter.category ? toQString(categoryId(*filter.category)) : ""},
                    {"rank", filter.rank ? QVariant(*filter.rank) : QVariant()},
                    {"window", toVariant(filter.window)},
                    {"by", toQString(groupById(view.choices.by))},
                    {"timeZoom", toVariant(view.choices.timeZoom)},
                    {"zoomedChart", view.choices.chartZoom.chart},
                    {"chartZoom", QVariantList(panes.begin(), panes.end())},
                    {"pairs", pairs},
                    {"selected", selected},
                    {"sortedColumn", view.sortedColumn},
                    {"ascending", view.ascending},
                    {"stamp", view.stamp}});

    auto latest = store.value("views/latest").toStringList();
    latest.removeAll(viewKey(files));
    latest.prepend(viewKey(files));
    while (latest.size() > mostViews) {
        store.remove(latest.takeLast());
    }
    store.setValue("views/latest", latest);
}

} // namespace rafter
