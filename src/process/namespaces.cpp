#include "process/namespaces.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "process/filter.hpp"
#include "process/new_process.hpp"
#include "process/paths.hpp"
#include "process/peers.hpp"

namespace kb {
namespace {

/// Where the host's files are while the new root is being filled.
const std::string host_root = "/.host";

bool may_mount() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> sets{};
  return syscall(SYS_capget, &header, sets.data()) == 0 &&
         (sets[0].effective & (1U << CAP_SYS_ADMIN)) != 0;
}

std::set<fs::path> host_mount_points() {
  std::set<fs::path> points;
  const std::string table = read_file("/proc/self/mountinfo");
  for (const std::string_view line : split(trim(table), '\n')) {
    std::string point(split(line, ' ').at(4));
    // Blanks and backslashes are written as a backslash and three octal digits.
    for (size_t at = 0; (at = point.find('\\', at)) != std::string::npos; ++at) {
      point.replace(at, 4, 1, static_cast<char>(std::stoi(point.substr(at + 1, 3), nullptr, 8)));
    }
    points.insert(point);
  }
  return points;
}

/// A read-only mount does not stop a connection, so those in readable places must be hidden.
Confinement with_host_sockets_hidden(Confinement confinement) {
  const std::string table = read_file("/proc/self/net/unix");
  std::set<std::string_view> paths;
  for (const std::string_view line : split(table, '\n')) {
    const size_t blank = line.find(" /");
    if (blank != std::string_view::npos) paths.insert(line.substr(blank + 1));
  }
  for (const std::string_view path : paths) {
    std::error_code unreachable;
    if (fs::is_socket(path, unreachable)) confinement.hidden.emplace_back(path);
  }
  return confinement;
}

void mount_tmpfs(const char* target, const char* options) {
  must(mount("tmpfs", target, "tmpfs", MS_NOSUID | MS_NODEV, options), "mount a tmpfs on", target);
}

long remount_read_only(const char* target, unsigned long flags) {
  struct statvfs status{};
  if (statvfs(target, &status) != 0) return -1;
  // A user namespace must keep these. The ST_ and MS_ constants have the same values.
  flags |= status.f_flag & (MS_NODEV | MS_NOEXEC);
  return mount(nullptr, target, nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | flags,
               nullptr);
}

void bring_up_loopback() {
  const auto any = static_cast<int>(must(socket(AF_INET, SOCK_DGRAM, 0), "set up the loopback"));
  ifreq request{.ifr_ifrn = {"lo"}};
  request.ifr_flags = IFF_UP;
  must(ioctl(any, SIOCSIFFLAGS, &request), "set up the loopback");
  close(any);
}

class NamespaceJail : public Jail {
 public:
  NamespaceJail(const Confinement& confinement, size_t shared_bytes)
      : shared_options_(shared_bytes == 0 ? "" : fmt::format("size={}", shared_bytes)),
        filter_(syscall_filter(
            {.private_sockets = !confinement.has_network, .has_network = confinement.has_network})),
        peers_(confinement.peers),
        drives_cuda_(confinement.drives_cuda) {
    // Root does without a user namespace, which many old kernels forbid.
    own_ = CLONE_NEWIPC | (confinement.has_network ? 0 : CLONE_NEWNET) |
           (privileged_ ? 0 : CLONE_NEWUSER);
    if (peers_) {
      shared_ = peers_->namespaces([&] { return create_for_peers(); });
      own_ = 0;
    }
    const PathPolicy policy(with_host_sockets_hidden(confinement));
    const std::set<fs::path> mount_points = host_mount_points();
    for (const auto& [path, access] : policy.rules) {
      const char* source = access == Access::hidden ? "/dev/null" : path.c_str();
      Mount& entry = mounts_.emplace_back(
          Mount{{path, parents_of(path)}, host_root + source, access, fs::is_directory(path)});
      for (const fs::path& point : mount_points) {
        if (point != path && is_within(point, path)) entry.submounts.push_back(point);
      }
    }
    auto links = policy.links;
    links.insert({{"/dev/fd", "/proc/self/fd"},
                  {"/dev/stdin", "fd/0"},
                  {"/dev/stdout", "fd/1"},
                  {"/dev/stderr", "fd/2"}});
    for (const auto& [path, target] : links) links_.push_back({{path, parents_of(path)}, target});
  }

  int namespaces() const override { return CLONE_NEWNS | own_; }
  std::span<const Descriptor> shared_namespaces() const override { return shared_; }

  void set_up_namespaces() override {
    map_own_user();
    enter_empty_root();
    for (const Mount& entry : mounts_) attach(entry);
    for (const Link& link : links_) {
      link.place.make_parents();
      // It is there already if it lies in a mounted directory.
      std::ignore = symlink(link.target.c_str(), link.place.path.c_str());
    }
    seal_root();
  }

  Entrance entrance() const override { return {.filter = filter_, .names_threads = drives_cuda_}; }

 private:
  /// A path in the new root.
  struct Place {
    fs::path path;
    std::vector<fs::path> parents;

    void make_parents() const {
      for (const fs::path& parent : parents) mkdir(parent.c_str(), 0755);
    }
  };
  struct Mount {
    Place place;
    std::string source;
    Access access;
    bool is_directory;
    std::vector<fs::path> submounts;

    bool is_cover() const { return access == Access::hidden && is_directory; }
  };
  struct Link {
    Place place;
    fs::path target;
  };

  static std::vector<fs::path> parents_of(const fs::path& path) {
    std::vector<fs::path> parents;
    for (fs::path up = path.parent_path(); up.has_relative_path(); up = up.parent_path()) {
      parents.insert(parents.begin(), up);
    }
    return parents;
  }

  void map_own_user() const {
    if (!(own_ & CLONE_NEWUSER)) return;
    must_write("/proc/self/setgroups", "deny");
    must_write("/proc/self/uid_map", user_map_);
    must_write("/proc/self/gid_map", group_map_);
  }

  std::vector<Descriptor> create_for_peers() const {
    std::array<int, 3> opened{-1, -1, -1};
    const pid_t creator = run_until_exec(own_ | CLONE_FILES, [&] {
      map_own_user();
      bring_up_loopback();
      const auto keep = [](const char* path) {
        return static_cast<int>(must(open(path, O_RDONLY | O_CLOEXEC), "open", path));
      };
      if (!privileged_) opened[0] = keep("/proc/self/ns/user");
      opened[1] = keep("/proc/self/ns/net");
      opened[2] = keep("/proc/self/ns/ipc");
    });
    if (creator != 0) reap(creator);
    std::vector<Descriptor> namespaces;
    for (const int fd : opened) {
      if (fd >= 0) namespaces.emplace_back(fd, "");
    }
    throw_if_start_failed();
    return namespaces;
  }

  void enter_empty_root() const {
    must(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make the mounts private");
    // Any directory would do: the pivot uncovers it again.
    mount_tmpfs("/dev", "mode=755");
    must(chdir("/dev"), "enter the new root");
    for (const char* name : {host_root.c_str() + 1, "proc", "dev", "dev/shm"}) {
      must(mkdir(name, 0755), "create", name);
    }
    must(syscall(SYS_pivot_root, ".", host_root.c_str() + 1), "change the root");
    // Read-only, or root could write /proc/sys, and anybody the memory of the init.
    const unsigned long flags = MS_NOSUID | MS_NODEV | MS_NOEXEC | (drives_cuda_ ? 0 : MS_RDONLY);
    must(mount("proc", "/proc", "proc", flags, nullptr), "mount", "/proc");
    // Only the mount then, so that a part of it can be made writable again.
    if (drives_cuda_) must(remount_read_only("/proc", 0), "protect", "/proc");
    mount_tmpfs("/dev/shm", shared_options_.c_str());
  }

  static void attach(const Mount& entry) {
    const char* target = entry.place.path.c_str();
    // A socket may have been removed since the plan was made.
    if (entry.access == Access::hidden && access(target, F_OK) != 0 && errno == ENOENT) return;
    if (entry.is_cover()) return mount_tmpfs(target, "mode=755");
    entry.place.make_parents();
    entry.is_directory ? mkdir(target, 0755) : mknod(target, S_IFREG, 0);
    must(mount(entry.source.c_str(), target, nullptr, MS_BIND | MS_REC, nullptr), "mount", target);
    if (entry.access == Access::write) return;
    // A device stays writable on a read-only mount, and a hidden file is one that cannot be opened.
    const unsigned long flags = entry.access == Access::device ? 0 : MS_NODEV;
    must(remount_read_only(target, flags), "protect", target);
    for (const fs::path& submount : entry.submounts) {
      const long result = remount_read_only(submount.c_str(), flags);
      // One that is out of reach, or covered by another, needs no protection.
      if (errno != EACCES && errno != ENOENT && errno != EINVAL) {
        must(result, "protect", submount.c_str());
      }
    }
  }

  void seal_root() const {
    must(umount2(host_root.c_str(), MNT_DETACH), "detach the host's files");
    must(rmdir(host_root.c_str()), "detach the host's files");
    must(remount_read_only("/", 0), "protect", "/");
    for (const Mount& entry : mounts_) {
      const char* target = entry.place.path.c_str();
      if (entry.is_cover()) must(remount_read_only(target, 0), "protect", target);
    }
  }

  bool privileged_ = may_mount();
  std::string user_map_ = fmt::format("{0} {0} 1", geteuid());
  std::string group_map_ = fmt::format("{0} {0} 1", getegid());
  std::string shared_options_;
  std::vector<Mount> mounts_;
  std::vector<Link> links_;
  std::vector<sock_filter> filter_;
  std::shared_ptr<Peers> peers_;
  bool drives_cuda_;
  /// The namespaces to create besides the one for mounts.
  int own_ = 0;
  std::span<const Descriptor> shared_;
};

}  // namespace

std::unique_ptr<Jail> make_namespace_jail(const Confinement& confinement, size_t shared_bytes) {
  return std::make_unique<NamespaceJail>(confinement, shared_bytes);
}

void unprotect_own_threads() {
  const char* threads = "/proc/self/task";
  must(mount(threads, threads, nullptr, MS_BIND, nullptr), "mount", threads);
  must(mount(nullptr, threads, nullptr, MS_REMOUNT | MS_BIND | MS_NOSUID | MS_NODEV | MS_NOEXEC,
             nullptr),
       "open", threads);
}

}  // namespace kb
