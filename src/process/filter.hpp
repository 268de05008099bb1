#pragma once

#include <linux/filter.h>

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
};

/// The seccomp filter, and with it the loss of all privileges.
class SyscallFilter {
 public:
  explicit SyscallFilter(const FilterOptions& options);

  /// Before exec. With `shares_host`, gives the descriptor that the Broker listens on.
  int install();

 private:
  bool brokered_;
  std::vector<sock_filter> program_;
};

}  // namespace kb
