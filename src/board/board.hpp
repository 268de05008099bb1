#pragma once

// The runs whose scores can be set against each other, and their order.

#include <deque>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "board/run_summary.hpp"

namespace kb {

/// The operators that a ranking counts: all, those of a level, or those of a category.
struct Scope {
  enum class Kind { total, level, category };

  Kind kind = Kind::total;
  int64_t level = 0;
  std::string category;

  auto operator<=>(const Scope&) const = default;
  std::string title() const;
  bool contains(const OperatorSummary& record) const;
};

struct ScopeResult {
  Tally open;
  Tally hidden;
  /// The public cases of just those operators that have hidden ones.
  Tally open_beside_hidden;

  void add(const OperatorSummary& record);
  bool has_hidden() const { return hidden.totals.operators > 0; }
};

struct BoardRun {
  std::string id;
  RunSummary summary;
  /// As seconds_of() gives it.
  std::optional<int64_t> time;
  /// The same for all runs of a board that have the same three labels.
  size_t entrant = 0;
  /// The total, and the scopes in which it has an operator.
  std::map<Scope, ScopeResult> results;
};

/// A run within a scope.
struct Standing {
  const BoardRun* run = nullptr;
  const ScopeResult* result = nullptr;

  double points() const { return result->open.points(); }
  double error() const { return result->open.error(run->summary.drift); }
};

struct Rank {
  /// Equal scores share it.
  size_t place = 1;
  /// The places that the uncertainty leaves open.
  size_t best = 1;
  size_t worst = 1;
};

/// Among the other entrants of `standings`.
Rank rank_of(const Standing& standing, const std::vector<Standing>& standings);

/// Those of `runs` that have an operator in the scope, in their order.
std::vector<Standing> standings_in(const Scope& scope, const std::vector<const BoardRun*>& runs);

class Board {
 public:
  /// `name` is the stem of its pages' names.
  Board(std::string name, NamedTexts conditions)
      : name_(std::move(name)), conditions_(std::move(conditions)) {}
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  /// Whether the run's anchors are the board's: the same values if they are published, and the
  /// same within their noise if they were measured.
  bool has_anchors_of(const RunSummary& run) const;
  const BoardRun& add(std::string id, RunSummary run);

  const std::string& name() const { return name_; }
  const NamedTexts& conditions() const { return conditions_; }
  std::string condition(std::string_view name) const;
  bool is_timed() const { return stored_.front().summary.timed; }
  bool has_all_cases() const;
  const std::set<Scope>& scopes() const { return scopes_; }
  /// By id, as first seen, with the board's anchor level.
  const std::map<std::string, OperatorSummary>& operators() const { return operators_; }

  /// These are oldest first.
  const std::vector<const BoardRun*>& runs() const { return runs_; }
  const std::map<std::string, std::vector<const BoardRun*>>& models() const { return models_; }
  const std::vector<const BoardRun*>& runs_of(size_t entrant) const { return entrants_[entrant]; }
  size_t entrant_count() const { return entrants_.size(); }

  /// The best run of each entrant, best first.
  std::vector<Standing> standings(const Scope& scope) const;
  /// In the whole suite, or on this board if the reports do not tell.
  size_t operator_count(const Scope& scope) const;
  /// The points of one operator, or 0 where a score has no full marks.
  double full_marks() const { return is_timed() ? stored_.front().summary.full_marks : 0; }

 private:
  std::string name_;
  NamedTexts conditions_;
  std::deque<BoardRun> stored_;
  std::vector<const BoardRun*> runs_;
  std::map<std::string, std::vector<const BoardRun*>> models_;
  std::map<std::tuple<std::string, std::string, std::string>, size_t> entrant_numbers_;
  std::vector<std::vector<const BoardRun*>> entrants_;
  std::set<Scope> scopes_{Scope()};
  std::map<std::string, OperatorSummary> operators_;
  bool measured_anchors_ = false;
};

}  // namespace kb
