#pragma once

#include <mutex>
#include <string>

#include "base/files.hpp"

namespace kb {

/// A pipe and the start and end of what came through it. Thread-safe.
class OutputPipe {
 public:
  OutputPipe();

  int reader() const { return reader_.get(); }
  /// Stays open here too, so that the reader never polls as hung up.
  int writer() const { return writer_.get(); }

  /// Takes in what the pipe holds, without waiting. Gives the bytes seen since clear().
  size_t drain();
  std::string text();
  void clear();

 private:
  Descriptor reader_;
  Descriptor writer_;
  std::mutex mutex_;
  std::string head_;
  std::string tail_;
  size_t total_ = 0;
};

}  // namespace kb
