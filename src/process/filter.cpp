#include "process/filter.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <netinet/in.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <map>
#include <memory>
#include <mutex>

#include "base/error.hpp"
#include "base/text.hpp"
#include "process/new_process.hpp"

namespace kb {
namespace {

/// Stands for the child's id in the program until the child knows it.
constexpr uint32_t own_pid_placeholder = 0x7ab1e5ed;

constexpr uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
/// Programs take this for an older kernel, and fall back.
constexpr uint32_t absent = SCMP_ACT_ERRNO(ENOSYS);
constexpr uint32_t pretend = SCMP_ACT_ERRNO(0);

/// The kernel ignores the upper half of an int, so a rule must too.
scmp_arg_cmp bits_are(unsigned argument, uint32_t mask, uint32_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}
scmp_arg_cmp int_is(unsigned argument, uint32_t value) { return bits_are(argument, ~0U, value); }
scmp_arg_cmp differs(unsigned argument, uint32_t value) { return {argument, SCMP_CMP_NE, value}; }

class FilterRules {
 public:
  FilterRules() : context_(seccomp_init(SCMP_ACT_ALLOW), seccomp_release) {
    // Another architecture's calls, such as 32-bit ones, would pass every rule.
    check(seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, absent));
  }

  void add(uint32_t action, int number, const std::vector<scmp_arg_cmp>& conditions = {}) {
    check(seccomp_rule_add_array(context_.get(), action, number, conditions.size(),
                                 conditions.data()));
  }

  void add(uint32_t action, std::string_view names,
           const std::vector<scmp_arg_cmp>& conditions = {}) {
    for (const std::string_view name : split(names, ' ')) {
      const int number = seccomp_syscall_resolve_name(std::string(name).c_str());
      // Other negative numbers are calls that this architecture lacks.
      if (number == __NR_SCMP_ERROR) check(-ENOSYS);
      if (number >= 0) add(action, number, conditions);
    }
  }

  std::vector<sock_filter> compile() const {
    const Descriptor file(static_cast<int>(syscall(SYS_memfd_create, "filter", 1 /* CLOEXEC */)),
                          "cannot build the seccomp filter");
    check(seccomp_export_bpf(context_.get(), file.get()));
    std::vector<sock_filter> program(lseek(file.get(), 0, SEEK_END) / sizeof(sock_filter));
    if (pread(file.get(), program.data(), program.size() * sizeof(sock_filter), 0) < 0) {
      check(-errno);
    }
    return program;
  }

 private:
  static void check(int result) {
    errno = -result;
    if (result < 0) throw_errno("cannot build the seccomp filter");
  }

  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

void keep_the_tree_together(FilterRules& rules) {
  // Ninja and others give up if these fail.
  rules.add(pretend, "setsid setpgid");
  // Its flags lie in memory, where a filter cannot look.
  rules.add(absent, "clone3");
  for (const uint32_t flag : {CLONE_PARENT, CLONE_NEWUSER}) {
    rules.add(refuse, "clone", {bits_are(0, flag, flag)});
  }
  rules.add(refuse, "prctl", {int_is(0, PR_SET_CHILD_SUBREAPER)});
  rules.add(refuse, "prctl", {int_is(0, PR_SET_DUMPABLE)});
}

void close_kernel_interfaces(FilterRules& rules) {
  // These move bytes while every thread is stopped.
  rules.add(absent, "userfaultfd io_uring_setup io_setup perf_event_open bpf");
  rules.add(absent, "add_key request_key keyctl");
  rules.add(refuse, "ptrace process_vm_readv process_vm_writev kcmp pidfd_getfd");
  rules.add(refuse, "unshare setns syslog open_by_handle_at fanotify_init");
  // Root without capabilities cannot give files away, which would fail `tar` and `cp -p`.
  rules.add(pretend, "chown fchown lchown fchownat");
  // From here on the numbers are the same on all architectures. These are fchmodat2, and all from
  // setxattrat on, which is where review of the list ends.
  rules.add(absent, 452);
  for (int number = 463; number < 500; ++number) rules.add(absent, number);
}

/// On the host's loopback, the Broker makes every call that names an address.
void broker_sockets(FilterRules& rules) {
  rules.add(SCMP_ACT_NOTIFY, "socket bind listen connect");
  // These connect too, choose a route, or share a port with another program.
  rules.add(refuse, "sendto sendmmsg", {bits_are(3, MSG_FASTOPEN, MSG_FASTOPEN)});
  rules.add(refuse, "sendmsg", {bits_are(2, MSG_FASTOPEN, MSG_FASTOPEN)});
  rules.add(refuse, "setsockopt", {int_is(1, IPPROTO_IP), int_is(2, IP_OPTIONS)});
  rules.add(refuse, "setsockopt", {int_is(1, SOL_SOCKET), int_is(2, SO_REUSEPORT)});
  // SO_SNDTIMEO under both its numbers, which also bounds the Broker's wait in connect().
  for (const uint32_t option : {21, 67}) {
    rules.add(pretend, "setsockopt", {int_is(1, SOL_SOCKET), int_is(2, option)});
  }
}

void limit_sockets(FilterRules& rules, const FilterOptions& options) {
  if (options.shares_host && options.has_peers) {
    broker_sockets(rules);
  } else {
    // A network namespace isolates these four families, but not all others, such as vsock.
    const bool has_internet_sockets = !options.shares_host || options.has_network;
    const bool only_listens =
        options.drives_cuda && !options.private_sockets && !has_internet_sockets;
    if (only_listens) {
      rules.add(refuse, "connect");
      for (const uint32_t type : {SOCK_STREAM, SOCK_DGRAM, SOCK_RAW}) {
        rules.add(refuse, "socket", {{0, SCMP_CMP_EQ, AF_UNIX}, bits_are(1, 0xf, type)});
      }
    }
    const auto is_allowed = [&](uint32_t family) {
      if (family == AF_UNIX) return options.private_sockets || only_listens;
      return has_internet_sockets &&
             (family == AF_INET || family == AF_INET6 || family == AF_NETLINK);
    };
    for (uint32_t family = 0; family <= AF_NETLINK; ++family) {
      if (!is_allowed(family)) rules.add(refuse, "socket", {{0, SCMP_CMP_EQ, family}});
    }
    rules.add(refuse, "socket", {{0, SCMP_CMP_GT, AF_NETLINK}});
  }
  if (!options.private_sockets) {
    // One of a datagram pair can still send to any address.
    for (const uint32_t type : {SOCK_DGRAM, SOCK_RAW}) {
      rules.add(refuse, "socketpair", {bits_are(1, 0xf, type)});
    }
  }
  rules.add(refuse, "socketpair", {differs(0, AF_UNIX)});
}

void guard_other_processes(FilterRules& rules) {
  // The worker's stop after each call must not wait for the broker.
  rules.add(SCMP_ACT_NOTIFY, "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo",
            {differs(0, own_pid_placeholder)});
  rules.add(SCMP_ACT_NOTIFY,
            "sched_setaffinity sched_setscheduler sched_setparam sched_setattr prlimit64 "
            "migrate_pages move_pages",
            {differs(0, 0)});
  rules.add(SCMP_ACT_NOTIFY, "setpriority ioprio_set");
  rules.add(absent, "pidfd_send_signal process_madvise");
  // The owner of a descriptor gets signals from it.
  for (const uint32_t command : {F_SETOWN, F_SETOWN_EX}) {
    rules.add(refuse, "fcntl", {int_is(1, command)});
  }
  for (const uint32_t request : {FIOSETOWN, SIOCSPGRP}) {
    rules.add(refuse, "ioctl", {int_is(1, request)});
  }
  rules.add(absent,
            "shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl "
            "mq_open mq_unlink");
}

void guard_metadata(FilterRules& rules, const FilterOptions& options) {
  rules.add(SCMP_ACT_NOTIFY, "chmod fchmod fchmodat utimensat");
  rules.add(refuse, "utime utimes futimesat");
  rules.add(SCMP_ACT_ERRNO(EOPNOTSUPP),
            "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr");
  // FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR and FS_IOC_ENABLE_VERITY work on a read-only descriptor.
  for (const uint32_t request : {0x40086602, 0x401c5820, 0x40806685}) {
    rules.add(refuse, "ioctl", {int_is(1, request)});
  }
  rules.add(absent, "openat2");
  if (options.guards_truncation) return;
  rules.add(refuse, "truncate");
  for (const uint32_t mode : {O_RDONLY, O_ACCMODE}) {
    rules.add(refuse, "open", {bits_are(1, O_ACCMODE | O_TRUNC, mode | O_TRUNC)});
    rules.add(refuse, "openat", {bits_are(2, O_ACCMODE | O_TRUNC, mode | O_TRUNC)});
  }
}

/// The calls that shm_open() and sem_open() make, and as few others as their flags allow.
void redirect_shared_memory(FilterRules& rules) {
  const scmp_arg_cmp by_path = int_is(0, AT_FDCWD);
  constexpr uint32_t mask = O_ACCMODE | O_NOFOLLOW | O_DIRECTORY | O_TRUNC;
  rules.add(SCMP_ACT_NOTIFY, "openat", {by_path, bits_are(2, O_ACCMODE, O_RDWR)});
  rules.add(SCMP_ACT_NOTIFY, "openat", {by_path, bits_are(2, mask, O_RDONLY | O_NOFOLLOW)});
  rules.add(SCMP_ACT_NOTIFY, "link unlink");
  rules.add(SCMP_ACT_NOTIFY, "linkat unlinkat", {by_path});
}

void drop_privileges() {
  // With this, not even root gets its capabilities back from exec.
  must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up privileges");
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  must(syscall(SYS_capset, &header, none.data()), "give up capabilities");
}

std::vector<sock_filter> compile_filter(const FilterOptions& options) {
  FilterRules rules;
  keep_the_tree_together(rules);
  close_kernel_interfaces(rules);
  limit_sockets(rules, options);
  if (options.shares_host) {
    guard_other_processes(rules);
    guard_metadata(rules, options);
    redirect_shared_memory(rules);
    if (!options.allows_moves) rules.add(SCMP_ACT_NOTIFY, "rename renameat renameat2");
  } else {
    // `timeout` signals what it takes for its own group, and that is the whole tree here.
    rules.add(refuse, "kill", {int_is(0, 0)});
  }
  return rules.compile();
}

}  // namespace

std::vector<sock_filter> syscall_filter(const FilterOptions& options) {
  // Compiling takes milliseconds, and libseccomp keeps global state.
  static std::mutex mutex;
  static auto& compiled = *new std::map<FilterOptions, std::vector<sock_filter>>;
  const std::lock_guard lock(mutex);
  std::vector<sock_filter>& filter = compiled[options];
  if (filter.empty()) filter = compile_filter(options);
  return filter;
}

int install_filter(std::span<sock_filter> filter, bool brokered) {
  drop_privileges();
  for (sock_filter& instruction : filter) {
    if (instruction.k == own_pid_placeholder) instruction.k = getpid();
  }
  // Without the first, some kernels slow a filtered process down against Spectre (Linux 4.17).
  // With the second, a signal cannot make the broker serve one call twice (Linux 5.19).
  constexpr unsigned speculate = 1U << 2;
  constexpr unsigned wait_killable = 1U << 5;
  const unsigned listen = brokered ? 1U << 3 : 0;
  const sock_fprog program{static_cast<uint16_t>(filter.size()), filter.data()};
  long result = -1;
  for (const unsigned flags : {speculate | wait_killable, speculate, 0U}) {
    result = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | listen, &program);
    if (result >= 0 || errno != EINVAL) break;
  }
  return static_cast<int>(must(result, "install the seccomp filter"));
}

}  // namespace kb
