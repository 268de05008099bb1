#include "process/fixture.hpp"

#include <fmt/format.h>
#include <grp.h>
#include <link.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "base/text.hpp"
#include "base/variables.hpp"
#include "process/fork_server.hpp"

namespace kb {
namespace {

/// Asks the kernel directly, so that a fault of ours fails the tests and does not skip them.
bool kernel_offers(Sandbox mechanism) {
  if (mechanism == Sandbox::off) return true;
  if (mechanism == Sandbox::landlock) return syscall(444, nullptr, 0, 1) > 0;
  if (fork() == 0) {
    constexpr int flags = CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET;
    if (unshare(flags) != 0 && unshare(flags | CLONE_NEWUSER) != 0) _exit(1);
    if (mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0) _exit(1);
    if (fork() == 0) _exit(mount("proc", "/proc", "proc", MS_RDONLY, nullptr) != 0);
    int status = 1;
    wait(&status);
    _exit(status != 0);
  }
  int status = 1;
  wait(&status);
  return status == 0;
}

/// Under scripts/utils/sanitize.sh, lets a child write its findings where ours go.
void pass_on_sanitizers(Launch& launch) {
  const char* findings = std::getenv("KERNEL_BENCH_FINDINGS");
  if (!findings) return;
  launch.confinement.writable.emplace_back(findings);
  for (const char* name : {"ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"}) {
    launch.environment[name] = environment_variable(name);
  }
  // Looking for leaks takes ptrace.
  launch.environment["ASAN_OPTIONS"] += ":detect_leaks=0";
}

constexpr uid_t ordinary_id = 54321;

bool become_ordinary() {
  // Changing the user makes a process undumpable, which no ordinary process is.
  return setgroups(0, nullptr) == 0 && setgid(ordinary_id) == 0 && setuid(ordinary_id) == 0 &&
         prctl(PR_SET_DUMPABLE, 1) == 0;
}

}  // namespace

fs::path test_program() { return fs::read_symlink("/proc/self/exe"); }

std::vector<fs::path> loaded_libraries() {
  std::vector<fs::path> libraries;
  for (const link_map* entry = _r_debug.r_map; entry; entry = entry->l_next) {
    if (entry->l_name[0] == '/') libraries.emplace_back(entry->l_name);
  }
  return libraries;
}

bool eventually(const std::function<bool()>& condition) {
  for (const auto deadline = patiently(); Clock::now() < deadline;) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return false;
}

void UnderMechanism::SetUp() {
  if (!kernel_offers(mechanism())) GTEST_SKIP() << "the kernel lacks this mechanism";
  fs::create_directory(scratch);
  memory = Descriptor(memfd_create("page", MFD_CLOEXEC), "memfd_create");
  ASSERT_EQ(ftruncate(memory.get(), sizeof *page), 0);
  page = static_cast<SharedPage*>(
      mmap(nullptr, sizeof *page, PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0));
  if (GetParam().forks) {
    Launch server{.arguments = {test_program(), "--serve"}};
    pass_on_sanitizers(server);
    parent = std::make_shared<ForkServer>(server, mechanism());
  }
}

void UnderMechanism::TearDown() {
  parent.reset();
  if (page) munmap(page, sizeof *page);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a process or a zombie is left";
}

Launch UnderMechanism::program(std::vector<std::string> arguments) const {
  Launch launch{.arguments = std::move(arguments),
                .directory = scratch,
                .descriptors = {memory.get()},
                .confinement = {mechanism(), loaded_libraries(), {scratch}},
                .parent = parent};
  launch.confinement.readable.push_back(test_program());
  pass_on_sanitizers(launch);
  return launch;
}

Launch UnderMechanism::acting(std::vector<std::string> words) const {
  words.insert(words.begin(), {test_program(), "--act"});
  return program(std::move(words));
}

std::string UnderMechanism::output_of(const Launch& launch) {
  Child child(launch);
  child.wait_for_end(patiently());
  return child.output();
}

std::string mechanism_name(const testing::TestParamInfo<Way>& info) {
  return fmt::format("{}{}", name_of(info.param.mechanism), info.param.forks ? "_forked" : "");
}

std::vector<Way> ways(const std::vector<Sandbox>& mechanisms) {
  std::vector<Way> all;
  for (const Sandbox mechanism : mechanisms)
    all.insert(all.end(), {{mechanism}, {mechanism, true}});
  return all;
}

/// In a fork: acts without an exec, as a worker does, or else runs the program.
int go_on_as(const std::string& order) {
  const std::vector<std::string_view> parts = split(order, '\0');
  const auto gap = std::ranges::find(parts, "");
  std::vector<std::string> words(parts.begin(), gap);
  clearenv();
  for (const std::string_view entry : std::span(gap, parts.end())) {
    if (!entry.empty()) putenv(const_cast<char*>(entry.data()));
  }
  was_forked = true;
  if (words.size() > 1 && words[1] == "--act") {
    const int status = act({words.begin() + 2, words.end()});
    std::fflush(stdout);
    return status;
  }
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& it) { return it.data(); });
  return execv(arguments[0], arguments.data());
}

TEST(OrdinaryUser, PassesTheSameTests) {
  if (geteuid() != 0) GTEST_SKIP() << "they have just run as one";
  // Copies, since the originals may lie in root's home.
  const TemporaryDirectory copies("/tmp");
  if (chown(copies.path().c_str(), ordinary_id, ordinary_id) != 0) GTEST_SKIP() << "no other user";
  std::vector<fs::path> files = loaded_libraries();
  files.push_back(test_program());
  for (const fs::path& file : files) {
    const fs::path copy = copies.path() / file.filename();
    fs::copy_file(file, copy);
    ASSERT_EQ(chown(copy.c_str(), ordinary_id, ordinary_id), 0);
    fs::permissions(copy, fs::perms::others_read | fs::perms::others_exec, fs::perm_options::add);
  }
  Child child({.arguments = {copies.path() / test_program().filename(), "--ordinary",
                             "--gtest_brief=1", "--gtest_filter=Each/*"},
               .environment = {{"LD_PRELOAD", ""},
                               {"PATH", "/usr/bin:/bin"},
                               {"LD_LIBRARY_PATH", copies.path()}},
               .directory = copies.path(),
               .confinement = {.writable = {copies.path()}}});
  const Ending ending = child.wait_for_end(Clock::now() + std::chrono::minutes(3));
  EXPECT_EQ(describe(ending), "exited with status 0") << child.output();
}

}  // namespace kb

int main(int count, char** arguments) {
  const std::string_view mode = count > 1 ? arguments[1] : "";
  if (mode == "--act") return kb::act({arguments + 2, arguments + count});
  if (mode == "--serve") return kb::go_on_as(kb::serve_forks(3));
  if (mode == "--ordinary" && !kb::become_ordinary()) return 1;
  testing::InitGoogleMock(&count, arguments);
  return RUN_ALL_TESTS();
}
