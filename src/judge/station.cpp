#include "judge/station.hpp"

#include <algorithm>

#include "device/cpu.hpp"
#include "judge/footprint.hpp"
#include "judge/full_disk.hpp"
#include "process/interrupt.hpp"

namespace kb {
namespace {

constexpr double probe_seconds = 120;

// Asking how much memory is free takes as long as such a case.
constexpr double negligible_bytes = 1 << 20;

// A kernel that hangs every card that it meets must not be taken round to all of them.
constexpr int most_cards_lost_to_a_case = 2;

}  // namespace

Station::Station(std::unique_ptr<Workbench> workbench, fs::path site)
    : site_(std::move(site)),
      desks_{std::make_unique<Desk>(std::move(workbench))},
      candidate_(*desk().workbench, site_) {}

Station::~Station() {
  for (size_t i = 0; i < desks_.size() && desks_[i]; ++i) {
    dismissals_[i] = std::async(&Reference::dismiss, &desks_[i]->reference);
  }
}

void Station::work(const Shift& shift) {
  shift_ = &shift;
  JobQueue& queue = shift.queue;
  desk().loaded = nullptr;
  if (card() != nullptr) {
    queue.try_card(card(), [&] {
      if (probe_card().empty()) return std::string();
      // The first worker has imported the submission, which may be what broke it.
      replace_worker(candidate_);
      return probe_card();
    });
  }
  do {
    drain();
    if (queue.is_retired(card())) {
      for (Job* job : std::exchange(held_, {})) queue.give_back(*job);
      for (Job* job : std::exchange(again_, {})) queue.give_back(*job);
    } else if (!again_.empty()) {
      queue.note(fmt::format("Timing {} of the cases again in a fresh worker", again_.size()));
      replace_worker(candidate_);
      last_was_hidden_ = false;
      held_.swap(again_);
      std::ranges::stable_partition(held_, [](const Job* job) { return !job->spec->hidden; });
    } else if (Job* job = queue.await(card())) {
      held_.push_back(job);
    }
  } while (!held_.empty());
}

void Station::drain() {
  for (std::unique_ptr<Sitting> current = prepare_now(); current;) {
    if (profiled_ && profiled_->is_due_before(current->job)) end_profile(current->desk);

    std::future<std::unique_ptr<Sitting>> ahead;
    // Nothing may run beside a timing on the CPU.
    if (Job* job = card() != nullptr ? next_job(true) : nullptr) {
      if (auto memory = shift_->memory.try_take(Footprint(*job->spec).bytes())) {
        const size_t other_desk = &current->desk == &desk() ? 1 : 0;
        ahead = std::async(std::launch::async, &Station::prepare, this, std::ref(*job), other_desk,
                           std::move(memory));
      } else {
        held_.push_front(job);
      }
    }
    judge(*current);
    // Other desks and stations cannot ask for it when they need it.
    if (card() != nullptr && !shift_->memory.may_keep(current->bytes, available_memory())) {
      give_back_memory(*current);
    }
    current.reset();
    if (ahead.valid()) {
      const PhaseClock::Scope phase(desk().workbench->clock, "references");
      current = ahead.get();
    } else {
      current = prepare_now();
    }
  }
  end_profile(desk());
}

Job* Station::next_job(bool ahead) {
  JobQueue& queue = shift_->queue;
  if (queue.is_retired(card())) return nullptr;
  if (held_.empty()) return ahead ? queue.take_ahead(card()) : queue.take(card());
  Job* job = held_.front();
  held_.pop_front();
  return job;
}

std::unique_ptr<Station::Sitting> Station::prepare_now() {
  Job* job = next_job(false);
  if (job == nullptr) return nullptr;
  const double bytes = Footprint(*job->spec).bytes();
  MemoryBudget::Share memory = shift_->memory.try_take(bytes);
  if (!memory) {
    // Whoever has the memory may be waiting for this card.
    end_profile(desk());
    memory = shift_->memory.take(bytes);
  }
  return prepare(*job, 0, std::move(memory));
}

std::unique_ptr<Station::Sitting> Station::prepare(Job& job, size_t desk_number,
                                                   MemoryBudget::Share memory) {
  std::unique_ptr<Desk>& place = desks_.at(desk_number);
  if (!place) place = std::make_unique<Desk>(desk().workbench->another(card()));
  Desk& at = *place;
  const Court court{*at.workbench, at.reference, candidate_, at.anchors, shift_->checker};
  auto trial = std::make_unique<Trial>(
      court, job.planned->task->spec, *job.spec, job.planned->target, job.attempt, *job.record,
      [this, &at, &job] { at.turn_to(*job.planned, shift_->goldens); });
  auto sitting = std::make_unique<Sitting>(Sitting{job, at, std::move(memory), std::move(trial)});
  at.workbench->make_room = [&](const Footprint& footprint) { make_room(*sitting, footprint); };
  sitting->trial->prepare();
  at.workbench->make_room = nullptr;
  return sitting;
}

void Station::make_room(Sitting& sitting, const Footprint& footprint) {
  sitting.bytes = footprint.bytes();
  sitting.memory = shift_->memory.take_anyway(sitting.bytes);
  if (sitting.bytes < negligible_bytes || sitting.was_short_of_memory ||
      footprint.fits(available_memory())) {
    return;
  }
  // What has been kept from earlier cases may be of no use to this one.
  sitting.was_short_of_memory = true;
  sitting.desk.give_back_memory();
  // On a card the candidate may be at work on another case; see judge().
  if (card() == nullptr) replace_worker(candidate_);
}

void Station::give_back_memory(Sitting& sitting) {
  sitting.trial.reset();
  end_profile(sitting.desk);
  replace_worker(candidate_);
  sitting.desk.give_back_memory();
}

void Station::judge(Sitting& sitting) {
  Job& job = sitting.job;
  Trial& trial = *sitting.trial;
  JobQueue& queue = shift_->queue;
  if (queue.is_retired(card())) return queue.give_back(job);
  if (queue.skip_after_failure(job)) return;
  // What a public case raises is shown to the submitter, so its worker must know no hidden one.
  const bool knows_secrets = std::exchange(last_was_hidden_, job.spec->hidden) && !job.spec->hidden;
  const bool owes_memory = sitting.was_short_of_memory && card() != nullptr;
  if (knows_secrets || owes_memory || candidate_.needs_replacing()) {
    end_profile(sitting.desk);
    replace_worker(candidate_);
  }
  CaseRecord& record = *job.record;
  if (card() != nullptr && !record.failure && !record.timing_failure) begin_profile(trial);

  const std::optional<Attempt> next = trial.run();
  record.finished = std::chrono::system_clock::now();
  record.device = card() != nullptr ? card()->device : "cpu";
  if (interrupted()) return queue.give_back(job);

  if (record.failure || (record.timing_failure && !trial.pending()))
    return recover(job, sitting.desk);
  if (card() != nullptr) queue.note_pass(job, card());
  if (!trial.pending()) return decide(job, next);
  queue.note_verdict(job);
  profiled_.value().add(job, *trial.pending());
}

void Station::begin_profile(Trial& trial) {
  if (profiled_ || !desk().workbench->settings.timed) return;
  try {
    candidate_.begin_case();
    candidate_.exports();
  } catch (const std::exception&) {
    // If the trial imported it again, it could pass with no profile to hold it to the rules.
    return trial.record_failure(current_failure());
  }
  profiled_.emplace(*desk().workbench, candidate_, site_);
  // A profiler that fails may take the worker with it.
  if (candidate_.needs_replacing()) replace_worker(candidate_);
}

void Station::end_profile(Desk& at, bool follows_failure) {
  if (!profiled_) return;
  profiled_->end(at, shift_->goldens, follows_failure,
                 [&](Job& job, std::optional<Attempt> next) { decide(job, next); });
  profiled_.reset();
}

void Station::decide(Job& job, std::optional<Attempt> next) {
  if (!next) return shift_->queue.finish(job);
  job.attempt = *next;
  again_.push_back(&job);
}

void Station::recover(Job& job, Desk& at) {
  JobQueue& queue = shift_->queue;
  CaseRecord& record = *job.record;
  Failure& failure = record.failure ? *record.failure : *record.timing_failure;
  const bool needs_worker = candidate_.needs_replacing();
  if (needs_worker || names_full_disk(failure)) end_profile(at, true);
  excuse_full_disk(failure, candidate_);
  if (card() == nullptr) return queue.finish(job);

  const bool is_device_fault = at.workbench->accelerator->is_device_fault(failure.message);
  const bool was_not_opened = failure.type == FailureType::cascade_device;
  if (!needs_worker && !is_device_fault && !was_not_opened) return queue.finish(job);
  end_profile(at, true);
  // A fault halts the context of the process that met it.
  if (failure.fault != Fault::candidate) at.reference.dismiss();
  replace_worker(candidate_);
  if (const std::string problem = probe_card(); !problem.empty()) {
    leave_lost_card(job, failure, problem);
  } else if (was_not_opened) {
    queue.blame(card(), failure.message);
    queue.give_back(job);
  } else if (is_device_fault) {
    queue.seek_second_opinion(job, card());
  } else {
    queue.finish(job);
  }
}

void Station::leave_lost_card(Job& job, Failure& failure, const std::string& problem) {
  JobQueue& queue = shift_->queue;
  queue.set_aside(card(), problem);
  if (failure.fault != Fault::candidate || ++job.lost_cards < most_cards_lost_to_a_case) {
    return queue.give_back(job);
  }
  // The machine may be failing as a whole, so this is no proof against the candidate.
  failure = {Fault::harness, FailureType::cascade_device,
             fmt::format("{} cards stopped working during this case, so it is tried on no more: {}",
                         job.lost_cards, failure.message)};
  queue.finish(job);
}

std::string Station::probe_card() {
  try {
    candidate_.begin_case();
    Worker& worker = candidate_.worker();
    const std::string chip = worker.attach(*card()).at("chip");
    const std::string& expected = desk().workbench->chip;
    if (chip != expected) return fmt::format("it is {}, and this run is on {}", chip, expected);
    const std::scoped_lock turn(card()->in_use);
    const auto error = error_in(worker.ask({{"do", "probe"}}, "trying it", probe_seconds));
    return error ? "trying it raised " + *error : "";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace kb
