#include "cluster/node_queue.hpp"

#include <algorithm>
#include <tuple>

namespace kb {

NodeQueue::NodeQueue(const std::vector<QueuedCase>& longest_first) : left_(longest_first.size()) {
  for (const QueuedCase& queued : longest_first) {
    positions_[queued.id] = items_.size();
    items_.push_back({queued});
  }
}

void NodeQueue::join(size_t node, const std::vector<std::string>& cached) {
  for (const std::string& id : cached) {
    if (positions_.contains(id)) items_[positions_[id]].cached_on.insert(node);
  }
}

std::optional<std::string> NodeQueue::take(size_t node) {
  std::set<size_t> busy_operators;
  for (const auto& entry : operator_of_) busy_operators.insert(entry.second);
  const auto current = operator_of_.find(node);
  const auto cost = [&](const Item& item) {
    const size_t number = item.queued.operator_number;
    return std::tuple(item.deaths, item.queued.hidden, !item.cached_on.contains(node),
                      !item.cached_on.empty(),
                      current == operator_of_.end() || current->second != number,
                      busy_operators.contains(number));
  };

  Item* best = nullptr;
  bool is_busy = false;
  for (Item& item : items_) {
    if (item.holder == node) {
      if (item.deaths > 0) return std::nullopt;
      is_busy = true;
    } else if (!item.is_over && !item.holder && !item.declined_by.contains(node) &&
               (best == nullptr || cost(item) < cost(*best))) {
      best = &item;
    }
  }
  if (best == nullptr || (best->deaths > 0 && is_busy)) return std::nullopt;
  best->holder = node;
  operator_of_[node] = best->queued.operator_number;
  return best->queued.id;
}

bool NodeQueue::holds(size_t node, const std::string& id) const {
  return positions_.contains(id) && items_[positions_.at(id)].holder == node;
}

void NodeQueue::finish(const std::string& id) { close(items_[positions_.at(id)]); }

void NodeQueue::decline(const std::string& id) {
  Item& item = items_[positions_.at(id)];
  item.declined_by.insert(item.holder.value());
  item.holder.reset();
}

std::vector<std::string> NodeQueue::leave(size_t node, bool died) {
  operator_of_.erase(node);
  std::vector<std::string> given_up;
  for (Item& item : items_) {
    item.cached_on.erase(node);
    if (item.holder != node) continue;
    item.holder.reset();
    if (died && ++item.deaths == most_deaths_per_case) given_up.push_back(close(item));
  }
  return given_up;
}

std::vector<std::string> NodeQueue::drop_declined_by_all(const std::set<size_t>& nodes) {
  std::vector<std::string> given_up;
  for (Item& item : items_) {
    if (!item.declined_by.empty() && !item.is_over && !item.holder &&
        std::ranges::includes(item.declined_by, nodes)) {
      given_up.push_back(close(item));
    }
  }
  return given_up;
}

const std::string& NodeQueue::close(Item& item) {
  item.holder.reset();
  item.is_over = true;
  --left_;
  return item.queued.id;
}

}  // namespace kb
