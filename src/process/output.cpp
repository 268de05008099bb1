#include "process/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <tuple>

#include "process/pipes.hpp"

namespace kb {
namespace {

constexpr size_t kept_at_each_end = size_t{512} << 10;

}  // namespace

OutputPipe::OutputPipe() {
  std::tie(reader_, writer_) = open_pipe();
  fcntl(reader(), F_SETFL, O_NONBLOCK);
}

size_t OutputPipe::drain() {
  const std::lock_guard lock(mutex_);
  // Only what is there now: an endless writer must not hold up the caller.
  int waiting = 0;
  if (ioctl(reader(), FIONREAD, &waiting) != 0 || waiting == 0) return total_;
  std::string block(static_cast<size_t>(waiting), '\0');
  block.resize(std::max<ssize_t>(read(reader(), block.data(), block.size()), 0));

  total_ += block.size();
  const size_t for_head = std::min(block.size(), kept_at_each_end - head_.size());
  head_.append(block, 0, for_head);
  tail_.append(block, for_head);
  if (tail_.size() > 2 * kept_at_each_end) tail_.erase(0, tail_.size() - kept_at_each_end);
  return total_;
}

std::string OutputPipe::text() {
  drain();
  const std::lock_guard lock(mutex_);
  if (total_ <= 2 * kept_at_each_end) return head_ + tail_;
  return fmt::format("{}\n[{} bytes left out]\n{}", head_, total_ - 2 * kept_at_each_end,
                     std::string_view(tail_).substr(tail_.size() - kept_at_each_end));
}

void OutputPipe::clear() {
  drain();
  const std::lock_guard lock(mutex_);
  head_.clear();
  tail_.clear();
  total_ = 0;
}

}  // namespace kb
