#pragma once

#include "gpu/recorder/cli/Console.h"
#include "gpu/recorder/cli/Inbox.h"
#include "gpu/recorder/cli/Merger.h"
#include "gpu/recorder/cli/Program.h"
#include "gpu/recorder/cli/RecorderMain.h"
#include "model/files/AtomicFile.h"

#include <set>

namespace rafter::recorder {

/// Follows a program that has been started to its end, and tells the user how it went.
class Recording {
public:
    Recording(const Options& options, Program& program, Inbox& inbox, AtomicFile& file,
              Console& console);

    Outcome run();

private:
    void follow();
    void take(std::size_t process, Batch batch);
    void sayNewWarnings();
    void showProgress();
    void markIfIncomplete();
    Error whyEmpty() const;

    const Options& m_options;
    Program& m_program;
    Inbox& m_inbox;
    AtomicFile& m_file;
    Console& m_console;
    Merger m_merger;
    Progress m_progress;
    std::set<std::string> m_failures;
    std::size_t m_warningsSaid = 0;
};

} // namespace rafter::recorder
