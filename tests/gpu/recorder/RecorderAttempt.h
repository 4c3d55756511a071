#pragma once

#include "gpu/recorder/cli/RecorderMain.h"
#include "model/profile/records/ProfileReader.h"
#include "tests/gpu/recorder/FakeChip.h"
#include "tests/support/TestFiles.h"

#include <QStringList>

#include <sstream>

// Runs rafter-record inside the test's own process.
namespace rafter::test {

inline std::vector<std::string> words(const QString& line) {
    std::vector<std::string> all;
    for (const auto& word : line.split(' ', Qt::SkipEmptyParts)) {
        all.push_back(word.toStdString());
    }
    return all;
}

/// Its parts are an empty injected library, in a scratch folder of this name.
inline recorder::Machine scratchMachine(const std::string& folder = "parts") {
    return fakeMachine(
        writeScratch(folder + '/' + recorder::injectedLibraryName, "").parent_path());
}

inline std::filesystem::path outputPath() {
    return scratchPath("run.rafter");
}

struct Attempt {
    int code = 0;
    QString out;
    QString messages;
    std::optional<Profile> profile; ///< What lies at outputPath() afterwards.
};

inline Attempt invoke(const std::vector<std::string>& arguments,
                      const recorder::Machine& machine = scratchMachine()) {
    std::ostringstream out;
    std::ostringstream messages;
    Attempt attempt{static_cast<int>(recorder::run(arguments, machine, out, messages)),
                    QString::fromStdString(out.str()), QString::fromStdString(messages.str())};
    if (records::ProfileReader reader;
        exists(outputPath()) && reader.feed(readFile(outputPath()))) {
        if (auto profile = std::move(reader).finish()) {
            attempt.profile = std::move(*profile);
        }
    }
    return attempt;
}

} // namespace rafter::test
