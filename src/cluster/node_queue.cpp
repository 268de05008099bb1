#include "cluster/node_queue.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace kb {

NodeQueue::NodeQueue(const std::vector<QueuedCase>& longest_first) : left_(longest_first.size()) {
  for (const auto& [id, operator_number, hidden] : longest_first) {
    positions_[id] = items_.size();
    items_.push_back({id, {.hidden = hidden, .operator_number = operator_number}});
  }
  line_up();
}

void NodeQueue::line_up() {
  waiting_.clear();
  for (size_t position = 0; position < items_.size(); ++position) {
    const Item& item = items_[position];
    if (!item.is_over && !item.holder) waiting_[item.standing].insert(position);
  }
}

void NodeQueue::join(size_t node, const std::vector<std::string>& cached) {
  for (const std::string& id : cached) {
    if (positions_.contains(id)) items_[positions_[id]].standing.cached_on.insert(node);
  }
  line_up();
}

std::optional<std::string> NodeQueue::take(size_t node) {
  std::set<size_t>& held = held_by_[node];
  const auto has_seen_death = [&](size_t position) { return items_[position].standing.deaths > 0; };
  if (std::ranges::any_of(held, has_seen_death)) return std::nullopt;

  std::set<size_t> busy_operators;
  for (const auto& entry : operator_of_) busy_operators.insert(entry.second);
  const auto current = operator_of_.find(node);
  const auto cost = [&](const auto& line) {
    const auto& [standing, positions] = line;
    const size_t number = standing.operator_number;
    return std::tuple(standing.declined_by.contains(node), standing.deaths, standing.hidden,
                      !standing.cached_on.contains(node), !standing.cached_on.empty(),
                      current == operator_of_.end() || current->second != number,
                      busy_operators.contains(number), *positions.begin());
  };
  const auto best = std::ranges::min_element(waiting_, {}, cost);
  if (best == waiting_.end() || best->first.declined_by.contains(node) ||
      (best->first.deaths > 0 && !held.empty())) {
    return std::nullopt;
  }

  const size_t position = *best->second.begin();
  best->second.erase(position);
  if (best->second.empty()) waiting_.erase(best);
  held.insert(position);
  Item& item = items_[position];
  item.holder = node;
  operator_of_[node] = item.standing.operator_number;
  return item.id;
}

bool NodeQueue::holds(size_t node, const std::string& id) const {
  return positions_.contains(id) && items_[positions_.at(id)].holder == node;
}

void NodeQueue::finish(const std::string& id) {
  let_go(positions_.at(id));
  close(positions_.at(id));
}

void NodeQueue::decline(const std::string& id) {
  const size_t position = positions_.at(id);
  Item& item = items_[position];
  item.standing.declined_by.insert(item.holder.value());
  let_go(position);
  waiting_[item.standing].insert(position);
}

std::vector<std::string> NodeQueue::leave(size_t node, bool died) {
  operator_of_.erase(node);
  std::vector<std::string> given_up;
  for (const size_t position : std::set(held_by_[node])) {
    let_go(position);
    if (died && ++items_[position].standing.deaths == most_deaths_per_case) {
      given_up.push_back(close(position));
    }
  }
  for (Item& item : items_) item.standing.cached_on.erase(node);
  line_up();
  return given_up;
}

std::vector<std::string> NodeQueue::drop_declined_by_all(const std::set<size_t>& nodes) {
  std::vector<std::string> given_up;
  std::erase_if(waiting_, [&](const auto& line) {
    const std::set<size_t>& declined_by = line.first.declined_by;
    if (declined_by.empty() || !std::ranges::includes(declined_by, nodes)) return false;
    for (const size_t position : line.second) given_up.push_back(close(position));
    return true;
  });
  return given_up;
}

void NodeQueue::let_go(size_t position) {
  held_by_[std::exchange(items_[position].holder, std::nullopt).value()].erase(position);
}

const std::string& NodeQueue::close(size_t position) {
  items_[position].is_over = true;
  --left_;
  return items_[position].id;
}

}  // namespace kb
