#include "gpu/recorder/cli/OnHost.h"

#include "gpu/recorder/cli/Record.h"
#include "gpu/recorder/remote/RemoteClient.h"
#include "model/files/AtomicFile.h"

#include <ostream>

namespace rafter::recorder {

Outcome runOnHost(const Options& options, const Machine& machine, std::ostream& out,
                  Console& console) {
    std::optional<AtomicFile> file;
    if (options.action == Options::Action::Record) {
        const auto allowed = checkRecordingPath(options);
        if (!allowed || file.emplace(options.output).error()) {
            console.say((allowed ? *file->error() : allowed.error()).message());
            return Outcome::WrongUsage;
        }
    }
    RemoteJob job{options.host,
                  {ownProgram(), machine.partsFolder / injectedLibraryName},
                  {{"--progress", console.showsProgress() ? "lines" : "none"},
                   file ? options.output.string() : ""}};
    std::ranges::copy(options.hostArguments, std::back_inserter(job.request.arguments));
    if (options.workload) {
        job.parts.push_back(machine.partsFolder / workloads::programName);
    }
    job.say = [&](const std::string& message) { console.say(message); };
    job.take = [&](Frame frame, std::string_view bytes) {
        if (frame == Frame::Output) {
            out << bytes << std::flush;
        } else if (frame == Frame::Messages) {
            console.relay(bytes);
        } else if (file) {
            file->append(bytes);
            file->publish();
        }
    };
    auto code = runRemote(job);
    if (file && file->error()) {
        code = tl::unexpected(*file->error());
    }
    if (!code) {
        if (file && file->isPublished()) {
            code.error().advice = options.output.string() + " holds the first part of the run.";
        }
        console.say(code.error().message());
        return Outcome::Failed;
    }
    return *code == 0 ? Outcome::Done : *code == 2 ? Outcome::WrongUsage : Outcome::Failed;
}

} // namespace rafter::recorder
