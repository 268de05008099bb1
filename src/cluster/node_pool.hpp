#pragma once

// The driver's hold on a cluster: a judge on each node, and a link to it.
//
// Ray's client, python/kernel_eval/ray_client.py, runs as a child process. It takes over signals
// and exits when its cluster does, which a service could not have, and Ray ends a job's actors with
// its client, however that goes.

#include <deque>

#include "cluster/link.hpp"
#include "cluster/reservation.hpp"
#include "judge/settings.hpp"
#include "process/child.hpp"

namespace kb {

struct PoolNode {
  /// Its position in the pool.
  size_t number = 0;
  std::string id;
  /// As in "host7 (38cb86)".
  std::string name;
  Reservation reservation;
  /// Absent while it has no judge.
  std::optional<NodeLink> link;
  /// Why the judge has gone. Its last messages may still be in the link.
  std::optional<std::string> loss;
};

class NodePool {
 public:
  /// Asks for a judge on each node that has the device. Throws ClusterUnavailable if Ray is not
  /// installed, the cluster cannot be reached or no node has the device. Has no node if
  /// interrupted.
  NodePool(const std::string& address, const Settings& settings);
  NodePool(const NodePool&) = delete;
  NodePool& operator=(const NodePool&) = delete;
  ~NodePool();

  /// Never empty, unless interrupted.
  const std::string& device() const { return device_; }
  std::deque<PoolNode>& nodes() { return nodes_; }

  /// Waits a moment for news, and moves bytes both ways. Nodes that have joined the cluster are
  /// added.
  void exchange();

  /// Asks for a new judge. False if the cluster has been lost.
  bool start(PoolNode& node);

 private:
  void read_events();
  void add_nodes(const Json& listed);
  void lose(PoolNode& node, const std::string& cause);
  void lose_client();

  const Settings& settings_;
  std::string address_;
  std::string device_;
  /// Lines of JSON.
  Descriptor control_;
  std::string unread_;
  std::optional<Child> client_;
  std::deque<PoolNode> nodes_;
};

}  // namespace kb
