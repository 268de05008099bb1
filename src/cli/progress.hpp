#pragma once

#include "judge/evaluation.hpp"

namespace kb {

/// Writes to standard error: a bar on a terminal, with failures above it, and a line per case in
/// a pipe or when `verbose`.
class ConsoleProgress final : public Progress {
 public:
  explicit ConsoleProgress(bool verbose);
  ~ConsoleProgress() override;

  void note(std::string_view text) override;
  void planned(size_t cases) override;
  void finished(const CaseRecord& record) override;

 private:
  void show(std::string_view line) const;
  std::string bar() const;

  bool has_bar_;
  bool verbose_;
  size_t planned_ = 0;
  size_t finished_ = 0;
  size_t failed_ = 0;
  Stopwatch watch_;
};

bool is_terminal(int fd);

}  // namespace kb
