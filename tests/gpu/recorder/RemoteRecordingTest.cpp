#include "gpu/recorder/cli/Machine.h"
#include "model/profile/records/ProfileReader.h"
#include "tests/support/TestFiles.h"

#include <QProcess>
#include <QTest>

#include <unistd.h>

#include <csignal>

using namespace rafter;
namespace fs = std::filesystem;

namespace {

constexpr const char* sshd = "/usr/sbin/sshd";

QString scratch(const std::string& name) {
    return QString::fromStdString(test::scratchPath(name));
}

std::optional<Profile> recording() {
    records::ProfileReader reader;
    if (!exists(test::scratchPath("run.rafter")) ||
        !reader.feed(test::readFile(test::scratchPath("run.rafter")))) {
        return std::nullopt;
    }
    auto profile = std::move(reader).finish();
    return profile ? std::optional(std::move(*profile)) : std::nullopt;
}

} // namespace

/// Records through the real ssh and sshd, which ssh starts as its proxy, so no port is opened.
class RemoteRecordingTest : public QObject {
    Q_OBJECT

    void start(const QStringList& command, const QString& host = "server") {
        m_recorder.start(scratch("bin/recorder"),
                         QStringList{"--host", host, "-o", scratch("run.rafter"), "--"} + command);
    }

    /// Leaves a program running that has launched one kernel.
    void startEndless() {
        start({"sh", "-c", "echo $$ >\"$1\"; \"$0\" a:2; exec tail -f /dev/null", FAKE_PROGRAM,
               scratch("pid")});
        QTRY_VERIFY_WITH_TIMEOUT(recording() && !recording()->launches.empty(), 60'000);
    }

    int finish() {
        m_recorder.waitForFinished(60'000);
        m_messages = m_recorder.readAllStandardError();
        return m_recorder.exitCode();
    }

    QProcess m_recorder;
    QString m_messages;

private slots:
    void initTestCase() {
        // As root, sshd insists on this folder.
        std::error_code error;
        if (!fs::exists(sshd) ||
            (getuid() == 0 && !fs::create_directory("/run/sshd", error) && error)) {
            QSKIP("needs OpenSSH's server");
        }
        const auto key = test::scratchPath("key").string();
        QCOMPARE(
            QProcess::execute("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", key.c_str()}),
            0);
        const auto server = test::writeScratch(
            "sshd.conf",
            "HostKey " + key + "\nAuthorizedKeysFile " + key +
                ".pub\nStrictModes no\nUsePAM no\nLogLevel QUIET\nSetEnv XDG_CACHE_HOME=" +
                test::scratchPath("cache").string() + '\n');
        const auto client = test::writeScratch(
            "ssh.conf", "Host server\nProxyCommand " + (sshd + (" -i -f " + server.string())) +
                            "\nHost *\nProxyCommand false\nIdentityFile " + key +
                            "\nBatchMode yes\nStrictHostKeyChecking no\n"
                            "UserKnownHostsFile /dev/null\nLogLevel ERROR\n");
        const auto ssh = test::writeScratch(
            "bin/ssh", "#!/bin/sh\necho $$ >" + test::scratchPath("ssh.pid").string() +
                           "\necho Welcome\nexec /usr/bin/ssh -F " + client.string() + " \"$@\"\n");
        permissions(ssh, fs::perms::owner_all);
        test::writeScratch(std::string("bin/") + recorder::injectedLibraryName, "library");
        fs::copy_file(FAKE_RECORDER, test::scratchPath("bin/recorder"));
        qputenv("PATH", scratch("bin").toUtf8() + ':' + qgetenv("PATH"));
    }

    void init() { fs::remove(test::scratchPath("run.rafter")); }

    void copiesTheRecorderOnceAndBringsTheFileBack() {
        for (const bool isFirst : {true, false}) {
            start({FAKE_PROGRAM, "a:2", "b:4"});
            QVERIFY2(finish() == 0, qPrintable(m_messages));
            QCOMPARE(m_messages.contains("copying rafter-record to server"), isFirst);
            QVERIFY2(m_messages.contains("wrote " + scratch("run.rafter") + ": 2 launches"),
                     qPrintable(m_messages));
            QCOMPARE(recording().value().launches.size(), 2U);
            QVERIFY(recording()->warnings.empty());
        }
    }

    void argumentsStayArguments() {
        const QStringList words{"a b", "$HOME", "'; echo no; '", "", "two\nlines", "--host", "*"};
        start(QStringList{"printf", "[%s]"} + words);
        QCOMPARE(finish(), 3);
        QCOMPARE(m_recorder.readAllStandardOutput(), ('[' + words.join("][") + ']').toUtf8());
        QVERIFY(!exists(test::scratchPath("run.rafter")));
    }

    void stopsCleanly() {
        startEndless();
        kill(static_cast<pid_t>(m_recorder.processId()), SIGINT);
        QCOMPARE(finish(), 3);
        QVERIFY2(recording().value().hasWarning("incomplete"), qPrintable(m_messages));
        QVERIFY(!recording()->hasWarning("truncated"));
    }

    void keepsWhatArrivedWhenTheLinkDrops() {
        startEndless();
        kill(std::stoi(test::readFile(test::scratchPath("ssh.pid"))), SIGKILL);
        QCOMPARE(finish(), 3);
        QVERIFY2(m_messages.contains("was lost") && m_messages.contains("first part"),
                 qPrintable(m_messages));
        QVERIFY(recording().value().hasWarning("truncated"));
        const auto program = std::stoi(test::readFile(test::scratchPath("pid")));
        QTRY_VERIFY_WITH_TIMEOUT(kill(program, 0) != 0, 60'000);
    }

    void namesAHostThatCannotBeReached() {
        start({"true"}, "elsewhere");
        QCOMPARE(finish(), 3);
        QVERIFY2(m_messages.contains("cannot start the recorder on elsewhere"),
                 qPrintable(m_messages));
    }

    void refusesAnOptionForAHost() {
        start({"true"}, "-V");
        QCOMPARE(finish(), 2);
    }
};

QTEST_GUILESS_MAIN(RemoteRecordingTest)
#include "RemoteRecordingTest.moc"
