#pragma once

// Memory for tensors. Fresh pages cost more than the arithmetic done on them, so each kind is
// mapped once, sparsely and at its largest size, and then reused.

#include <cstddef>

#include "base/files.hpp"

namespace kb {

constexpr size_t round_up(size_t size, size_t multiple) {
  return (size + multiple - 1) / multiple * multiple;
}

class Mapping {
 public:
  /// Private memory, or the shared file `fd`.
  explicit Mapping(size_t size, int fd = -1);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  std::byte* data() const { return data_; }
  size_t size() const { return size_; }

  /// Makes the first `bytes` resident, on all cores. Throws a harness fault if there are fewer.
  void populate(size_t bytes);
  /// Gives the private memory after the first `bytes` back to the system.
  void trim(size_t bytes);

 private:
  size_t size_;
  std::byte* data_;
  bool shared_;
  size_t populated_ = 0;
};

/// A file in memory whose size the other process cannot change under our mapping.
Descriptor make_shared_file(size_t size);

/// The judge's private memory, handed out like a stack.
class TensorStack {
 public:
  /// Gives back all that was allocated during its lifetime.
  class Frame {
   public:
    explicit Frame(TensorStack& stack) : stack_(stack), top_(stack.top_) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() { stack_.top_ = top_; }

    /// Leaves what has been allocated so far to the frame around this one.
    void keep() { top_ = stack_.top_; }

   private:
    TensorStack& stack_;
    size_t top_;
  };

  static constexpr size_t alignment = 64;

  explicit TensorStack(size_t capacity) : mapping_(capacity) {}

  std::byte* allocate(size_t bytes);
  /// Gives what is not in use back to the system.
  void trim() { mapping_.trim(top_); }

 private:
  Mapping mapping_;
  size_t top_ = 0;
};

}  // namespace kb
