#pragma once

namespace kb {

/// While one exists, SIGINT and SIGTERM do not end this process. They end every Child instead, and
/// make interrupted() true, so that the run can still write its report. Scopes on several
/// threads may overlap in any way.
class InterruptScope {
 public:
  InterruptScope();
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;
  ~InterruptScope();
};

bool interrupted();

/// Has the effect of those signals, until the last scope ends. Any thread may call it.
void interrupt();

}  // namespace kb
