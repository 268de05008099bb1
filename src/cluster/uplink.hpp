#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "cache/cache.hpp"
#include "cluster/link.hpp"

namespace kb {

/// A judge's link to the driver, for any of its threads. Interrupts the run if the driver goes.
class Uplink {
 public:
  explicit Uplink(NodeLink& link) : link_(link), listener_([this] { listen(); }) {}
  ~Uplink();

  void tell(const Json& head, std::string payload = {});
  /// Leaves it to go with the next message.
  void enclose(const Json& head, std::string payload);

  /// Waits for the answer. Nothing if the run is interrupted.
  std::optional<LinkMessage> ask(Json head);

  /// A ShareEntry.
  CacheEntry share(const Digest& key, const MakeEntry& make);

 private:
  void listen();

  NodeLink& link_;
  std::mutex sending_;
  std::mutex answering_;
  std::condition_variable answered_;
  int tickets_ = 0;
  std::map<int, LinkMessage> answers_;
  std::thread listener_;
};

}  // namespace kb
