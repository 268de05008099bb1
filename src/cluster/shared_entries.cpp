#include "cluster/shared_entries.hpp"

namespace kb {

SharedEntries::State SharedEntries::ask(size_t node, const std::string& key) {
  if (ready_.contains(key)) return State::ready;
  if (hopeless_.contains(key)) return State::hopeless;
  if (makers_.contains(key)) return State::being_made;
  if (std::optional<CacheEntry> entry = cache_.load_entry(Digest::from_hex(key))) {
    keep(key, std::move(*entry));
    return State::ready;
  }
  makers_[key] = node;
  return State::yours;
}

void SharedEntries::put(const std::string& key, CacheEntry entry, double seconds) {
  release(key);
  cache_.store(Digest::from_hex(key), entry.facts, seconds,
               std::as_bytes(std::span(entry.payload)));
  keep(key, std::move(entry));
}

void SharedEntries::keep(const std::string& key, CacheEntry entry) {
  ready_[key] = {std::move(entry.facts),
                 std::make_shared<const std::string>(std::move(entry.payload))};
}

void SharedEntries::leave(size_t node, bool is_hopeless) {
  for (const auto& [key, maker] : makers_) {
    if (maker == node && is_hopeless) hopeless_.insert(key);
  }
  std::erase_if(makers_, [&](const auto& entry) { return entry.second == node; });
}

}  // namespace kb
