#include "judge/full_disk.hpp"

#include <algorithm>

namespace kb {

bool names_full_disk(const Failure& failure) {
  // The second is from Python's tempfile, which tries a directory by writing to it.
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"No space left on device",
                                              "No usable temporary directory"},
      [&](std::string_view sign) { return failure.message.find(sign) != std::string::npos; });
}

void excuse_full_disk(Failure& failure, Candidate& candidate) {
  if (failure.fault != Fault::candidate || !names_full_disk(failure)) return;
  // This frees what the candidate wrote, so that filling the disk is no excuse.
  replace_worker(candidate);
  if (!scratch_disk_is_full()) return;
  failure = {Fault::harness, FailureType::skipped,
             fmt::format("the disk that holds {} is full: {}", fs::temp_directory_path().string(),
                         failure.message)};
}

void replace_worker(Candidate& candidate) {
  try {
    candidate.restart();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The next case tries again, and records the failure.
  }
}

}  // namespace kb
