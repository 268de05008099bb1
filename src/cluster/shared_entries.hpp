#pragma once

// Builds, peaks and measured anchors: one node makes each, and all use that one. They stay in the
// driver's cache, so a case is scored against the same anchors whichever node judges it next time.

#include <map>
#include <set>

#include "cache/cache.hpp"
#include "cluster/link.hpp"

namespace kb {

/// A key is a digest in hexadecimal, and a node is known by number.
class SharedEntries {
 public:
  enum class State {
    ready,
    /// The node that asked must make it, and then put() it or release() it.
    yours,
    /// Ask again later.
    being_made,
    /// It cannot be made, as when the submission does not compile.
    hopeless,
  };

  struct Entry {
    Json facts;
    SharedBytes payload;
  };

  explicit SharedEntries(Cache& cache) : cache_(cache) {}

  State ask(size_t node, const std::string& key);
  /// One that is ready.
  const Entry& at(const std::string& key) const { return ready_.at(key); }

  void put(const std::string& key, CacheEntry entry, double seconds);

  /// Lets another node try.
  void release(const std::string& key) { makers_.erase(key); }

  /// Does so for all that the node was making, unless others would fare no better.
  void leave(size_t node, bool is_hopeless);

 private:
  void keep(const std::string& key, CacheEntry entry);

  Cache& cache_;
  std::map<std::string, Entry> ready_;
  std::map<std::string, size_t> makers_;
  std::set<std::string> hopeless_;
};

}  // namespace kb
