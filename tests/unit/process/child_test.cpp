#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <future>
#include <thread>

#include "process/fixture.hpp"
#include "process/interrupt.hpp"
#include "process/parenthood.hpp"
#include "process/pipes.hpp"

namespace kb {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

#ifdef __SANITIZE_THREAD__
constexpr bool under_tsan = true;
#else
constexpr bool under_tsan = false;
#endif

class ChildTest : public UnderMechanism {
 protected:
  static std::string ending_of(const Launch& launch) {
    return describe(Child(launch).wait_for_end(patiently()));
  }

  static Launch limited(Launch launch, const Limits& limits) {
    launch.limits = limits;
    return launch;
  }
};

INSTANTIATE_TEST_SUITE_P(Each, ChildTest,
                         testing::ValuesIn(ways({Sandbox::off, Sandbox::namespaces,
                                                 Sandbox::landlock})),
                         mechanism_name);

/// True once every holder of a pipe's other end is gone.
bool hung_up(const Descriptor& reader) {
  pollfd state{reader.get(), POLLIN};
  return poll(&state, 1, 0) == 1;
}

auto open_descriptors() { return std::distance(fs::directory_iterator("/proc/self/fd"), {}); }

TEST_P(ChildTest, SaysHowItEnded) {
  EXPECT_EQ(ending_of(shell("exit 3")), "exited with status 3");
  EXPECT_EQ(ending_of(shell("kill -SEGV $$")), "was killed by SIGSEGV");
  EXPECT_EQ(ending_of(shell("kill -KILL $$")), "was killed by SIGKILL");
}

TEST_P(ChildTest, NamesAProgramThatCannotRun) {
  parent.reset();
  EXPECT_THAT([&] { Child child(program({scratch / "absent"})); },
              testing::ThrowsMessage<std::system_error>(HasSubstr("absent: No such file")));
}

TEST_P(ChildTest, GetsItsDirectoryEnvironmentAndDescriptorsOnly) {
  const Descriptor inheritable(fcntl(memory.get(), F_DUPFD, 100), "dup");
  const auto [reader, writer] = open_pipe();
  Launch launch =
      shell(fmt::format("cat; pwd; echo $HOME $TMPDIR $GIVEN >&2; echo piped >&4; test -e "
                        "/proc/$$/fd/{} && echo leak;"
                        "cat /proc/$$/oom_score_adj; ulimit -c",
                        inheritable.get()));
  launch.environment = {{"GIVEN", "yes"}};
  launch.descriptors.push_back(writer.get());
  ASSERT_EQ(output_of(launch),
            fmt::format("{}\n{} {} yes\n1000\n0\n", fs::canonical(scratch).string(),
                        scratch.string(), scratch.string()));
  std::string piped(6, ' ');
  EXPECT_EQ(read(reader.get(), piped.data(), piped.size()), 6);
  EXPECT_EQ(piped, "piped\n");
}

TEST_P(ChildTest, RunsOnlyBetweenResumeAndStop) {
  Child child(shell("echo one; kill -STOP $$; echo two; kill -STOP $$; exit 4"));
  EXPECT_FALSE(child.resume());
  ASSERT_TRUE(child.wait_for_stop(patiently()));
  EXPECT_EQ(child.output(), "one\n");
  child.clear_output();
  const auto start = child.resume();
  const auto stop = child.wait_for_stop(patiently());
  ASSERT_TRUE(start && stop);
  EXPECT_LT(*start, *stop);
  EXPECT_EQ(child.output(), "two\n");
  ASSERT_TRUE(child.resume());
  EXPECT_FALSE(child.wait_for_stop(patiently()));
  EXPECT_EQ(describe(child.wait_for_end(patiently())), "exited with status 4");
  EXPECT_FALSE(child.resume());
}

TEST_P(ChildTest, StopsAndResumesThreadsAndDaemons) {
  for (const char* helper : {"thread", "fork", "daemon"}) {
    SCOPED_TRACE(helper);
    page->count = 0;
    Child child(acting({helper}));
    ASSERT_TRUE(child.wait_for_stop(patiently()));
    const uint64_t count = page->count;
    std::this_thread::sleep_for(20ms);
    EXPECT_EQ(page->count, count);
    EXPECT_TRUE(child.stayed_stopped());
    EXPECT_TRUE(eventually([&] {
      EXPECT_TRUE(child.resume() && child.wait_for_stop(patiently()));
      return page->count != count;
    }));
  }
}

TEST_P(ChildTest, StopsADescendantCaughtInVfork) {
  Child child(acting({"vfork"}));
  EXPECT_TRUE(child.wait_for_stop(patiently()));
  EXPECT_TRUE(child.stayed_stopped());
}

TEST_P(ChildTest, NoticesWorkBetweenTwoStops) {
  for (const char* sleeper : {"self", "descendant"}) {
    SCOPED_TRACE(sleeper);
    page->count = 0;
    Child child(acting({"wake", sleeper}));
    ASSERT_TRUE(child.wait_for_stop(patiently()));
    const uint64_t count = page->count;
    ASSERT_TRUE(eventually([&] { return page->count != count; }));
    EXPECT_FALSE(child.stayed_stopped());
    EXPECT_FALSE(child.resume());
  }
}

TEST_P(ChildTest, ShowsItsMemoryAndMappings) {
  Child child(acting({"show"}));
  ASSERT_TRUE(child.wait_for_stop(patiently()));
  std::string text(12, ' ');
  EXPECT_TRUE(child.read_memory(page->private_address, std::as_writable_bytes(std::span(text))));
  EXPECT_EQ(text, "in the child");
  EXPECT_FALSE(child.read_memory(8, std::as_writable_bytes(std::span(text))));

  const uint64_t shared = page->shared_address;
  const Descriptor other(memfd_create("page", MFD_CLOEXEC), "memfd_create");
  EXPECT_TRUE(child.maps_file(shared + 8, 1, memory.get()));
  EXPECT_TRUE(child.maps_file(shared - 8, 9, memory.get()));
  EXPECT_TRUE(child.maps_file(8, SIZE_MAX, memory.get()));
  EXPECT_FALSE(child.maps_file(shared - 8, 8, memory.get()));
  EXPECT_FALSE(child.maps_file(shared + getpagesize(), 8, memory.get()));
  EXPECT_FALSE(child.maps_file(shared, 8, other.get()));
}

TEST_P(ChildTest, IsKilledAtTheDeadline) {
  Child child(shell("kill -STOP $$; sleep 60"));
  const Clock::time_point deadline = patiently();
  ASSERT_TRUE(child.wait_for_stop(deadline));
  ASSERT_TRUE(child.resume());
  EXPECT_FALSE(child.wait_for_stop(Clock::now() + 10ms));
  EXPECT_EQ(describe(child.wait_for_end(deadline)), "timed out");
}

TEST_P(ChildTest, EndsOnAnInterrupt) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const InterruptScope scope;
    Child child(shell("sleep 60"));
    EXPECT_FALSE(interrupted());
    raise(signal);
    EXPECT_TRUE(interrupted());
    EXPECT_EQ(describe(child.wait_for_end(patiently())), "was interrupted");
  }
  EXPECT_FALSE(interrupted());
}

TEST_P(ChildTest, LimitsTheMemoryOfAllTogether) {
  const Limits limits{.memory_bytes = 48 << 20};
  EXPECT_EQ(ending_of(limited(acting({"hog", "3", "20"}), limits)), "ran out of memory");
  if (under_tsan) GTEST_SKIP() << "TSan's shadow multiplies the memory in use";
  EXPECT_EQ(ending_of(limited(acting({"fork-large", "20"}), limits)), "exited with status 0");
}

TEST_P(ChildTest, LimitsProcesses) {
  const Limits limits{.processes = 4};
  EXPECT_EQ(ending_of(limited(acting({"hog", "4", "0"}), limits)), "started too many processes");
  EXPECT_EQ(ending_of(limited(shell("sleep .1 & sleep .1 & sleep .1; wait"), limits)),
            "exited with status 0");
}

TEST_P(ChildTest, LimitsOutputSinceItWasCleared) {
  EXPECT_EQ(ending_of(limited(shell("yes"), {.output_bytes = 1 << 20})), "wrote too much output");
  Child child(limited(shell("echo 1234; kill -STOP $$; echo 5678"), {.output_bytes = 5}));
  ASSERT_TRUE(child.wait_for_stop(patiently()));
  child.clear_output();
  ASSERT_TRUE(child.resume());
  EXPECT_EQ(describe(child.wait_for_end(patiently())), "exited with status 0");
}

TEST_P(ChildTest, ABreachJustBeforeAStopEndsThatRun) {
  Child child(limited(shell("sleep 60 & sleep 60 & kill -STOP $$"), {.processes = 2}));
  EXPECT_FALSE(child.wait_for_stop(patiently()));
  EXPECT_EQ(describe(child.wait_for_end(patiently())), "started too many processes");
}

TEST_P(ChildTest, AKillWhileStoppedIsNotTakenForWakingUp) {
  const InterruptScope scope;
  Child child(shell("kill -STOP $$"));
  ASSERT_TRUE(child.wait_for_stop(patiently()));
  raise(SIGTERM);
  ASSERT_TRUE(eventually([&] { return !child.stayed_stopped(); }));
  EXPECT_TRUE(child.resume());
  EXPECT_FALSE(child.wait_for_stop(patiently()));
  EXPECT_EQ(describe(child.wait_for_end(patiently())), "was interrupted");
}

TEST_P(ChildTest, CannotMakeItsScratchSpaceUnremovable) {
  const fs::path outside = home.path() / "outside/file";
  write_file(outside, "kept");
  fs::path littered;
  {
    const TemporaryDirectory directory(home.path());
    Launch launch = shell(fmt::format(
        "set -e; ln -s {} link; mkdir -p a/b/c; touch a/b/c/file; chmod 500 a/b/c; chmod 0 a/b a .",
        outside.parent_path().string()));
    littered = launch.directory = directory.path();
    launch.confinement.writable = {littered};
    ASSERT_EQ(ending_of(launch), "exited with status 0");
    TemporaryDirectory::sweep(home.path());
    EXPECT_TRUE(fs::exists(littered));
  }
  EXPECT_FALSE(fs::exists(littered));
  EXPECT_TRUE(fs::exists(outside));
}

TEST_P(ChildTest, KeepsBothEndsOfALongOutput) {
  const std::string output = output_of(shell("echo first; yes | head -c 5000000; echo last"));
  EXPECT_THAT(output.substr(0, 8), StartsWith("first\ny\n"));
  EXPECT_THAT(output.substr(output.size() - 8), EndsWith("y\nlast\n"));
  EXPECT_NE(output.find("\n[3951435 bytes left out]\n"), std::string::npos);
  EXPECT_LT(output.size(), 1'100'000);
}

TEST_P(ChildTest, LeavesNothingBehind) {
  output_of(shell(":"));
  for (const bool exits : {false, true}) {
    const auto descriptors = open_descriptors();
    {
      auto [reader, writer] = open_pipe();
      page->count = 0;
      Launch launch = exits ? acting({"daemon", "then exit"}) : acting({"daemon"});
      launch.descriptors.push_back(writer.get());
      std::optional<Child> child(launch);
      writer = Descriptor();
      EXPECT_EQ(child->wait_for_stop(patiently()).has_value(), !exits);
      EXPECT_EQ(hung_up(reader), exits);
      child.reset();
      EXPECT_TRUE(hung_up(reader));
    }
    EXPECT_EQ(open_descriptors(), descriptors);
  }
}

TEST_P(ChildTest, DiesWithAKilledJudge) {
  parent.reset();
  const Parenthood parenthood;
  Launch launch = acting({"judge", std::to_string(static_cast<int>(mechanism())),
                          GetParam().forks ? "forks" : "spawns"});
  for (const fs::path& path : launch.confinement.readable) launch.arguments.push_back(path);
  std::vector<char*> arguments;
  arguments.reserve(launch.arguments.size() + 1);
  for (std::string& argument : launch.arguments) arguments.push_back(argument.data());
  arguments.push_back(nullptr);

  // Not a Child, which would clean up after the judge.
  auto [reader, writer] = open_pipe();
  if (fork() == 0) {
    const int shared = fcntl(memory.get(), F_DUPFD, 100);
    dup2(fcntl(writer.get(), F_DUPFD_CLOEXEC, 100), 4);
    dup2(shared, 3);
    setenv("TMPDIR", home.path().c_str(), 1);
    execv(arguments[0], arguments.data());
    _exit(1);
  }
  writer = Descriptor();
  const Descriptor& pipe = reader;
  EXPECT_TRUE(eventually([&] { return hung_up(pipe); }));
  EXPECT_GT(page->count, 0);
  page->private_address = 1;
  EXPECT_TRUE(eventually([] { return waitpid(-1, nullptr, WNOHANG) < 0; }));
}

TEST_P(ChildTest, OutlivesTheThreadThatMadeItAndItsNeighbours) {
  std::optional<Child> child;
  std::thread([&] { child.emplace(shell("kill -STOP $$; exit 5")); }).join();
  EXPECT_EQ(ending_of(shell("exit 6")), "exited with status 6");
  ASSERT_TRUE(child->wait_for_stop(patiently()) && child->resume());
  EXPECT_EQ(describe(child->wait_for_end(patiently())), "exited with status 5");
}

TEST_P(ChildTest, IsForkedIfItHasAParentThatWorks) {
  if (under_tsan) GTEST_SKIP() << "TSan starts a thread in each fork, which is then refused";
  EXPECT_EQ(output_of(acting({"origin"})), GetParam().forks ? "forked" : "spawned");
  Launch launch = acting({"origin"});
  launch.parent = std::make_shared<ForkServer>(Launch{.arguments = {"/bin/false"}}, mechanism());
  EXPECT_EQ(output_of(launch), "spawned");
}

TEST_P(ChildTest, NeedNotWaitForAParentThatNeverGetsReady) {
  Launch launch = shell(":");
  launch.parent =
      std::make_shared<ForkServer>(Launch{.arguments = {"/bin/sleep", "60"}}, mechanism());
  const Child never_used(launch);
  EXPECT_EQ(describe(Child(launch).wait_for_end(Clock::now())), "timed out");
}

TEST_P(ChildTest, ManyComeAndGoOnManyThreads) {
  const auto lane = [&](int number) {
    for (int round = 0; round < 5; ++round) {
      Child child(shell(fmt::format("sleep 60 & echo {0}; kill -STOP $$; exit {0}", number)));
      ASSERT_TRUE(std::async([&] { return child.wait_for_stop(patiently()); }).get());
      EXPECT_EQ(child.output(), fmt::format("{}\n", number));
      if (round % 2 == 0) continue;
      ASSERT_TRUE(child.resume());
      EXPECT_EQ(child.wait_for_end(patiently()).code, number);
    }
  };
  std::vector<std::jthread> lanes;
  for (int number = 1; number <= 6; ++number) lanes.emplace_back(lane, number);
}

TEST_P(ChildTest, LeavesTheHostsChildrenAndSettingsAlone) {
  prctl(PR_SET_CHILD_SUBREAPER, 0);
  const pid_t own = fork();
  if (own == 0) _exit(7);
  EXPECT_EQ(ending_of(shell("sleep 60 & exit 3")), "exited with status 3");
  int status = 0;
  EXPECT_EQ(waitpid(own, &status, 0), own);
  EXPECT_EQ(WEXITSTATUS(status), 7);
  int adopts_orphans = 1;
  prctl(PR_GET_CHILD_SUBREAPER, &adopts_orphans);
  EXPECT_EQ(adopts_orphans, 0);

  signal(SIGCHLD, SIG_IGN);
  EXPECT_EQ(ending_of(shell("exit 3")), "exited with status 3");
  EXPECT_EQ(signal(SIGCHLD, SIG_DFL), SIG_IGN);
}

TEST_P(ChildTest, OutlastsAnInterruptOnlyWhileItStandsBy) {
  Launch launch = shell("sleep 60");
  launch.stands_by = true;
  Child spare(launch);
  const InterruptScope scope;
  interrupt();
  EXPECT_EQ(ending_of(shell("sleep 60")), "was interrupted");
  EXPECT_TRUE(spare.put_to_work({}));
  EXPECT_EQ(describe(spare.wait_for_end(patiently())), "was interrupted");
}

TEST(InterruptScope, PutsBackTheHandlerWhicheverEndsLast) {
  auto first = std::make_unique<InterruptScope>();
  auto second = std::make_unique<InterruptScope>();
  first.reset();
  raise(SIGTERM);
  EXPECT_TRUE(interrupted());
  second.reset();
  EXPECT_EQ(signal(SIGTERM, SIG_DFL), SIG_DFL);
}

TEST(InterruptScope, LetsAForkOfTheHostBeTerminated) {
  const InterruptScope scope;
  const pid_t pid = fork();
  if (pid == 0) {
    raise(SIGTERM);
    _exit(0);
  }
  int status = 0;
  ASSERT_EQ(waitpid(pid, &status, 0), pid);
  EXPECT_TRUE(testing::KilledBySignal(SIGTERM)(status));
  EXPECT_FALSE(interrupted());
}

}  // namespace
}  // namespace kb
