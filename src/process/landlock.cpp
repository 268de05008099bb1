#include "process/landlock.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "process/broker.hpp"
#include "process/filter.hpp"
#include "process/new_process.hpp"
#include "process/paths.hpp"
#include "process/pipes.hpp"

namespace kb {
namespace {

// The kernel's interface, spelled out because the headers that we build with may predate it.
namespace landlock {

constexpr long create_ruleset = 444;
constexpr long add_rule = 445;
constexpr long restrict_self = 446;

struct Ruleset {
  uint64_t handled_files;
  uint64_t handled_network;
  uint64_t scoped;
};
struct [[gnu::packed]] PathBeneath {
  uint64_t allowed;
  int32_t fd;
};

constexpr uint64_t execute = 1 << 0;
constexpr uint64_t write_file = 1 << 1;
constexpr uint64_t read_file = 1 << 2;
constexpr uint64_t list = 1 << 3;
constexpr uint64_t all_of_version_1 = (1 << 13) - 1;
constexpr uint64_t move_between_directories = 1 << 13;
constexpr uint64_t truncate = 1 << 14;
constexpr uint64_t connect_by_path = 1 << 16;
constexpr uint64_t for_files = execute | write_file | read_file | truncate;
constexpr uint64_t abstract_sockets_and_signals = 3;

Ruleset best_ruleset() {
  const long version = syscall(create_ruleset, nullptr, 0, 1);
  if (version < 0) throw_errno("cannot use Landlock");
  return {.handled_files = all_of_version_1 | (version >= 2 ? move_between_directories : 0) |
                           (version >= 3 ? truncate : 0) | (version >= 9 ? connect_by_path : 0),
          .scoped = version >= 6 ? abstract_sockets_and_signals : 0};
}

uint64_t rights_for(Access access) {
  switch (access) {
    case Access::read: return execute | read_file | list;
    case Access::device: return read_file | write_file;
    case Access::write: return ~uint64_t{0};
    case Access::hidden: break;
  }
  return 0;
}

long allow(int ruleset, int fd, uint64_t rights) {
  const PathBeneath rule{rights, fd};
  return syscall(add_rule, ruleset, 1, &rule, 0);
}

}  // namespace landlock

/// The whole of /proc would show other processes' command lines.
constexpr std::string_view public_proc_entries =
    "cpuinfo meminfo stat loadavg uptime version filesystems devices sys driver svm davinci uda "
    "devdrv";

class LandlockJail : public Jail {
 public:
  explicit LandlockJail(const Confinement& confinement)
      : ruleset_(static_cast<int>(syscall(landlock::create_ruleset, &handled_, sizeof handled_, 0)),
                 "cannot create a Landlock ruleset"),
        filter_(syscall_filter({.shares_host = true,
                                .private_sockets = handles(landlock::connect_by_path),
                                .guards_truncation = handles(landlock::truncate),
                                .allows_moves = handles(landlock::move_between_directories),
                                .has_network = confinement.has_network,
                                .has_peers = !!confinement.peers,
                                .drives_cuda = confinement.drives_cuda})),
        policy_(confinement),
        peers_(confinement.peers),
        drives_cuda_(confinement.drives_cuda) {
    for (const auto& [path, access] : policy_.rules) {
      if (access != Access::hidden) grant_around_hidden(path, landlock::rights_for(access));
    }
    for (const std::string_view name : split(public_proc_entries, ' ')) {
      pinned_.push_back(grant(fs::path("/proc") / name, landlock::rights_for(Access::read)));
    }
  }

  Entrance entrance() const override {
    return {filter_, ruleset_.get(), channel_.first.get(), drives_cuda_};
  }

  void started(pid_t child) override {
    pinned_.push_back(receive_descriptor(channel_.second.get()));
    if (drives_cuda_) pinned_.push_back(receive_descriptor(channel_.second.get()));
    broker_.emplace(receive_descriptor(channel_.second.get()), child, policy_,
                    shared_memory_.path(), peers_.get());
  }

  int requests() const override { return broker_->requests(); }
  void serve() override { broker_->serve(); }
  fs::path leftover() const override { return shared_memory_.path(); }

 private:
  bool handles(uint64_t right) const { return (handled_.handled_files & right) != 0; }

  /// Passes over what is gone, and over links, which are judged by where they lead.
  Descriptor grant(const fs::path& path, uint64_t rights) const {
    const int fd = open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0 && (errno == ENOENT || errno == EACCES)) return {};
    Descriptor file(fd, "cannot open " + path.string());
    struct stat status{};
    if (fstat(fd, &status) != 0 || S_ISLNK(status.st_mode)) return {};
    if (!S_ISDIR(status.st_mode)) rights &= landlock::for_files;
    if (landlock::allow(ruleset_.get(), fd, rights & handled_.handled_files) != 0) {
      throw_errno("cannot allow " + path.string());
    }
    return file;
  }

  /// Landlock has no rule that denies, so a directory with something hidden in it is granted entry
  /// by entry. It must stay listable, for Python's imports, and that extends to the hidden names.
  void grant_around_hidden(const fs::path& path, uint64_t rights) const {
    const auto next = policy_.rules.upper_bound(path);
    const auto end = std::find_if(next, policy_.rules.end(),
                                  [&](const auto& rule) { return !is_within(rule.first, path); });
    if (std::none_of(next, end, [](const auto& rule) { return rule.second == Access::hidden; })) {
      grant(path, rights);
      return;
    }
    grant(path, landlock::list);
    for (const fs::directory_entry& entry :
         fs::directory_iterator(path, fs::directory_options::skip_permission_denied)) {
      if (!policy_.rules.contains(entry.path())) grant_around_hidden(entry.path(), rights);
    }
  }

  landlock::Ruleset handled_ = landlock::best_ruleset();
  Descriptor ruleset_;
  std::vector<sock_filter> filter_;
  PathPolicy policy_;
  std::shared_ptr<Peers> peers_;
  bool drives_cuda_;
  /// A rule holds for an inode, and /proc makes a new one for a name that nobody holds open.
  std::vector<Descriptor> pinned_;
  std::pair<Descriptor, Descriptor> channel_ = open_socket_pair();
  TemporaryDirectory shared_memory_{"/dev/shm"};
  std::optional<Broker> broker_;
};

}  // namespace

std::unique_ptr<Jail> make_landlock_jail(const Confinement& confinement) {
  return std::make_unique<LandlockJail>(confinement);
}

void enforce_landlock(int ruleset, int broker, bool names_threads) {
  const auto own =
      static_cast<int>(must(open("/proc/self", O_PATH | O_CLOEXEC), "open", "/proc/self"));
  must(landlock::allow(ruleset, own, landlock::read_file | landlock::list), "allow /proc/self");
  must(send_descriptor(broker, own), "reach the broker");
  if (names_threads) {
    const auto threads =
        static_cast<int>(must(openat(own, "task", O_PATH | O_CLOEXEC), "open", "/proc/self/task"));
    // A right that this kernel does not know is not needed.
    if (landlock::allow(ruleset, threads, landlock::write_file | landlock::truncate) != 0) {
      must(landlock::allow(ruleset, threads, landlock::write_file), "allow /proc/self/task");
    }
    must(send_descriptor(broker, threads), "reach the broker");
  }
  must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up privileges");
  must(syscall(landlock::restrict_self, ruleset, 0), "enforce the Landlock ruleset");
}

}  // namespace kb
