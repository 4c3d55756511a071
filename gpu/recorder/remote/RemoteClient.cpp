#include "gpu/recorder/remote/RemoteClient.h"

#include "gpu/recorder/link/Spawn.h"
#include "gpu/recorder/link/StopSignals.h"
#include "model/base/Version.h"

#include <poll.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <sstream>

namespace rafter::recorder {

namespace {

// What the server's shell says before the frames begin, each at the end of a line.
constexpr std::string_view wantsMark = "rafter-wants ";
constexpr std::string_view readyMark = "rafter-ready";
constexpr std::string_view foreignMark = "rafter-foreign";

struct Part {
    std::string name;
    std::string bytes;
};

Result<std::vector<Part>> readParts(const std::vector<std::filesystem::path>& paths) {
    std::vector<Part> parts;
    for (const auto& path : paths) {
        std::ostringstream bytes;
        if (!(bytes << std::ifstream(path, std::ios::binary).rdbuf())) {
            return fail("this part of the recorder is missing",
                        "--host needs a Rafter that was built with the CUDA toolkit.", path);
        }
        parts.push_back({parts.empty() ? "rafter-record" : path.filename().string(), bytes.str()});
    }
    return parts;
}

/// The one command that ssh runs. It holds nothing that the user typed. The login shell may be csh
/// or fish, so it is one quoted word for sh, with no backslash, bang or line break.
std::string bootstrapCommand(const std::vector<Part>& parts) {
    utsname system{};
    uname(&system);
    std::string files;
    for (const auto& part : parts) {
        files += ' ' + part.name + ':' + std::to_string(part.bytes.size());
    }
    // The workloads are copied only when one is asked for, so they have no say in the folder.
    const auto build = std::hash<std::string>()(parts.at(0).bytes + parts.at(1).bytes);
    std::ostringstream script;
    script << R"sh(sh -c '[ "$(uname -sm)" = "Linux )sh" << system.machine << "\" ] || { echo "
           << foreignMark << R"(; exit 1; }; d="${XDG_CACHE_HOME:-$HOME/.cache}/rafter/)"
           << version() << '-' << std::hex << build << R"("; mkdir -p "$d" || exit; for p in)"
           << files
           << R"(; do n=${p%:*}; s=${p#*:}; t="$d/$n.$$"; [ -f "$d/$n" ] && continue; echo )"
           << wantsMark
           << R"($n; head -c $s >"$t" && [ $(wc -c <"$t") -eq $s ] && chmod +x "$t" && )"
           << R"(mv "$t" "$d/$n" || { rm -f "$t"; exit 1; }; done; echo )" << readyMark
           << R"(; exec "$d/rafter-record" )" << serveOption << '\'';
    return script.str();
}

class Connection {
public:
    Connection(const RemoteJob& job, std::vector<Part> parts)
        : m_job(job), m_parts(std::move(parts)) {}

    Result<int> run() {
        // ssh keeps the terminal, to ask for a password, but must outlive Ctrl+C.
        const auto ssh = spawn(
            {{"sh", "-c", R"(trap '' INT; exec ssh "$@")", "sh", "-T", "-o",
              "ServerAliveInterval=15", "--", m_job.host, bootstrapCommand(m_parts)},
             {},
             {{STDIN_FILENO, m_up.reader.number()}, {STDOUT_FILENO, m_down.writer.number()}}});
        if (!ssh) {
            return tl::unexpected(ssh.error());
        }
        m_up.reader.close();
        m_down.writer.close();
        while (!m_exitCode && passStopsOn() && receive()) {
        }
        m_up.writer.close();
        if (!m_exitCode) {
            kill(*ssh, SIGTERM);
        }
        waitpid(*ssh, nullptr, 0);
        return m_exitCode ? Result<int>(*m_exitCode) : tl::unexpected(failure());
    }

private:
    /// False if it is time to hang up.
    bool passStopsOn() {
        for (; m_stopsSent < StopSignals::count(); ++m_stopsSent) {
            if (!m_isReady || m_stopsSent >= 2) {
                return false;
            }
            sendFrame(m_up.writer.number(), Frame::Stop, {});
        }
        return true;
    }

    /// False when the stream has ended or is damaged.
    bool receive() {
        pollfd watched{m_down.reader.number(), POLLIN};
        if (poll(&watched, 1, 100) <= 0) {
            return true;
        }
        const auto bytes = readSome(watched.fd);
        if (!m_isReady) {
            m_greeting += bytes;
            answerGreeting();
            return !bytes.empty();
        }
        return !bytes.empty() &&
               takeFrames(m_splitter, bytes, [this](Frame frame, std::string_view payload) {
                   m_hasAnswered = true;
                   if (frame == Frame::Exit) {
                       int code = -1;
                       std::from_chars(payload.begin(), payload.end(), code);
                       m_exitCode = code;
                   } else {
                       m_job.take(frame, payload);
                   }
               });
    }

    /// Other lines come from the user's login scripts.
    void answerGreeting() {
        for (auto end = m_greeting.find('\n'); end != std::string::npos;
             end = m_greeting.find('\n')) {
            const auto line = m_greeting.substr(0, end);
            m_greeting.erase(0, end + 1);
            const auto part = std::ranges::find_if(m_parts, [&](const Part& each) {
                return line.ends_with(std::string(wantsMark) + each.name);
            });
            m_isForeign = m_isForeign || line.ends_with(foreignMark);
            if (part != m_parts.end()) {
                m_job.say("copying " + part->name + " to " + m_job.host);
                writeAll(m_up.writer.number(), part->bytes);
            } else if (line.ends_with(readyMark)) {
                records::FieldWriter fields;
                fields.put(m_job.request);
                sendFrame(m_up.writer.number(), Frame::Request, fields.bytes());
                m_isReady = true;
            }
        }
    }

    Error failure() const {
        const auto& host = m_job.host;
        if (m_isForeign) {
            return {host + " is not Linux on this machine's kind of processor",
                    "Build Rafter there, and run rafter-record there."};
        }
        if (m_hasAnswered) {
            return {"the connection to " + host + " was lost"};
        }
        if (StopSignals::count() > 0) {
            return {"stopped before anything came from " + host};
        }
        return m_isReady
                   ? Error{"the recorder did not answer on " + host,
                           "If the message above names GLIBC, use Rafter's self-contained archive."}
                   : Error{"cannot start the recorder on " + host,
                           "Check that `ssh " + host + "` works."};
    }

    const RemoteJob& m_job;
    std::vector<Part> m_parts;
    Pipe m_up = Pipe::open();
    Pipe m_down = Pipe::open();
    std::string m_greeting;
    records::RecordSplitter m_splitter;
    bool m_isForeign = false;
    bool m_isReady = false;
    bool m_hasAnswered = false;
    int m_stopsSent = 0;
    std::optional<int> m_exitCode;
};

} // namespace

Result<int> runRemote(const RemoteJob& job) {
    const StopSignals signals;
    return readParts(job.parts).and_then(
        [&](std::vector<Part> parts) { return Connection(job, std::move(parts)).run(); });
}

} // namespace rafter::recorder
