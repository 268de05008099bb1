#include "cluster/node_pool.hpp"

#include <sys/socket.h>

#include <algorithm>
#include <array>

#include "base/phases.hpp"
#include "cluster/unavailable.hpp"
#include "process/deadline.hpp"
#include "process/interrupt.hpp"
#include "process/pipes.hpp"
#include "submission/build.hpp"

namespace kb {
namespace {

constexpr double most_connecting_seconds = 120;
constexpr double most_leaving_seconds = 5;
/// How late an interrupt can be noticed.
constexpr int pool_tick_ms = 100;
/// The client's exit status when its last line is a message for the user.
constexpr int client_refusal = 2;

}  // namespace

NodePool::NodePool(const std::string& address, const Settings& settings)
    : settings_(settings), address_(address) {
  {
    Descriptor theirs;
    std::tie(control_, theirs) = open_socket_pair();
    // Ray has its workers import from the client's directory.
    client_.emplace(
        Launch{.arguments = {settings.installation.python, "-m", "kernel_eval.ray_client", address},
               .environment = python_environment(settings.installation),
               .directory = "/",
               .descriptors = {theirs.get()}});
  }
  for (const Stopwatch watch; device_.empty() && !interrupted(); exchange()) {
    if (watch.seconds() > most_connecting_seconds) {
      throw ClusterUnavailable("no Ray cluster answered at {} within {} s", address,
                               most_connecting_seconds);
    }
  }
}

NodePool::~NodePool() {
  // Ray's proxy would keep the nodes for half a minute, in case a client that was killed came back.
  if (!client_ || !address_.starts_with("ray://")) return;
  nodes_.clear();
  shutdown(control_.get(), SHUT_WR);
  try {
    client_->wait_for_end(after_seconds(most_leaving_seconds));
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): it is killed in any case.
  }
}

void NodePool::exchange() {
  std::vector<pollfd> watched{{client_ ? control_.get() : -1, POLLIN}};
  for (const PoolNode& node : nodes_) {
    if (node.link) watched.push_back(node.link->interest());
  }
  poll(watched.data(), watched.size(), pool_tick_ms);
  auto polled = watched.begin();
  for (PoolNode& node : nodes_) {
    if (!node.link || (++polled)->revents == 0) continue;
    node.link->write_some();
    node.link->read_some();
  }
  if (watched.front().revents != 0 && !interrupted()) read_events();
}

bool NodePool::start(PoolNode& node) {
  if (!client_) return false;
  auto [ours, theirs] = open_socket_pair();
  const std::string line =
      to_text({{"node", node.id}, {"options", node.reservation.options}}) + "\n";
  // If the client has just gone, the next exchange finds out.
  send_descriptor(control_.get(), theirs.get());
  send(control_.get(), line.data(), line.size(), MSG_NOSIGNAL);
  node.link.emplace(std::move(ours));
  node.loss.reset();
  return true;
}

void NodePool::read_events() {
  std::array<char, 16 << 10> block;
  const ssize_t count = recv(control_.get(), block.data(), block.size(), MSG_DONTWAIT);
  if (count <= 0) return lose_client();
  unread_.append(block.data(), static_cast<size_t>(count));
  for (size_t end = 0; (end = unread_.find('\n')) != std::string::npos; unread_.erase(0, end + 1)) {
    const Json event = Json::parse(unread_.substr(0, end));
    if (event.contains("nodes")) {
      add_nodes(event.at("nodes"));
    } else {
      lose(*std::ranges::find(nodes_, event.at("lost").get<std::string>(), &PoolNode::id),
           event.at("cause"));
    }
  }
}

void NodePool::add_nodes(const Json& listed) {
  if (device_.empty()) device_ = device_on(listed, settings_.device);
  for (const Json& node : listed) {
    const std::string id = node.at("id");
    // With all of its cards, --device-id means what it would on the node itself.
    const auto reservation = reserve_on(node, device_, !settings_.device_ids.empty());
    if (!reservation || std::ranges::count(nodes_, id, &PoolNode::id) > 0) continue;
    const std::string name = fmt::format("{} ({:.6})", node.at("host").get<std::string>(), id);
    nodes_.push_back({nodes_.size(), id, name, *reservation});
    start(nodes_.back());
  }
}

void NodePool::lose(PoolNode& node, const std::string& cause) {
  if (!node.link) return;
  while (node.link->read_some()) continue;
  node.loss = cause;
}

void NodePool::lose_client() {
  const Ending ending = client_->wait_for_end(after_seconds(most_leaving_seconds));
  const std::string output = client_->output();
  client_.reset();
  if (interrupted()) return;
  const bool has_refused = ending.cause == Ending::Cause::exited && ending.code == client_refusal;
  const std::string cause =
      has_refused ? last_lines(output, 1) : "Ray's client " + describe(ending);
  if (!device_.empty()) {
    for (PoolNode& node : nodes_) lose(node, "the cluster cannot be reached any more; " + cause);
  } else if (has_refused) {
    throw ClusterUnavailable("{}", cause);
  } else {
    throw ClusterUnavailable("cannot connect to {}: {}\n{}", address_, cause,
                             last_lines(output, 5));
  }
}

}  // namespace kb
