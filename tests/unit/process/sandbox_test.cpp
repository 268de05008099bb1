#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>

#include "base/error.hpp"
#include "process/fixture.hpp"
#include "process/peers.hpp"

namespace kb {
namespace {

class SandboxTest : public UnderMechanism {
 protected:
  /// Lays out files, all of which the user may read and write, around the scratch directory.
  void SetUp() override {
    UnderMechanism::SetUp();
    for (const char* name : {"private", "site/module", "site/a b/module", "site/key",
                             "site/tasks/golden", "site/tasks/open/notes", "site/tasks/out/old"}) {
      write_file(home.path() / name, "text");
    }
    fs::create_directory_symlink("site", home.path() / "alias");
    fs::create_symlink("tasks/golden", home.path() / "site/shortcut");
  }

  Launch in_site(Launch launch) const {
    Confinement& confinement = launch.confinement;
    const fs::path site = home.path() / "alias";
    confinement.readable.insert(confinement.readable.end(), {site, site / "tasks/open", "/absent"});
    confinement.writable.push_back(site / "tasks/out");
    confinement.hidden = {site / "tasks", site / "key", site / "absent"};
    return launch;
  }

  bool succeeds(const std::string& script) const {
    const Ending ending = Child(in_site(shell(script))).wait_for_end(patiently());
    return ending.cause == Ending::Cause::exited && ending.code == 0;
  }

  template <typename... Values>
  Launch calling(const Values&... values) const {
    return acting({"call", fmt::to_string(values)...});
  }

  /// Also shows that it is the sandbox that refuses.
  void expect_refused(Launch launch) const {
    SCOPED_TRACE(testing::PrintToString(launch.arguments));
    launch = in_site(launch);
    EXPECT_THAT(output_of(launch), testing::Not(testing::AnyOf("ok", "")));
    launch.confinement.mechanism = Sandbox::off;
    launch.parent.reset();
    EXPECT_EQ(output_of(launch), "ok");
  }

  std::string unique_name() const { return home.path().filename(); }
};

INSTANTIATE_TEST_SUITE_P(Each, SandboxTest,
                         testing::ValuesIn(ways({Sandbox::namespaces, Sandbox::landlock})),
                         mechanism_name);

Descriptor listen_on(std::string_view name, int type) {
  sockaddr_un address{AF_UNIX};
  name.copy(address.sun_path, sizeof address.sun_path - 1);
  if (name[0] == '@') address.sun_path[0] = 0;
  Descriptor listener(socket(AF_UNIX, type | SOCK_CLOEXEC, 0), "socket");
  if (bind(listener.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
    throw_errno("bind");
  }
  listen(listener.get(), 4);
  return listener;
}

TEST_P(SandboxTest, ReadsOnlyWhatIsOpen) {
  EXPECT_TRUE(succeeds(
      "set -e; cd ..; for file in site/module alias/module 'site/a b/module' site/tasks/open/notes;"
      "do grep text \"$file\"; done; ls site /usr /sys; head -c 1 /dev/urandom /proc/cpuinfo"));
  for (const char* name : {"private", "site/key", "site/tasks/golden", "alias/tasks/golden",
                           "site/shortcut", "site/tasks/open/../golden"}) {
    EXPECT_FALSE(succeeds(fmt::format("cat ../{}", name))) << name;
  }
  EXPECT_FALSE(succeeds("ln ../site/tasks/golden copy"));
  EXPECT_FALSE(succeeds(fmt::format("cat /proc/1/root{}/private", home.path().string())));
}

TEST_P(SandboxTest, StartsOutsideOurDirectory) {
  const fs::path before = fs::current_path();
  fs::current_path(home.path());
  Launch launch = shell("cat private");
  launch.directory.clear();
  EXPECT_NE(output_of(launch), "text");
  fs::current_path(before);
}

TEST_P(SandboxTest, WritesOnlyToScratch) {
  EXPECT_TRUE(succeeds(
      "set -e; mkdir a; echo true >a/b; chmod 700 a/b; a/b; touch -d @1000 a/b; cp -p a/b c;"
      "ln -s c d; touch -h d; rm -r a; echo >/dev/null; echo >/dev/stderr; echo new "
      ">../site/tasks/out/old"));
  struct stat copy{};
  ASSERT_EQ(stat((scratch / "c").c_str(), &copy), 0);
  EXPECT_EQ(copy.st_mode & 0777, 0700);
  EXPECT_EQ(copy.st_mtime, 1000);
  EXPECT_EQ(read_file(home.path() / "site/tasks/out/old"), "new\n");

  for (const char* script :
       {"echo >../new", "echo >../site/new", "echo >../site/tasks/new", "echo >>../site/module",
        "rm ../site/module", "mv ../site/module .", "ln ../site/module link"}) {
    EXPECT_FALSE(succeeds(script)) << script;
  }
}

TEST_P(SandboxTest, RenamesOnlyWithinScratch) {
  const auto renaming = [&](const char* from, const char* to) {
    return calling(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
  };
  write_file(scratch / "a/b/file", "text");
  EXPECT_EQ(output_of(renaming("a/b/file", "file")), "ok");
  EXPECT_EQ(output_of(renaming("a/b/", "b")), "ok");
  expect_refused(renaming("file", "../site/file"));
  expect_refused(renaming("../site/tasks/golden", "golden"));
  expect_refused(renaming("../site/tasks/out", "out"));
}

TEST_P(SandboxTest, LeavesOtherFilesMetadataAlone) {
  fs::create_symlink("../site/module", scratch / "link");
  for (const char* path : {"../site/module", "../private", "link"}) {
    expect_refused(calling(SYS_fchmodat, AT_FDCWD, path, 0666));
    expect_refused(calling(SYS_utimensat, AT_FDCWD, path, 0, 0));
    expect_refused(calling(SYS_truncate, path, 0));
  }
  expect_refused(calling(SYS_openat, AT_FDCWD, "../site/module", O_RDONLY | O_TRUNC));
  Launch by_descriptor = calling(SYS_fchmod, 5, 0666);
  by_descriptor.arguments.insert(by_descriptor.arguments.begin(),
                                 {"/bin/sh", "-c", R"(exec "$0" "$@" 5<../site/module)"});
  expect_refused(by_descriptor);
}

TEST_P(SandboxTest, HasNoNetwork) {
  const Descriptor server(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket");
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(server.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  getsockname(server.get(), reinterpret_cast<sockaddr*>(&address), &size);
  listen(server.get(), 4);
  Launch launch = acting({"tcp", std::to_string(ntohs(address.sin_port))});
  expect_refused(launch);
  launch.confinement.peers = std::make_shared<Peers>();
  expect_refused(launch);
  launch.confinement.peers.reset();
  launch.confinement.has_network = true;
  EXPECT_EQ(output_of(launch), "ok");
}

TEST_P(SandboxTest, ReachesItsOwnPeersOnly) {
  Launch listening = acting({"listen"});
  listening.confinement.peers = std::make_shared<Peers>();
  Child server(listening);
  ASSERT_TRUE(server.wait_for_stop(patiently()));
  Launch launch = acting({"tcp", std::to_string(page->count)});
  launch.confinement.peers = listening.confinement.peers;
  EXPECT_EQ(output_of(launch), "ok");
  launch.confinement.peers = std::make_shared<Peers>();
  EXPECT_NE(output_of(launch), "ok");
}

TEST_P(SandboxTest, GivesCudaWhatItNeedsAndNoMore) {
  const auto with_cuda = [](Launch launch) {
    launch.confinement.drives_cuda = true;
    return launch;
  };
  const Launch naming = shell("echo named >/proc/self/task/$$/comm && cat /proc/$$/comm");
  EXPECT_NE(output_of(naming), "named\n\n");
  EXPECT_EQ(output_of(with_cuda(naming)), "named\n\n");
  EXPECT_EQ(output_of(with_cuda(calling(SYS_socket, AF_UNIX, +SOCK_SEQPACKET, 0))), "ok");
  for (const char* file : {"/proc/sys/kernel/hostname", "/proc/1/comm", "/proc/self/comm"}) {
    EXPECT_NE(output_of(with_cuda(calling(SYS_openat, AT_FDCWD, file, O_WRONLY))), "ok") << file;
  }
  const Descriptor listener = listen_on("@" + unique_name(), SOCK_SEQPACKET);
  expect_refused(with_cuda(acting({"unix", "packets", "@" + unique_name()})));
}

TEST_P(SandboxTest, CannotChangeItsOwnProgram) {
  const auto mode = static_cast<int>(fs::status(test_program()).permissions());
  expect_refused(calling(SYS_fchmodat, AT_FDCWD, "/proc/self/exe", mode));
}

TEST_P(SandboxTest, ReachesOnlyItsOwnUnixSockets) {
  for (const std::string& name : {"@" + unique_name(), (home.path() / "socket").string(),
                                  (home.path() / "site/socket").string()}) {
    const Descriptor stream = listen_on(name + "1", SOCK_STREAM);
    const Descriptor datagram = listen_on(name + "2", SOCK_DGRAM);
    expect_refused(acting({"unix", "stream", name + "1"}));
    expect_refused(acting({"unix", "datagram", name + "2"}));
  }
  EXPECT_EQ(output_of(calling(SYS_socketpair, AF_UNIX, +SOCK_STREAM, 0, "room for two")), "ok");
  const bool can_tell_apart = mechanism() == Sandbox::namespaces || syscall(444, 0, 0, 1) >= 9;
  EXPECT_EQ(output_of(acting({"unix", "own", "socket"})) == "ok", can_tell_apart);
}

TEST_P(SandboxTest, HasSharedMemoryOfItsOwn) {
  const std::string name = "/" + unique_name();
  const Descriptor ours(shm_open(name.c_str(), O_RDWR | O_CREAT | O_EXCL, 0600), "shm_open");
  expect_refused(calling(SYS_openat, AT_FDCWD, "/dev/shm" + name, O_RDWR));
  expect_refused(calling(SYS_openat, AT_FDCWD, "/dev/shm" + name, O_RDONLY));
  // Each run creates the name anew.
  EXPECT_EQ(output_of(acting({"share", name})), "ok");
  EXPECT_EQ(output_of(acting({"share", name})), "ok");
  EXPECT_EQ(shm_unlink(name.c_str()), 0);
}

TEST_P(SandboxTest, LeavesNoSystemVSegment) {
  const auto key = static_cast<key_t>(std::hash<std::string>{}(unique_name()) % INT32_MAX);
  output_of(calling(SYS_shmget, key, 4096, IPC_CREAT | IPC_EXCL | 0600));
  const int segment = shmget(key, 0, 0);
  EXPECT_EQ(segment, -1);
  shmctl(segment, IPC_RMID, nullptr);
}

TEST_P(SandboxTest, TouchesOnlyItsOwnProcesses) {
  Child other({.arguments = {"/bin/sh", "-c", "echo $$; kill -STOP $$"}});
  ASSERT_TRUE(other.wait_for_stop(patiently()));
  const int pid = std::stoi(other.output());
  expect_refused(calling(SYS_kill, pid, 0));
  expect_refused(calling(SYS_kill, -pid, 0));
  expect_refused(calling(SYS_kill, 0, 0));
  expect_refused(calling(SYS_tgkill, pid, pid, 0));
  expect_refused(calling(SYS_setpriority, 0, pid, 19));
  expect_refused(calling(SYS_sched_setaffinity, pid, 128, std::string(128, '\xff')));
  expect_refused(calling(SYS_prlimit64, pid, 0, 0, 0));
  expect_refused(calling(SYS_fcntl, 1, F_SETOWN, pid));
  for (const char* entry : {"cmdline", "environ"}) {
    expect_refused(calling(SYS_openat, AT_FDCWD, fmt::format("/proc/{}/{}", pid, entry), 0));
  }
  EXPECT_EQ(output_of(calling(SYS_ptrace, +PTRACE_SEIZE, pid, 0, 0)), "Operation not permitted");

  EXPECT_TRUE(succeeds("sleep 60 & kill $! && nice true && cat /proc/$$/status"));
  EXPECT_EQ(output_of(acting({"pin"})), "ok");
}

TEST_P(SandboxTest, CannotLeaveTheTreeOrGainPrivileges) {
  expect_refused(calling(SYS_prctl, PR_SET_CHILD_SUBREAPER, 0));
  expect_refused(calling(SYS_prctl, PR_SET_DUMPABLE, 0));
  expect_refused(calling(SYS_openat, AT_FDCWD, "/proc/self/oom_score_adj", O_WRONLY));
  for (const int flag : {CLONE_PARENT, CLONE_NEWUSER}) {
    EXPECT_EQ(output_of(calling(SYS_clone, flag | SIGCHLD)), "Operation not permitted");
  }
  EXPECT_EQ(output_of(calling(SYS_unshare, CLONE_NEWUSER)), "Operation not permitted");
  EXPECT_EQ(output_of(calling(SYS_clone, SIGCHLD)), "ok");
  EXPECT_TRUE(succeeds("grep -x 'CapPrm:.0*' /proc/$$/status"));
}

TEST_P(SandboxTest, LacksTheCallsThatWorkBehindAStop) {
  // With these arguments, a kernel that had the call would name another error.
  for (const long call : {SYS_userfaultfd, SYS_io_uring_setup, SYS_io_setup, SYS_perf_event_open,
                          SYS_clone3, SYS_add_key, SYS_keyctl}) {
    EXPECT_EQ(output_of(calling(call, -1, 0, 0)), "Function not implemented") << call;
  }
}

TEST_P(SandboxTest, IsPickedWhenInsistedOn) {
  setenv("KERNEL_BENCH_SANDBOX", std::string(name_of(mechanism())).c_str(), 1);
  EXPECT_EQ(pick_sandbox(), mechanism());
  unsetenv("KERNEL_BENCH_SANDBOX");
  EXPECT_LE(pick_sandbox(), mechanism());
}

TEST_P(SandboxTest, GivesEachReasonWhereNoneWorks) {
  // Neither can be set up from inside a sandbox.
  EXPECT_THAT(output_of(acting({"pick"})),
              testing::ContainsRegex("namespaces: .+\n  landlock: .+\n.*--sandbox off"));
}

TEST_P(SandboxTest, SeesOnlySafeVariables) {
  setenv("OMP_TEST_SETTING", "kept", 1);
  setenv("TEST_SETTING", "dropped", 1);
  Launch launch = shell("echo $OMP_TEST_SETTING $TEST_SETTING");
  EXPECT_EQ(output_of(launch), "kept\n");
  launch.confinement.mechanism = Sandbox::off;
  EXPECT_EQ(output_of(launch), "kept dropped\n");
}

}  // namespace
}  // namespace kb
