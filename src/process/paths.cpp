#include "process/paths.hpp"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kb {
namespace {

// docs/sandbox.md lists all three.
constexpr std::string_view system_patterns = "/usr /lib* /bin /sbin /etc /opt /sys";
constexpr std::string_view device_patterns =
    "/dev/null /dev/zero /dev/full /dev/random /dev/urandom "
    "/dev/davinci* /dev/devmm_svm /dev/hisi_hdc /dev/dvpp_cmdlist "
    "/dev/nvidia[0-9]* /dev/nvidiactl /dev/nvidia-uvm*";
constexpr std::string_view secret_patterns =
    "/etc/ssh /etc/ssl/private /etc/pki/tls/private /etc/security /etc/sudoers.d /etc/apt "
    "/etc/yum.repos.d /etc/pip.conf /etc/conda /etc/npmrc /etc/environment /etc/docker "
    "/etc/kubernetes /etc/letsencrypt /etc/NetworkManager /etc/netplan "
    "/sys/kernel/debug /sys/kernel/tracing";

std::vector<fs::path> expand_patterns(std::string_view patterns) {
  std::vector<fs::path> paths;
  for (const std::string_view pattern : split(patterns, ' ')) {
    glob_t found{};
    if (glob(std::string(pattern).c_str(), GLOB_NOSORT, nullptr, &found) == 0) {
      paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
    }
    globfree(&found);
  }
  return paths;
}

/// Root owns these, so it can read them without any capability.
std::vector<fs::path> private_entries_of_etc() {
  std::vector<fs::path> paths = expand_patterns("/etc/*");
  std::erase_if(paths, [](const fs::path& path) {
    struct stat status{};
    return lstat(path.c_str(), &status) != 0 || (status.st_mode & S_IROTH) != 0;
  });
  return paths;
}

/// For a user whose home lies in a system directory. Service accounts have homes such as /bin,
/// which they do not own.
std::vector<fs::path> own_home() {
  const char* home = std::getenv("HOME");
  struct stat status{};
  if (!home || stat(home, &status) != 0 || status.st_uid != geteuid()) return {};
  return {home};
}

/// Like fs::canonical() for a path that exists, but notes each link on the way.
fs::path follow_links(const fs::path& path, std::map<fs::path, fs::path>& links) {
  fs::path reached = "/";
  for (const fs::path& name : path.relative_path()) {
    if (name.empty() || name == ".") continue;
    reached = name == ".." ? reached.parent_path() : reached / name;
    if (!fs::is_symlink(reached)) continue;
    const fs::path target = links[reached] = fs::read_symlink(reached);
    reached = follow_links(reached.parent_path() / target, links);
  }
  return reached;
}

}  // namespace

PathPolicy::PathPolicy(const Confinement& confinement) {
  std::map<fs::path, Access> named;
  const auto name = [&](const std::vector<fs::path>& paths, Access access, bool overrides = true) {
    for (const fs::path& path : paths) {
      std::error_code unreachable;
      const fs::path real = fs::canonical(path, unreachable);
      if (unreachable) continue;
      if (access != Access::hidden) follow_links(fs::absolute(path), links);
      Access& entry = named.try_emplace(real, access).first->second;
      if (overrides) entry = std::max(entry, access);
    }
  };
  name(expand_patterns(system_patterns), Access::read);
  // These are often links into /run.
  if (confinement.has_network) name({"/etc/resolv.conf", "/etc/hosts"}, Access::read);
  name(expand_patterns(device_patterns), Access::device);
  name(confinement.readable, Access::read);
  name(confinement.writable, Access::write);
  name(confinement.hidden, Access::hidden);
  name(expand_patterns(secret_patterns), Access::hidden, false);
  name(private_entries_of_etc(), Access::hidden, false);
  name(own_home(), Access::hidden, false);

  for (const auto& [path, access] : named) {
    const Access above = access_to(path);
    // Landlock cannot take back a right that it gave to a directory above.
    if (access == above || (access == Access::read && above == Access::write)) continue;
    if (path == "/") throw InputError("a sandbox cannot be given the whole file system");
    rules.emplace(path, access);
  }
}

Access PathPolicy::access_to(const fs::path& path) const {
  for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
    if (const auto rule = rules.find(above); rule != rules.end()) return rule->second;
  }
  return Access::hidden;
}

}  // namespace kb
