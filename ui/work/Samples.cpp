#include "ui/work/Samples.h"

#include "ui/look/Text.h"

#include <QCoreApplication>
#include <QDir>

namespace rafter {
namespace {

const QString reportKind = "Nsight Compute report";
const QString traceKind = "PyTorch trace";

QString kindOf(const QString& fileName) {
    if (fileName.contains(".ncu-rep")) {
        return reportKind;
    }
    if (fileName.contains(".json")) {
        return traceKind;
    }
    if (fileName.endsWith(".sqlite")) {
        return "Nsight Systems export";
    }
    return fileName.endsWith(".rafter") ? "Rafter recording" : "Profile";
}

std::optional<Sample> together(const Sample& first, const Sample& second) {
    for (const auto& [before, after] : {std::pair("before", "after"), {"naive", "tuned"}}) {
        const auto stem = first.title.section('-', 0, -2);
        if (first.title == stem + '-' + before && second.title == stem + '-' + after) {
            return Sample{QString("%1: %2 against %3").arg(stem, before, after),
                          "Comparison",
                          {second.runs.current, first.runs.current}};
        }
    }
    if (first.title == second.title && first.kind == traceKind && second.kind == reportKind) {
        return Sample{first.title,
                      "Trace with counters",
                      {{{first.runs.current.source.path, second.runs.current.source.path}}}};
    }
    return std::nullopt;
}

} // namespace

QString samplesFolder() {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/rafter/samples");
}

std::vector<Sample> samplesIn(const QString& folder) {
    std::vector<Sample> files;
    for (const auto& file : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
        const auto path = toPath(file.filePath());
        files.push_back({toQString(profileLabel(path)), kindOf(file.fileName()), {{{path}}}});
    }
    auto samples = files;
    for (const auto& first : files) {
        for (const auto& second : files) {
            if (auto both = together(first, second)) {
                samples.push_back(std::move(*both));
            }
        }
    }
    std::ranges::stable_sort(samples, {}, [](const Sample& sample) {
        return std::pair(sample.title.startsWith("workload-"), sample.title);
    });
    return samples;
}

} // namespace rafter
