#pragma once

namespace kb {

/// While any exists, this process adopts orphans and does not ignore SIGCHLD, so that it can wait
/// for the end of a whole tree. The last puts both back, since the process may be a user's program
/// with children of its own. Thread-safe.
class Parenthood {
 public:
  Parenthood();
  Parenthood(const Parenthood&) = delete;
  Parenthood& operator=(const Parenthood&) = delete;
  ~Parenthood();
};

}  // namespace kb
