#pragma once

// Decides which node judges which case. Nodes are known by number.
//
// A case is waiting, in the hands of one node, or over. It is over once only, so a node that dies
// can neither lose a case nor have it counted twice.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace kb {

/// A case that was in the hands of this many dying judges is given up.
inline constexpr int most_deaths_per_case = 3;

struct QueuedCase {
  std::string id;
  size_t operator_number = 0;
  bool hidden = false;
};

class NodeQueue {
 public:
  explicit NodeQueue(const std::vector<QueuedCase>& longest_first);

  /// `cached` are the cases that the node has judged in earlier runs.
  void join(size_t node, const std::vector<std::string>& cached);

  /// In order of preference: what the node has cached, then what no node has; the operator that it
  /// is on, then one that no node is on; the longest. It takes from others before it idles.
  /// Hidden cases follow the public ones, since going back costs a node its worker.
  ///
  /// A case that a judge died with comes last, and alone, so that it costs no other case a try.
  std::optional<std::string> take(size_t node);

  bool holds(size_t node, const std::string& id) const;
  void finish(const std::string& id);

  /// The node that holds it could not judge it, so the others get to try.
  void decline(const std::string& id);

  /// Takes back the node's cases. Gives those that are now given up.
  std::vector<std::string> leave(size_t node, bool died);

  /// Gives up, and gives, the waiting cases that each of `nodes` has declined.
  std::vector<std::string> drop_declined_by_all(const std::set<size_t>& nodes);

  bool is_done() const { return left_ == 0; }

 private:
  /// All that the choice of a case depends on, other than its length.
  struct Standing {
    int deaths = 0;
    bool hidden = false;
    size_t operator_number = 0;
    std::set<size_t> cached_on;
    std::set<size_t> declined_by;

    auto operator<=>(const Standing&) const = default;
  };

  struct Item {
    std::string id;
    Standing standing;
    std::optional<size_t> holder;
    bool is_over = false;
  };

  void line_up();
  void let_go(size_t position);
  const std::string& close(size_t position);

  /// Longest first. The others refer to them by position.
  std::vector<Item> items_;
  std::map<std::string, size_t> positions_;
  /// Cases of one standing wait in one line, so a choice need only look at the first of each.
  std::map<Standing, std::set<size_t>> waiting_;
  std::map<size_t, std::set<size_t>> held_by_;
  /// The operator of the case that each node took last.
  std::map<size_t, size_t> operator_of_;
  size_t left_;
};

}  // namespace kb
