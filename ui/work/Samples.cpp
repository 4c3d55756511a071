#include "ui/work/Samples.h"

#include "ui/look/Text.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace rafter {

QString samplesFolder() {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/rafter/samples");
}

std::vector<Sample> samplesIn(const QString& folder) {
    QFile list(":/samples.json");
    if (!list.open(QIODevice::ReadOnly)) {
        return {};
    }
    std::vector<Sample> samples;
    for (const auto& value : QJsonDocument::fromJson(list.readAll()).array()) {
        const auto entry = value.toObject();
        bool installed = true;
        const auto pathOf = [&](const QJsonValue& name) {
            const auto path = QDir(folder).filePath(name.toString());
            installed = installed && QFile::exists(path);
            return name.isString() ? toPath(path) : std::filesystem::path();
        };
        std::vector<RunSource> sources;
        for (const auto& file : entry["files"].toArray()) {
            sources.push_back({pathOf(file), pathOf(entry["counters"])});
        }
        if (installed) {
            samples.push_back({entry["title"].toString(), entry["kind"].toString(),
                               entry["finding"].toString().toStdString(), OpenRuns(sources)});
        }
    }
    return samples;
}

} // namespace rafter
