#include "board/board.hpp"

#include <algorithm>
#include <cmath>

#include "board/conditions.hpp"
#include "report/findings.hpp"

namespace kb {
namespace {

/// Anchors that one machine measures twice differ by less than this, on average over operators.
constexpr double measured_anchor_tolerance = 0.2;
/// Summaries are rounded.
constexpr double published_anchor_tolerance = 1e-5;

void insert_by_time(std::vector<const BoardRun*>& runs, const BoardRun& run) {
  runs.insert(std::ranges::upper_bound(runs, run.time, {}, &BoardRun::time), &run);
}

std::vector<Scope> scopes_of(const OperatorSummary& record) {
  std::vector<Scope> scopes(1);
  if (record.level > 0) scopes.push_back({.kind = Scope::Kind::level, .level = record.level});
  if (!record.category.empty()) {
    scopes.push_back({.kind = Scope::Kind::category, .category = record.category});
  }
  return scopes;
}

}  // namespace

std::string Scope::title() const {
  return kind == Kind::total ? "Total" : kind == Kind::level ? level_text(level) : category;
}

bool Scope::contains(const OperatorSummary& record) const {
  return std::ranges::count(scopes_of(record), *this) > 0;
}

void ScopeResult::add(const OperatorSummary& record) {
  open.add(record.open);
  if (!record.hidden) return;
  hidden.add(*record.hidden);
  open_beside_hidden.add(record.open);
}

Rank rank_of(const Standing& standing, const std::vector<Standing>& standings) {
  const double error = standing.error();
  Rank rank;
  for (const Standing& other : standings) {
    if (other.run->entrant == standing.run->entrant) continue;
    const double lead = other.points() - standing.points();
    const double noise = std::hypot(error, other.error());
    rank.place += lead > 0;
    rank.best += lead > noise;
    rank.worst += lead >= -noise;
  }
  return rank;
}

std::vector<Standing> standings_in(const Scope& scope, const std::vector<const BoardRun*>& runs) {
  std::vector<Standing> standings;
  for (const BoardRun* run : runs) {
    const auto found = run->results.find(scope);
    if (found != run->results.end()) standings.push_back({run, &found->second});
  }
  return standings;
}

bool Board::has_anchors_of(const RunSummary& run) const {
  double difference = 0;
  double shared = 0;
  for (const OperatorSummary& record : run.operators) {
    const auto known = operators_.find(record.id);
    if (!record.anchor_level || known == operators_.end()) continue;
    if (const std::optional<double>& level = known->second.anchor_level) {
      difference += std::abs(*record.anchor_level - *level);
      ++shared;
    }
  }
  return run.measured_anchors && measured_anchors_
             ? difference <= measured_anchor_tolerance * shared
             : difference <= published_anchor_tolerance;
}

const BoardRun& Board::add(std::string id, RunSummary run) {
  BoardRun& added = stored_.emplace_back(BoardRun{.id = std::move(id), .summary = std::move(run)});
  RunSummary& summary = added.summary;
  added.time = seconds_of(summary.timestamp);
  added.results[Scope()] = {};
  measured_anchors_ = measured_anchors_ || summary.measured_anchors;
  for (OperatorSummary& record : summary.operators) {
    std::optional<double>& level =
        operators_.try_emplace(record.id, record).first->second.anchor_level;
    if (!level) level = record.anchor_level;
    // Slower anchors are worth as much as a kernel that is quicker in the same proportion.
    if (level && record.anchor_level) {
      record.open.anchor_gain = record.open.slope * (*record.anchor_level - *level);
    }
    for (const Scope& scope : scopes_of(record)) {
      added.results[scope].add(record);
      scopes_.insert(scope);
    }
  }
  added.entrant =
      entrant_numbers_
          .try_emplace({summary.model, summary.agent, summary.harness}, entrants_.size())
          .first->second;
  entrants_.resize(entrant_numbers_.size());
  insert_by_time(entrants_[added.entrant], added);
  insert_by_time(models_[summary.model], added);
  insert_by_time(runs_, added);
  return added;
}

std::string Board::condition(std::string_view name) const {
  const auto found = std::ranges::find(conditions_, name, &NamedTexts::value_type::first);
  return found == conditions_.end() ? "" : found->second;
}

bool Board::has_all_cases() const { return condition(cases_condition) == all_cases; }

std::vector<Standing> Board::standings(const Scope& scope) const {
  std::vector<Standing> best;
  for (const std::vector<const BoardRun*>& runs : entrants_) {
    const std::vector<Standing> all = standings_in(scope, runs);
    if (!all.empty()) best.push_back(*std::ranges::max_element(all, {}, &Standing::points));
  }
  std::ranges::stable_sort(best, std::greater(), &Standing::points);
  return best;
}

size_t Board::operator_count(const Scope& scope) const {
  const RunSummary& first = stored_.front().summary;
  size_t in_suite = first.suite_operators;
  if (scope.kind != Scope::Kind::total) {
    const bool by_level = scope.kind == Scope::Kind::level;
    const auto& counts = by_level ? first.suite_levels : first.suite_categories;
    const auto found = counts.find(by_level ? std::to_string(scope.level) : scope.category);
    in_suite = found == counts.end() ? 0 : found->second;
  }
  const auto seen = std::ranges::count_if(
      operators_, [&](const auto& entry) { return scope.contains(entry.second); });
  return std::max(in_suite, static_cast<size_t>(seen));
}

}  // namespace kb
