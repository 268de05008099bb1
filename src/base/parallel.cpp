#include "base/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

namespace kb {
namespace {

class Pool {
 public:
  explicit Pool(size_t helpers) {
    for (size_t i = 0; i < helpers; ++i) std::thread([this] { serve(); }).detach();
  }

  /// Runs `work` here and on up to `helpers` threads. A nested or concurrent loop gets no help.
  void run(size_t helpers, const std::function<void()>& work) {
    std::unique_lock lock(mutex_);
    if (work_ != nullptr) {
      lock.unlock();
      return work();
    }
    work_ = &work;
    wanted_ = helpers;
    lock.unlock();
    wake_.notify_all();
    work();
    lock.lock();
    wanted_ = 0;
    idle_.wait(lock, [&] { return busy_ == 0; });
    work_ = nullptr;
  }

 private:
  [[noreturn]] void serve() {
    std::unique_lock lock(mutex_);
    for (;;) {
      wake_.wait(lock, [&] { return wanted_ > 0; });
      --wanted_;
      ++busy_;
      const auto* work = work_;
      lock.unlock();
      (*work)();
      lock.lock();
      wanted_ = 0;
      if (--busy_ == 0) idle_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable idle_;
  const std::function<void()>* work_ = nullptr;
  size_t wanted_ = 0;
  size_t busy_ = 0;
};

}  // namespace

size_t core_count() {
  static const size_t count = [] {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
      return size_t{std::thread::hardware_concurrency()};
    }
    return static_cast<size_t>(CPU_COUNT(&allowed));
  }();
  return count;
}

void parallel_for(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body) {
  if (count <= grain) {
    if (count > 0) body(0, count);
    return;
  }
  std::atomic<size_t> next = 0;
  std::atomic_flag failed;
  std::exception_ptr failure;
  // Never destroyed: its threads outlive main(), and a forked child has none to join.
  static Pool& pool = *new Pool(core_count() - 1);
  pool.run((count - 1) / grain, [&] {
    try {
      for (size_t begin = 0; (begin = next.fetch_add(grain)) < count;) {
        body(begin, std::min(begin + grain, count));
      }
    } catch (...) {
      next = count;
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace kb
