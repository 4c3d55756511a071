#include "gpu/recorder/remote/RemoteServer.h"

#include "gpu/recorder/link/Spawn.h"
#include "gpu/recorder/link/StopSignals.h"
#include "gpu/recorder/remote/Frames.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include <chrono>
#include <cstring>

namespace rafter::recorder {

namespace {

/// How long a program may take to end once nobody is listening.
constexpr std::chrono::seconds orphanGrace(10);

class Relay {
public:
    explicit Relay(std::filesystem::path file) : m_path(std::move(file)) {}

    Result<void> run(const std::filesystem::path& recorder) {
        while (!m_request && m_isLinked) {
            readLink();
        }
        if (!m_request) {
            return fail("no request came");
        }
        std::vector<std::string> command{recorder};
        if (!m_request->outputName.empty()) {
            command.insert(command.end(), {"-o", m_path});
        }
        command.insert(command.end(), m_request->arguments.begin(), m_request->arguments.end());
        const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
        // Python holds its output back when it writes to a pipe.
        const auto child = spawn({command,
                                  {{"PYTHONUNBUFFERED", "1"}},
                                  {{STDIN_FILENO, nothing.number()},
                                   {STDOUT_FILENO, m_output.writer.number()},
                                   {STDERR_FILENO, m_messages.writer.number()}},
                                  true});
        return child.map([this](pid_t id) { follow(id); });
    }

private:
    void follow(pid_t child) {
        int status = 0;
        int stopsPassedOn = 0;
        while (waitpid(child, &status, WNOHANG) == 0) {
            relay(100);
            if (stopsPassedOn < m_stops + StopSignals::count()) {
                kill(-child, SIGINT);
                ++stopsPassedOn;
            }
            if (!m_isLinked && std::chrono::steady_clock::now() - m_unlinkedAt > orphanGrace) {
                kill(-child, SIGKILL);
            }
        }
        // A process that the program has left may go on printing, but a pipe holds only so much.
        for (int round = 0; round < 32 && relay(0); ++round) {
        }
        send(Frame::Exit, std::to_string(WIFEXITED(status) ? WEXITSTATUS(status) : -1));
    }

    /// False if nothing came in time.
    bool relay(int timeoutMs) {
        std::array<pollfd, 3> watched{{{m_isLinked ? STDIN_FILENO : -1, POLLIN},
                                       {m_output.reader.number(), POLLIN},
                                       {m_messages.reader.number(), POLLIN}}};
        const bool hasNews = poll(watched.data(), watched.size(), timeoutMs) > 0;
        relayFile();
        if (watched[0].revents != 0) {
            readLink();
        }
        if (watched[1].revents != 0) {
            send(Frame::Output, readSome(watched[1].fd));
        }
        if (watched[2].revents != 0) {
            auto text = readSome(watched[2].fd);
            if (const auto at = text.find("wrote " + m_path.string()); at != std::string::npos) {
                text.replace(text.find(' ', at) + 1, m_path.string().size(), m_request->outputName);
            }
            send(Frame::Messages, text);
        }
        return hasNews;
    }

    /// The recorder gives the file its name with the first launch, and only appends to it.
    void relayFile() {
        if (!m_file) {
            m_file = Descriptor(open(m_path.c_str(), O_RDONLY | O_CLOEXEC));
        }
        for (auto bytes = readSome(m_file.number()); !bytes.empty();
             bytes = readSome(m_file.number())) {
            send(Frame::File, bytes);
        }
    }

    void readLink() {
        const auto bytes = readSome(STDIN_FILENO);
        const auto take = [this](Frame frame, std::string_view payload) {
            if (frame == Frame::Request) {
                m_request = records::FieldReader(payload).take<RemoteRequest>();
            } else {
                ++m_stops;
            }
        };
        if (bytes.empty() || !takeFrames(m_splitter, bytes, take)) {
            unlink();
        }
    }

    void send(Frame frame, std::string_view payload) {
        if (m_isLinked && !sendFrame(STDOUT_FILENO, frame, payload)) {
            unlink();
        }
    }

    void unlink() {
        m_isLinked = false;
        m_unlinkedAt = std::chrono::steady_clock::now();
        ++m_stops;
    }

    std::filesystem::path m_path;
    std::optional<RemoteRequest> m_request;
    records::RecordSplitter m_splitter;
    Pipe m_output = Pipe::open();
    Pipe m_messages = Pipe::open();
    Descriptor m_file;
    int m_stops = 0;
    bool m_isLinked = true;
    std::chrono::steady_clock::time_point m_unlinkedAt;
};

} // namespace

Result<void> serveRemote(const std::filesystem::path& recorder) {
    const StopSignals signals;
    std::error_code ignored;
    std::string folder = std::filesystem::temp_directory_path(ignored) / "rafter-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) {
        return fail(std::string("cannot make a temporary folder: ") + std::strerror(errno),
                    "Set TMPDIR on the server to a folder that you can write to.");
    }
    auto served = Relay(folder + "/run.rafter").run(recorder);
    std::filesystem::remove_all(folder, ignored);
    return served;
}

} // namespace rafter::recorder
