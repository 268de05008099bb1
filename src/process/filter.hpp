#pragma once

#include <linux/filter.h>

#include <span>
#include <vector>

namespace kb {

/// What the mechanism leaves for the filter to do.
struct FilterOptions {
  /// Without namespaces, the filter has to guard sockets, other processes and files' metadata. It
  /// hands the calls that it cannot judge by their numbers to a Broker.
  bool shares_host = false;
  /// Whether Unix sockets can reach only those of the sandbox.
  bool private_sockets = true;
  bool guards_truncation = true;
  /// The first Landlock refuses every rename into another directory, and setuptools needs one.
  bool allows_moves = true;
  bool has_network = false;
  bool has_peers = false;
  bool drives_cuda = false;

  auto operator<=>(const FilterOptions&) const = default;
};

/// The seccomp filter. Thread-safe.
std::vector<sock_filter> syscall_filter(const FilterOptions& options);

/// For a new process, which also loses all privileges. If `brokered`, gives the descriptor that
/// the Broker listens on.
int install_filter(std::span<sock_filter> filter, bool brokered);

}  // namespace kb
