#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace kb {

enum class Sandbox { off, namespaces, landlock };

std::string_view name_of(Sandbox sandbox);

/// The first mechanism that works here, namespaces before Landlock. The environment variable
/// KERNEL_BENCH_SANDBOX names one to insist on. Throws InputError, naming `--sandbox off` and the
/// reason for each mechanism, if none works.
Sandbox pick_sandbox();

class Peers;

/// What untrusted code may touch, besides the system's programs, libraries and device nodes. It
/// has no network, sees no secrets of the environment, and cannot signal or trace other processes.
struct Confinement {
  Sandbox mechanism = Sandbox::off;
  /// Paths that do not exist are passed over, here and below. Symbolic links are followed, so never
  /// name a path that untrusted code could have replaced with one.
  std::vector<fs::path> readable;
  /// The only places that can be written. The first also serves as HOME and TMPDIR.
  std::vector<fs::path> writable;
  /// Unreadable even where they lie inside a readable path. A readable or writable path that lies
  /// inside a hidden one stays open.
  std::vector<fs::path> hidden;
  /// Shares the host's network. Only for a coding agent, never for a submission.
  bool has_network = false;
  /// NVIDIA's driver gives up unless it can name its threads and listen on a Unix socket.
  bool drives_cuda = false;
  /// The children that it may reach over loopback, such as the other ranks of a case.
  std::shared_ptr<Peers> peers;
  /// Even without a mechanism, gets only the variables that a sandbox passes on.
  bool hides_secrets = false;
};

}  // namespace kb
