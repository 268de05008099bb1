#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include "base/error.hpp"
#include "process/fixture.hpp"
#include "process/fork_server.hpp"

namespace kb {
namespace {

using Words = std::vector<std::string>;

SharedPage& shared_page() {
  static void* page = mmap(nullptr, sizeof(SharedPage), PROT_READ | PROT_WRITE, MAP_SHARED, 3, 0);
  return *static_cast<SharedPage*>(page);
}

void report(long result) { fmt::print("{}", result >= 0 ? "ok" : std::strerror(errno)); }

[[noreturn]] void answer_forever() {
  for (;;) kill(getpid(), SIGSTOP);
}

[[noreturn]] void count_forever() {
  for (;;) ++shared_page().count;
}

[[noreturn]] void idle_forever() {
  for (;;) pause();
}

void wait_for_first_count() {
  while (shared_page().count == 0) usleep(100);
}

/// Runs `body` in a grandchild that has left its parent and its session.
void as_daemon(const std::function<void()>& body) {
  if (fork() == 0) {
    if (setsid() >= 0 && fork() == 0) body();
    _exit(0);
  }
  wait(nullptr);
}

/// Has timers wake this process again and again.
void keep_waking() {
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGCONT;
  // They take turns, since a stop discards a pending SIGCONT, and its timer may not fire again.
  for (long turn = 1; turn <= 30; ++turn) {
    timer_t timer{};
    const itimerspec period{{0, 900'000'000}, {0, turn * 30'000'000}};
    timer_create(CLOCK_MONOTONIC, &event, &timer);
    timer_settime(timer, 0, &period, nullptr);
  }
}

void fill_megabytes(const std::string& count) {
  const size_t size = std::stoul(count) << 20;
  // Far more is reserved than is used, as accelerator runtimes do.
  void* range = mmap(nullptr, size_t{64} << 30, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  std::memset(range, 1, size);
}

void make_call(const Words& words) {
  std::array<long, 7> values{};
  for (size_t index = 1; index < words.size(); ++index) {
    char* end = nullptr;
    const long number = std::strtol(words[index].c_str(), &end, 10);
    values.at(index - 1) = *end == 0 ? number : reinterpret_cast<long>(words[index].c_str());
  }
  const pid_t caller = getpid();
  const long result = syscall(values[0], values[1], values[2], values[3], values[4], values[5]);
  if (getpid() == caller) report(result);
}

/// "@" starts an abstract name.
void reach_unix_socket(const Words& words) {
  sockaddr_un address{AF_UNIX};
  words[2].copy(address.sun_path, sizeof address.sun_path - 1);
  if (words[2][0] == '@') address.sun_path[0] = 0;
  const auto* generic = reinterpret_cast<const sockaddr*>(&address);
  if (words[1] == "datagram") {
    std::array<int, 2> pair{};
    if (socketpair(AF_UNIX, SOCK_DGRAM, 0, pair.data()) != 0) return report(-1);
    return report(sendto(pair[0], "x", 1, 0, generic, sizeof address));
  }
  if (words[1] == "own") {
    const int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    if (listener < 0 || bind(listener, generic, sizeof address) != 0) return report(-1);
    listen(listener, 1);
  }
  const int type = words[1] == "packets" ? SOCK_SEQPACKET : SOCK_STREAM;
  report(connect(socket(AF_UNIX, type, 0), generic, sizeof address));
}

void share_memory(const Words& words) {
  const char* name = words[1].c_str();
  if (shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600) < 0) return report(-1);
  if (shm_open(name, O_RDONLY, 0) < 0) return report(-1);
  if (sem_open(name, O_CREAT | O_EXCL, 0600, 1) == SEM_FAILED) return report(-1);
  report(sem_unlink(name));
}

/// A judge that is killed. Its child has a descendant, and all hold descriptor 4.
void be_judge(const Words& words) {
  const auto mechanism = static_cast<Sandbox>(std::stoi(words[1]));
  // Without a sandbox, a daemon would escape.
  Launch launch{
      .arguments = {test_program(), "--act", mechanism == Sandbox::off ? "fork" : "daemon"},
      .descriptors = {3, 4},
      .confinement = {mechanism, {words.begin() + 3, words.end()}}};
  if (words[2] == "forks") {
    launch.parent =
        std::make_shared<ForkServer>(Launch{.arguments = {test_program(), "--serve"}}, mechanism);
  }
  Child child(launch);
  child.wait_for_stop(patiently());
  // A fork of the judge's, such as a data loader, holds the keeper's lifeline until it is told.
  if (fork() == 0) {
    close(4);
    while (shared_page().private_address == 0) usleep(1000);
    _exit(0);
  }
  raise(SIGKILL);
}

const std::map<std::string, void (*)(const Words&)> acts{
    {"call", make_call},
    {"unix", reach_unix_socket},
    {"share", share_memory},
    {"judge", be_judge},
    {"origin", [](const Words&) { fmt::print("{}", was_forked ? "forked" : "spawned"); }},
    {"listen",
     [](const Words&) {
       const int server = socket(AF_INET, SOCK_STREAM, 0);
       sockaddr_in address{};
       socklen_t size = sizeof address;
       listen(server, 4);
       getsockname(server, reinterpret_cast<sockaddr*>(&address), &size);
       shared_page().count = ntohs(address.sin_port);
       answer_forever();
     }},
    {"tcp",
     [](const Words& words) {
       const sockaddr_in address{AF_INET, htons(std::stoi(words[1])), {htonl(INADDR_LOOPBACK)}};
       report(connect(socket(AF_INET, SOCK_STREAM, 0), reinterpret_cast<const sockaddr*>(&address),
                      sizeof address));
     }},
    {"show",
     [](const Words&) {
       shared_page().private_address = reinterpret_cast<uint64_t>("in the child");
       shared_page().shared_address = reinterpret_cast<uint64_t>(&shared_page());
       answer_forever();
     }},
    {"thread",
     [](const Words&) {
       std::thread(count_forever).detach();
       wait_for_first_count();
       answer_forever();
     }},
    {"fork",
     [](const Words&) {
       if (fork() == 0) count_forever();
       wait_for_first_count();
       answer_forever();
     }},
    {"daemon",
     [](const Words& words) {
       as_daemon(count_forever);
       wait_for_first_count();
       if (words.size() == 1) answer_forever();
     }},
    {"vfork",
     [](const Words&) {
       as_daemon([] {
         // NOLINTBEGIN(bugprone-unsafe-functions): a stop must cope with exactly this.
         if (vfork() != 0) idle_forever();
         // NOLINTEND(bugprone-unsafe-functions)
         ++shared_page().count;
         usleep(30'000);
         _exit(0);
       });
       wait_for_first_count();
       answer_forever();
     }},
    {"wake",
     [](const Words& words) {
       const auto wake_and_stop = [] {
         keep_waking();
         for (;; kill(getpid(), SIGSTOP)) ++shared_page().count;
       };
       words[1] == "self" ? wake_and_stop() : as_daemon(wake_and_stop);
       wait_for_first_count();
       answer_forever();
     }},
    {"hog",
     [](const Words& words) {
       for (int index = 0; index < std::stoi(words[1]); ++index) {
         as_daemon([&] {
           fill_megabytes(words[2]);
           idle_forever();
         });
       }
       idle_forever();
     }},
    {"fork-large",
     [](const Words& words) {
       fill_megabytes(words[1]);
       for (int index = 0; index < 3; ++index) as_daemon(idle_forever);
       usleep(150'000);
     }},
    {"pick",
     [](const Words&) {
       try {
         pick_sandbox();
       } catch (const InputError& error) {
         fmt::print("{}", error.what());
       }
     }},
    {"pin",
     [](const Words&) {
       cpu_set_t cores;
       sched_getaffinity(0, sizeof cores, &cores);
       std::thread other(idle_forever);
       errno = pthread_setaffinity_np(other.native_handle(), sizeof cores, &cores);
       other.detach();
       report(-errno);
     }},
};

}  // namespace

int act(const Words& words) {
  acts.at(words.at(0))(words);
  return 0;
}

}  // namespace kb
