#include "service/input_keys.hpp"

#include "judge/seed.hpp"

namespace kb {

InputKeys::InputKeys(const Settings& server, fs::path references, bool reuses)
    : server_(server), references_(std::move(references)), reuses_(reuses) {
  forget();
}

void InputKeys::choose(const StoredJob& job, bool has_followers, Settings& settings) {
  if (settings.seed == -1) return;
  // A larger number only adds cases, so asking for 1, 2, 3 and so on would single each one out.
  if (reuses_ && (settings.hidden == 0 || settings.hidden == server_.hidden)) return;
  if (job.batch != batch_ && has_followers) {
    forget();
    batch_ = job.batch;
    key_ = fresh_key();
  }
  const bool is_shared = job.batch == batch_;
  if (is_shared) settings.key = key_;
  if (is_shared && !references_.empty()) {
    settings.reference_cache_dir = references_;
  } else {
    // It also keeps the references out of the cache, where no job would find them again.
    settings.seed = -1;
  }
}

void InputKeys::forget() {
  batch_.clear();
  std::error_code found_by_next_batch;
  if (!references_.empty()) fs::remove_all(references_, found_by_next_batch);
}

}  // namespace kb
