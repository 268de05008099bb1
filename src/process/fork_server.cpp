#include "process/fork_server.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/text.hpp"
#include "process/deadline.hpp"
#include "process/environment.hpp"
#include "process/new_process.hpp"
#include "process/pipes.hpp"
#include "process/procfs.hpp"

namespace kb {
namespace {

/// Travels with these descriptors: where the id goes, the fork's line, the file of the filter and
/// the text, then the namespaces, Landlock's two and the program's. The server reads none of them,
/// so that its memory tells a fork nothing of earlier ones.
struct OrderHeader {
  size_t namespaces = 0;
  size_t landlock = 0;
  size_t filter_length = 0;
  bool names_threads = false;
};
enum OrderPlace : size_t { id_place, line_place, file_place, first_namespace_place };

template <typename Value>
bool send_value(int socket, const Value& value) {
  return send(socket, &value, sizeof value, MSG_NOSIGNAL) == sizeof value;
}

template <typename Value>
bool receive_value(int socket, Value& value) {
  return TEMP_FAILURE_RETRY(recv(socket, &value, sizeof value, 0)) == sizeof value;
}

[[noreturn]] void fail_fork() {
  throw std::system_error(ECHILD, std::generic_category(), "cannot fork a warm process");
}

Descriptor write_order(const ForkOrder& order) {
  Descriptor file(memfd_create("order", MFD_CLOEXEC), "cannot describe a fork");
  std::string text = order.directory.string() + '\0';
  for (const std::string& argument : order.arguments) text += argument + '\0';
  text += '\0';
  for (const std::string& entry : order.environment) text += entry + '\0';
  write_all(file.get(), std::as_bytes(std::span(order.entrance.filter)));
  write_all(file.get(), std::as_bytes(std::span(text)));
  return file;
}

/// Forks would all write to the same pages.
bool has_shared_memory() { return read_proc(getpid(), "maps").find("w-s ") != std::string::npos; }

/// Only fork() runs the handlers that libraries need, and it makes a child of the caller in the
/// caller's namespaces. So a go-between joins them, forks and ends, and the judge adopts the
/// orphan. Gives 0 in the fork, and -1 on failure.
[[gnu::noinline]] pid_t fork_orphan(std::span<const int> namespaces) {
  static volatile pid_t orphan;
  orphan = -1;
  // NOLINTBEGIN(bugprone-unsafe-functions, clang-analyzer-*): copying this process twice is slow.
  const pid_t go_between = vfork();
  if (go_between == 0) {
    for (const int fd : namespaces) {
      if (setns(fd, 0) != 0) _exit(1);
    }
    const pid_t pid = ::fork();
    if (pid == 0) return 0;
    orphan = pid;
    _exit(0);
  }
  // NOLINTEND(bugprone-unsafe-functions, clang-analyzer-*)
  if (go_between > 0) reap(go_between);
  return orphan;
}

/// In the environment that the process was started with, which is the one that /proc shows.
std::span<char> mark_at_start() {
  for (char** entry = environ; *entry; ++entry) {
    if (std::string_view(*entry).starts_with(child_mark)) return {*entry, std::strlen(*entry)};
  }
  return {};
}

std::string become_fork(std::span<char> mark, const OrderHeader& header,
                        std::span<const int> received) {
  const auto landlock = received.subspan(first_namespace_place + header.namespaces);
  const auto own = landlock.subspan(header.landlock);
  print_start_failures();
  // Above all the targets, so that placing one overwrites no other.
  const auto lifted = [&](int fd) {
    return static_cast<int>(must(fcntl(fd, F_DUPFD, own.size()), "pass on a descriptor"));
  };
  const int line = lifted(received[line_place]);
  std::vector<int> sources(own.size());
  std::ranges::transform(own, sources.begin(), lifted);

  std::string text(must(lseek(received[file_place], 0, SEEK_END), "read the order"), '\0');
  must(pread(received[file_place], text.data(), text.size(), 0), "read the order");
  Entrance entrance{.filter = std::vector<sock_filter>(header.filter_length),
                    .names_threads = header.names_threads};
  const auto filter = std::as_writable_bytes(std::span(entrance.filter));
  text.erase(0, text.copy(reinterpret_cast<char*>(filter.data()), filter.size()));
  if (header.landlock > 0) {
    entrance.ruleset = landlock[0];
    entrance.broker = landlock[1];
  }

  if (const size_t own_mark = text.rfind(child_mark); own_mark != std::string::npos) {
    text.copy(mark.data(), mark.size(), own_mark);
  }

  // A thread that a library has started after the fork would stay unconfined.
  if (proc_field(read_file("/proc/self/status"), "Threads:") != 1) _exit(127);
  become_root_of_tree();
  entrance.enter();
  const std::string directory = text.substr(0, text.find('\0'));
  if (!directory.empty()) must(chdir(directory.c_str()), "enter", directory.c_str());
  for (size_t target = 0; target < sources.size(); ++target) {
    must(dup2(sources[target], static_cast<int>(target)), "pass on a descriptor");
  }
  for_each_descriptor([&](int fd) {
    if (fd >= std::ssize(sources) && fd != line) close(fd);
  });
  if (char signal = 0; !send_value(line, signal) || !receive_value(line, signal)) _exit(127);
  close(line);
  return text.substr(directory.size() + 1);
}

}  // namespace

void HeldFork::await_confinement() const {
  if (char signal = 0; !receive_value(line.get(), signal)) fail_fork();
}

void HeldFork::release() const {
  if (!send_value(line.get(), char{})) fail_fork();
}

ForkServer::ForkServer(Launch launch, Sandbox mechanism) : mechanism_(mechanism) {
  if (launch.parent && launch.parent->can_confine(mechanism)) {
    launch.program = launch.parent->program_;
  } else if (mechanism == Sandbox::namespaces) {
    // /proc/self/exe would lead a fork to the program on a mount where it could change its mode.
    const fs::path program = fs::canonical(launch.arguments.at(0));
    Child holder({.arguments = {"/bin/sh", "-c", "kill -STOP $$"},
                  .confinement = {.mechanism = mechanism, .readable = {program}},
                  .stands_by = true});
    if (!holder.wait_for_stop(after_seconds(60))) fail_fork();
    const auto open_in_holder = [&](const std::string& name) {
      return Descriptor(
          open(fmt::format("/proc/{}/{}", holder.pid(), name).c_str(), O_RDONLY | O_CLOEXEC),
          "cannot protect " + program.string());
    };
    mounts_ = open_in_holder("ns/mnt");
    program_directory_ = open_in_holder("root" + program.parent_path().string());
    launch.program =
        fmt::format("/proc/{}/fd/{}", getpid(), program_directory_.get()) / program.filename();
  }
  program_ = launch.program;
  Descriptor served;
  std::tie(requests_, served) = open_socket_pair(SOCK_SEQPACKET);
  launch.descriptors = {served.get()};
  launch.directory = scratch_.path();
  launch.confinement = {.writable = {scratch_.path()}, .hides_secrets = true};
  launch.stands_by = true;
  child_.emplace(launch);
}

bool ForkServer::can_confine(Sandbox mechanism) const {
  return mechanism != Sandbox::namespaces || mechanism == mechanism_;
}

bool ForkServer::is_alive() const {
  pollfd state{requests_.get()};
  return poll(&state, 1, 0) == 0;
}

bool ForkServer::await_readiness(const std::function<bool()>& give_up) const {
  // Its one message is never taken, and so tells every caller.
  pollfd state{requests_.get(), POLLIN};
  while (poll(&state, 1, 20) <= 0) {
    if (give_up()) return false;
  }
  return state.revents == POLLIN;
}

HeldFork ForkServer::fork(const ForkOrder& order, pid_t& pid) const {
  auto [id, id_end] = open_socket_pair();
  auto [line, line_end] = open_socket_pair();
  const Descriptor file = write_order(order);
  const Entrance& entrance = order.entrance;
  const OrderHeader header{order.namespaces.size(), entrance.ruleset >= 0 ? 2U : 0U,
                           entrance.filter.size(), entrance.names_threads};
  std::vector<int> sent{id_end.get(), line_end.get(), file.get()};
  sent.insert(sent.end(), order.namespaces.begin(), order.namespaces.end());
  if (header.landlock > 0) sent.insert(sent.end(), {entrance.ruleset, entrance.broker});
  sent.insert(sent.end(), order.descriptors.begin(), order.descriptors.end());
  if (send_descriptors(requests_.get(), sent, std::as_bytes(std::span(&header, 1))) < 0)
    fail_fork();
  line_end = Descriptor();
  id_end = Descriptor();
  pid_t forked = 0;
  if (!receive_value(id.get(), forked) || forked <= 0) fail_fork();
  pid = forked;
  return {std::move(line)};
}

std::string serve_forks(int socket) {
  // Orphans must pass this process by.
  if (has_shared_memory() || prctl(PR_SET_CHILD_SUBREAPER, 0) != 0) _exit(1);
  // A server that is itself a fork has replaced its environment by now.
  static const std::span<char> mark = mark_at_start();
  send_value(socket, char{});
  for (;;) {
    OrderHeader header;
    const std::vector<int> received =
        receive_descriptors(socket, std::as_writable_bytes(std::span(&header, 1)), 0);
    if (received.empty()) _exit(0);
    const pid_t pid =
        fork_orphan(std::span(received).subspan(first_namespace_place, header.namespaces));
    if (pid == 0) return become_fork(mark, header, received);
    send_value(received[id_place], pid);
    for (const int fd : received) close(fd);
  }
}

}  // namespace kb
