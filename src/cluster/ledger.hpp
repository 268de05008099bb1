#pragma once

#include <map>

#include "cluster/node_queue.hpp"
#include "judge/evaluation.hpp"
#include "judge/journal.hpp"

namespace kb {

/// Gathers the nodes' records into one run, with exactly one for each case, and journals them.
class Ledger {
 public:
  /// `plan` is from the first node that has one. Cases that the journal has are not queued.
  Ledger(RunRecord plan, const std::vector<std::string>& longest_first, const Settings& settings,
         Journal& journal, Progress& progress);

  /// Whether another node has come to the same cases.
  bool has_plan(const RunRecord& plan) const;

  void join(size_t node, const std::vector<std::string>& cached) { queue_.join(node, cached); }
  std::optional<std::string> take(size_t node);

  /// A case that the harness lost may fare better on another node, so its record is held back
  /// until settle() finds none that has yet to try.
  void enter(size_t node, CaseRecord record);
  void settle(const std::set<size_t>& nodes);

  void leave(size_t node, bool died);

  bool is_done() const { return queue_.is_done() || is_stopped_; }
  /// By --stop-at-first-failure, so what the nodes still work on does not count.
  bool is_stopped() const { return is_stopped_; }

  /// The cases that have no record yet get `failure`, unless the run is stopped.
  RunRecord close(const Failure& failure);

 private:
  void publish(const std::string& id);

  RunRecord run_;
  const Settings& settings_;
  Journal& journal_;
  Progress& progress_;
  /// The cases of `run_` whose record is not final.
  std::map<std::string, CaseRecord*> open_;
  bool is_stopped_ = false;
  NodeQueue queue_{{}};
};

}  // namespace kb
