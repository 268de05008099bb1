#include "cluster/ledger.hpp"

#include <algorithm>

namespace kb {
namespace {

bool stops_the_run(const CaseRecord& record, const Settings& settings) {
  return settings.stops_at_first_failure && record.failure &&
         record.failure->fault == Fault::candidate;
}

void lose_case(CaseRecord& record, const Failure& failure) {
  record.finished = std::chrono::system_clock::now();
  record.failure = failure;
  record.outputs.clear();
  record.timing.reset();
  record.timing_failure.reset();
}

std::vector<std::string> outline(const RunRecord& run) {
  std::vector<std::string> lines;
  for (const OperatorRecord& result : run.operators) {
    lines.push_back(result.target);
    for (const CaseRecord& record : result.cases) lines.push_back(record.id + record.inputs);
  }
  return lines;
}

}  // namespace

Ledger::Ledger(RunRecord plan, const std::vector<std::string>& longest_first,
               const Settings& settings, Journal& journal, Progress& progress)
    : run_(std::move(plan)), settings_(settings), journal_(journal), progress_(progress) {
  std::map<std::string, size_t> operator_numbers;
  size_t resumed = 0;
  for (size_t number = 0; number < run_.operators.size(); ++number) {
    for (CaseRecord& record : run_.operators[number].cases) {
      if (const CaseRecord* earlier = journal.find(record.id); earlier && is_final(*earlier)) {
        record = *earlier;
        is_stopped_ |= stops_the_run(record, settings);
        ++resumed;
      } else {
        open_[record.id] = &record;
        operator_numbers[record.id] = number;
      }
    }
  }
  std::vector<QueuedCase> queued;
  for (const std::string& id : longest_first) {
    if (open_.contains(id)) queued.push_back({id, operator_numbers[id], open_[id]->hidden});
  }
  queue_ = NodeQueue(queued);
  if (settings.resume) progress.note(fmt::format("Resuming: {} cases are done already", resumed));
  progress.planned(open_.size());
}

bool Ledger::has_plan(const RunRecord& plan) const { return outline(plan) == outline(run_); }

std::optional<std::string> Ledger::take(size_t node) {
  return is_stopped_ ? std::nullopt : queue_.take(node);
}

void Ledger::enter(size_t node, CaseRecord record) {
  const std::string id = record.id;
  if (is_stopped_ || !queue_.holds(node, id)) return;
  const bool stands = is_final(record);
  *open_.at(id) = std::move(record);
  if (!stands) return queue_.decline(id);
  queue_.finish(id);
  publish(id);
}

void Ledger::settle(const std::set<size_t>& nodes) {
  for (const std::string& id : queue_.drop_declined_by_all(nodes)) publish(id);
}

void Ledger::leave(size_t node, bool died) {
  for (const std::string& id : queue_.leave(node, died)) {
    lose_case(*open_.at(id),
              {Fault::harness, FailureType::subprocess_failure,
               fmt::format("{} judges died while they had this case", most_deaths_per_case)});
    publish(id);
  }
}

RunRecord Ledger::close(const Failure& failure) {
  while (!open_.empty()) {
    const auto [id, record] = *open_.begin();
    if (is_stopped_) {
      lose_case(*record, not_run_after_failure());
      progress_.finished(*record);
    } else if (is_final(*record)) {
      // It is blank, whereas a record that was held back says more than `failure` does.
      lose_case(*record, failure);
    }
    open_.erase(id);
  }
  return std::move(run_);
}

void Ledger::publish(const std::string& id) {
  const CaseRecord& record = *open_.extract(id).mapped();
  journal_.append(record);
  progress_.finished(record);
  is_stopped_ |= stops_the_run(record, settings_);
}

}  // namespace kb
