// A CUDA program on a FakeGpu, which joins a recording as the injected library does. Its arguments
// are a script: `a:3` launches the kernel a with 3 units of work, `a:3:64` with a grid of 64, and
// FakeProgram::run() lists the other words.
#include "gpu/recorder/session/Session.h"
#include "tests/gpu/recorder/FakeGpu.h"

#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sstream>

namespace rafter::test {
namespace {

using namespace recorder;
using Words = std::vector<std::string>;

Words split(const std::string& text, char separator) {
    Words words;
    std::istringstream stream(text);
    for (std::string word; std::getline(stream, word, separator);) {
        words.push_back(word);
    }
    return words;
}

class FakeProgram {
public:
    FakeProgram(const char* folder, const Settings& settings)
        : m_outbox(connectTo(folder).value()),
          m_session(settings, LaunchFilter::make(settings.filter).value(), folder, m_gpu, m_ranges,
                    m_outbox) {
        m_gpu.log = &m_session.log();
        m_outbox.send();
    }

    void run(const std::string& word) {
        const auto rest = word.substr(word.find('=') + 1);
        if (word.starts_with("push=")) {
            m_session.openRange(rest,
                                [&](std::int64_t nowNs) { return m_ranges.push("", rest, nowNs); });
        } else if (word == "pop") {
            m_session.rangeClosed(m_ranges.pop("").value());
        } else if (word == "start" || word == "stop") {
            m_session.setProfiling(word == "start", context(), m_device);
        } else if (word.starts_with("gigabytes=")) {
            m_gpu.usedBytes = 1e9 * std::stod(rest);
        } else if (word.starts_with("sms=")) {
            m_smCount = std::stoi(rest);
        } else if (word.starts_with("wait=")) {
            m_gpu.wait(std::stod(rest));
            m_session.tick();
        } else if (word.starts_with("cubin=")) {
            std::ifstream file(rest, std::ios::binary);
            m_gpu.module.assign(std::istreambuf_iterator<char>(file), {});
        } else if (word.starts_with("gpu=")) {
            m_device = std::stoul(rest);
        } else if (word.starts_with("fault=")) {
            m_gpu.fault = faultNamed(rest);
        } else if (word.starts_with("thread=")) {
            std::thread([&] { launch(rest, true); }).join();
        } else if (word.starts_with("refused=")) {
            launch(rest, false);
        } else if (word.starts_with("graph=")) {
            launchGraph(split(rest, ','));
        } else if (word.starts_with("copy=")) {
            call(newCall(Call::Kind::Transfer), true,
                 [&](const Call& made) { m_gpu.copy(made, std::stoul(rest)); });
        } else if (word.starts_with("child=")) {
            runChild(split(rest, ','));
        } else if (word.find(':') != std::string::npos) {
            launch(word, true);
        } else {
            runEvent(word);
        }
    }

    /// 98 if a kernel took effect more or less often than it was launched.
    int finish() {
        m_session.finish();
        return m_gpu.effects == m_launches ? m_status : 98;
    }

private:
    static FakeGpu::Fault faultNamed(const std::string& name) {
        const Words names{"fine", "forbidden", "empty", "untimed", "silent"};
        return static_cast<FakeGpu::Fault>(std::ranges::find(names, name) - names.begin());
    }

    void runEvent(const std::string& word) {
        const std::map<std::string, std::function<void()>> events{
            {"sync", [this] { m_session.synchronized(); }},
            {"capture",
             [this] {
                 m_session.captureBegins();
                 m_gpu.capturing = true;
             }},
            {"captured",
             [this] {
                 m_gpu.capturing = false;
                 m_session.captureEnded();
             }},
            {"reset", [this] { m_session.contextEnds(context()); }},
            {"peers", [this] { m_session.log().notePeers(); }},
            {"drop", [this] { m_session.log().addDropped(4); }},
            {"fail", [this] { m_status = 7; }},
            {"crash", [] { std::raise(SIGSEGV); }},
            {"vanish", [] { std::_Exit(0); }},
            // As a terminal does, to the recorder and to the program.
            {"interrupt", [] { kill(getppid(), SIGINT), std::raise(SIGINT); }},
            {"terminate-recorder", [] { kill(getppid(), SIGTERM), pause(); }},
        };
        events.at(word)();
    }

    Context context() { return &m_contexts.at(m_device); }
    Call newCall(Call::Kind kind) {
        return {.kind = kind,
                .correlation = ++m_correlation,
                .context = context(),
                .device = m_device,
                .smCount = m_smCount};
    }

    void call(const Call& made, bool succeeds, const std::function<void(const Call&)>& effect) {
        auto ticket = m_session.enter(made);
        const auto startNs = m_gpu.nowNs();
        if (succeeds) {
            effect(made);
        }
        constexpr std::array functions{"cuLaunchKernel", "cuGraphLaunch", "cuMemcpyHtoDAsync"};
        m_session.addCall(functions.at(static_cast<std::size_t>(made.kind)), made.correlation,
                          {startNs, startNs + 100});
        m_session.leave(std::move(ticket), succeeds);
    }

    static void asKernel(Call made, const std::string& text, const auto& use) {
        const auto parts = split(text, ':');
        const int work = std::stoi(parts.at(1));
        made.name = parts[0];
        made.grid = {parts.size() > 2 ? static_cast<std::uint32_t>(std::stoul(parts[2])) : 1, 1, 1};
        made.block = {256, 1, 1};
        made.arguments = &work;
        use(made);
    }

    void launch(const std::string& text, bool succeeds) {
        asKernel(newCall(Call::Kind::Kernel), text, [&](const Call& kernel) {
            call(kernel, succeeds, [this](const Call& made) { m_gpu.execute(made); });
        });
        m_launches += succeeds ? 1 : 0;
    }

    void launchGraph(const Words& kernels) {
        call(newCall(Call::Kind::Graph), true, [&](const Call& graph) {
            for (const auto& text : kernels) {
                asKernel(graph, text, [this](const Call& kernel) { m_gpu.execute(kernel, true); });
                ++m_launches;
            }
        });
    }

    void runChild(Words script) {
        script.insert(script.begin(), "/proc/self/exe");
        std::vector<char*> arguments;
        for (auto& word : script) {
            arguments.push_back(word.data());
        }
        arguments.push_back(nullptr);
        pid_t child = 0;
        posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ);
        while (waitpid(child, nullptr, WNOHANG) == 0) {
            m_session.tick();
            std::this_thread::yield();
        }
    }

    FakeGpu m_gpu;
    RangeTracker m_ranges;
    Outbox m_outbox;
    Session m_session;
    std::array<char, 2> m_contexts{};
    std::uint32_t m_device = 0;
    std::uint32_t m_correlation = 0;
    int m_smCount = 0;
    int m_launches = 0;
    int m_status = 0;
};

} // namespace
} // namespace rafter::test

int main(int argc, char** argv) {
    using namespace rafter::recorder;
    // A crash is to end it as it ends any program: with no core file, and no sanitizer's handler.
    prctl(PR_SET_DUMPABLE, 0);
    std::signal(SIGSEGV, SIG_DFL);
    const char* folder = std::getenv(folderVariable);
    rafter::test::FakeProgram program(folder, loadSettings(folder).value());
    for (const char* word : std::span(argv + 1, argc - 1)) {
        program.run(word);
    }
    return program.finish();
}
