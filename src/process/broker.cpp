#include "process/broker.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdio>
#include <optional>

#include "base/error.hpp"
#include "process/peers.hpp"
#include "process/procfs.hpp"

namespace kb {
namespace {

// From Linux 5.5 and 5.9, which the headers that we build with may predate.
constexpr uint32_t let_call_continue = 1;
struct DescriptorGift {
  uint64_t id;
  uint32_t flags;
  uint32_t source;
  uint32_t target;
  uint32_t target_flags;
};
constexpr unsigned long give_descriptor = _IOW('!', 3, DescriptorGift);

[[noreturn]] void fail_call(int error) { throw std::system_error(error, std::generic_category()); }

long result_of(long result) {
  if (result < 0) fail_call(errno);
  return result;
}

/// Names exactly the file that is open, whatever has been renamed since.
std::string path_through(const Descriptor& file) {
  return fmt::format("/proc/self/fd/{}", file.get());
}

}  // namespace

class Broker::Call {
 public:
  /// The call's result, or nothing to let the kernel make it. Its error is thrown.
  using Answer = std::optional<long>;

  Call(const Broker& broker, const seccomp_notif& request) : broker_(broker), request_(request) {}

  Answer answer() const {
    switch (request_.data.nr) {
      case SCMP_SYS(chmod): return change_mode(writable_file(AT_FDCWD, text(0)), 1);
      case SCMP_SYS(fchmod): return change_mode(writable_file(number(0), ""), 1);
      case SCMP_SYS(fchmodat): return change_mode(writable_file(number(0), text(1)), 2);
      case SCMP_SYS(utimensat): return change_times();
      case SCMP_SYS(rename): return move(AT_FDCWD, text(0), AT_FDCWD, text(1), 0);
      case SCMP_SYS(renameat): return move(number(0), text(1), number(2), text(3), 0);
      case SCMP_SYS(renameat2): return move(number(0), text(1), number(2), text(3), number(4));
      case SCMP_SYS(openat): return open_shared();
      case SCMP_SYS(link): return link_shared(0, 1);
      case SCMP_SYS(linkat): return link_shared(1, 3);
      case SCMP_SYS(unlink): return unlink_shared(0);
      case SCMP_SYS(unlinkat): return unlink_shared(1);
      case SCMP_SYS(setpriority): return aimed_at_one(PRIO_PROCESS);
      case SCMP_SYS(ioprio_set): return aimed_at_one(1 /* IOPRIO_WHO_PROCESS */);
      case SCMP_SYS(socket): return open_socket();
      case SCMP_SYS(bind): return broker_.peers_->bind(socket(), port()), 0;
      case SCMP_SYS(listen): return broker_.peers_->listen(socket(), number(1)), 0;
      case SCMP_SYS(connect): return broker_.peers_->connect(socket(), port()), 0;
      default: return aimed_at(number(0));
    }
  }

 private:
  pid_t caller() const { return static_cast<pid_t>(request_.pid); }
  uint64_t address(int index) const { return request_.data.args[index]; }
  int number(int index) const { return static_cast<int>(request_.data.args[index]); }

  std::string text(int index) const {
    // In aligned pieces, since the page after the text may not be mapped.
    std::array<char, 256> piece{};
    std::string text;
    while (text.size() < PATH_MAX) {
      const uint64_t start = address(index) + text.size();
      const auto part = std::span(piece).subspan(start % piece.size());
      if (!copy_from_process(caller(), start, std::as_writable_bytes(part))) fail_call(EFAULT);
      text.append(part.data(), part.size());
      if (const size_t end = text.find('\0'); end != std::string::npos) return text.substr(0, end);
    }
    fail_call(ENAMETOOLONG);
  }

  Answer aimed_at(pid_t target) const {
    if (target <= 0 || result_of(getpgid(target)) != broker_.group_) fail_call(EPERM);
    return std::nullopt;
  }

  /// For calls that take a kind of target, such as a process or a user, and then its id.
  Answer aimed_at_one(int process_kind) const {
    if (number(0) != process_kind) fail_call(EPERM);
    return aimed_at(number(1) == 0 ? caller() : number(1));
  }

  /// Opens the file that the caller means, if it may change that file.
  Descriptor writable_file(int directory, std::string path, int flags = 0) const {
    constexpr std::string_view self = "/proc/self/";
    const std::string own = fmt::format("/proc/{}/", caller());
    if (path.starts_with(self)) {
      path.replace(0, self.size(), own);
    } else if (!path.starts_with('/')) {
      const std::string base = directory == AT_FDCWD ? "cwd" : fmt::format("fd/{}", directory);
      if (path.empty()) flags = 0;
      path = own + base + (path.empty() ? "" : "/") + path;
    }
    Descriptor file(open(path.c_str(), O_PATH | O_CLOEXEC | flags), "");
    const fs::path real = fs::read_symlink(path_through(file));
    if (broker_.policy_.access_to(real) != Access::write &&
        real.parent_path() != broker_.shared_memory_) {
      fail_call(EPERM);
    }
    return file;
  }

  Answer change_mode(const Descriptor& file, int mode) const {
    return result_of(chmod(path_through(file).c_str(), number(mode) & 01777));
  }

  Answer change_times() const {
    const Descriptor file = writable_file(number(0), address(1) == 0 ? "" : text(1),
                                          (number(3) & AT_SYMLINK_NOFOLLOW) ? O_NOFOLLOW : 0);
    std::array<timespec, 2> times{{{0, UTIME_NOW}, {0, UTIME_NOW}}};
    if (address(2) != 0 &&
        !copy_from_process(caller(), address(2), std::as_writable_bytes(std::span(times)))) {
      fail_call(EFAULT);
    }
    return result_of(utimensat(AT_FDCWD, path_through(file).c_str(), times.data(), 0));
  }

  /// Opens the directory that holds an entry, and gives its name there, if the caller may move it.
  std::pair<Descriptor, fs::path> movable_entry(int directory, fs::path path) const {
    if (!path.has_filename()) path = path.parent_path();
    Descriptor parent = writable_file(directory, path.parent_path());
    const fs::path real = fs::read_symlink(path_through(parent)) / path.filename();
    for (const auto& [ruled, access] : broker_.policy_.rules) {
      if (is_within(ruled, real)) fail_call(EPERM);
    }
    return {std::move(parent), path.filename()};
  }

  Answer move(int from_directory, const fs::path& from, int to_directory, const fs::path& to,
              int flags) const {
    if (flags & RENAME_WHITEOUT) fail_call(EPERM);
    const auto [old_parent, old_name] = movable_entry(from_directory, from);
    const auto [new_parent, new_name] = movable_entry(to_directory, to);
    return result_of(
        renameat2(old_parent.get(), old_name.c_str(), new_parent.get(), new_name.c_str(), flags));
  }

  /// Where a name directly in /dev/shm really lives. The sandbox cannot reach that directory, so it
  /// holds only the plain files that we make.
  std::optional<fs::path> shared_path(int index) const {
    const fs::path path = text(index);
    const fs::path name = path.filename();
    if (path.parent_path() != "/dev/shm" || name.empty() || name == "." || name == "..") return {};
    return broker_.shared_memory_ / name;
  }

  Answer open_shared() const {
    const auto path = shared_path(1);
    if (!path) return std::nullopt;
    const int flags = number(2) & (O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC);
    // Without O_NONBLOCK, a lease on the file would hold up the thread that keeps the deadline.
    const Descriptor file(open(path->c_str(), flags | O_NONBLOCK | O_CLOEXEC, 0600), "");
    return give(file, number(2));
  }

  Answer give(const Descriptor& file, int flags) const {
    DescriptorGift gift{.id = request_.id,
                        .source = static_cast<uint32_t>(file.get()),
                        .target_flags = static_cast<uint32_t>(flags & O_CLOEXEC)};
    return result_of(ioctl(broker_.requests(), give_descriptor, &gift));
  }

  Answer link_shared(int from, int to) const {
    const auto old_path = shared_path(from);
    const auto new_path = shared_path(to);
    if (!old_path || !new_path) return std::nullopt;
    return result_of(link(old_path->c_str(), new_path->c_str()));
  }

  Answer unlink_shared(int index) const {
    const auto path = shared_path(index);
    if (!path) return std::nullopt;
    return result_of(unlink(path->c_str()));
  }

  Answer open_socket() const {
    return give(broker_.peers_->open(number(0), number(1), number(2)), number(1));
  }

  ino_t socket() const {
    struct stat status{};
    result_of(stat(fmt::format("/proc/{}/fd/{}", caller(), number(0)).c_str(), &status));
    return status.st_ino;
  }

  /// Of the address in the second argument, which must lie on this host. Zero for netlink.
  uint16_t port() const {
    sockaddr_in target{};
    const auto bytes = std::as_writable_bytes(std::span(&target, 1));
    if (!copy_from_process(caller(), address(1), bytes.first(offsetof(sockaddr_in, sin_zero)))) {
      fail_call(EFAULT);
    }
    if (target.sin_family == AF_NETLINK) return 0;
    const uint32_t host = ntohl(target.sin_addr.s_addr);
    if (target.sin_family != AF_INET || (host != INADDR_LOOPBACK && host != INADDR_ANY)) {
      fail_call(EPERM);
    }
    return ntohs(target.sin_port);
  }

  const Broker& broker_;
  const seccomp_notif& request_;
};

Broker::Broker(Descriptor listener, pid_t group, const PathPolicy& policy,
               const fs::path& shared_memory, Peers* peers)
    : listener_(std::move(listener)),
      group_(group),
      policy_(policy),
      shared_memory_(fs::canonical(shared_memory)),
      peers_(peers) {}

void Broker::serve() const {
  seccomp_notif request{};
  // Both fail if the caller has been killed meanwhile, and then nobody waits for an answer.
  if (seccomp_notify_receive(requests(), &request) != 0) return;
  seccomp_notif_resp response{.id = request.id};
  try {
    const Call::Answer answer = Call(*this, request).answer();
    response.val = answer.value_or(0);
    response.flags = answer ? 0 : let_call_continue;
  } catch (const std::system_error& error) {
    response.error = -error.code().value();
  }
  seccomp_notify_respond(requests(), &response);
}

}  // namespace kb
