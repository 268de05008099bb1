#include "cluster/coordinator.hpp"

#include <algorithm>

#include "judge/record_codec.hpp"
#include "process/interrupt.hpp"

namespace kb {
namespace {

/// For the nodes to end their workers and tell their last warnings.
constexpr double most_parting_seconds = 30;
constexpr const char* unbuilt_cause = "the submission did not build or import there";

}  // namespace

Coordinator::Coordinator(const Settings& settings, fs::path source, const Shipment& shipment,
                         NodePool& pool, Progress& progress, PhaseClock& clock)
    : settings_(settings),
      source_(std::move(source)),
      shipment_(shipment),
      pool_(pool),
      progress_(progress),
      clock_(clock),
      cache_(settings.cache_dir, static_cast<uint64_t>(settings.cache_size_gb * 1e9)) {}

Evaluated Coordinator::run() {
  const auto is_free = [](const PoolNode& node) { return node.reservation.is_free; };
  if (!interrupted() && std::ranges::none_of(pool_.nodes(), is_free)) {
    progress_.note("Waiting for a node: other jobs have them all");
  }
  try {
    do {
      const PhaseClock::Scope phase(clock_, ledger_ ? "cases" : (journal_ ? "build" : "cluster"));
      step();
    } while (!interrupted() && !is_over());
    return conclude();
  } catch (...) {
    if (journal_ && journal_->is_empty()) remove_journal(journal_->file());
    throw;
  }
}

void Coordinator::step() {
  pool_.exchange();
  // An interrupt ends Ray's client too, which is no node's fault.
  if (interrupted()) return;
  while (members_.size() < pool_.nodes().size()) {
    members_.push_back({pool_.nodes()[members_.size()]});
  }
  if (!journal_) {
    for (Member& member : members_) read_messages(member);
    choose_kind();
  }
  std::set<size_t> active;
  for (Member& member : members_) {
    read_messages(member);
    if (member.stage != Stage::reserved && member.stage != Stage::gone) {
      active.insert(member.node.number);
    }
  }
  if (ledger_) ledger_->settle(active);
  if (ledger_ && ledger_->is_done() && !since_done_) since_done_.emplace();
  for (Member& member : members_) answer_requests(member);
}

bool Coordinator::has_member_at(Stage first, Stage last) const {
  return std::ranges::any_of(members_, [&](const Member& member) {
    return member.stage >= first && member.stage <= last;
  });
}

bool Coordinator::is_over() const {
  if (since_done_) {
    return ledger_->is_stopped() || !has_member_at(Stage::planned, Stage::planned) ||
           since_done_->seconds() > most_parting_seconds;
  }
  return !has_member_at(is_refused_ && !ledger_ ? Stage::greeted : Stage::reserved, Stage::planned);
}

Evaluated Coordinator::conclude() {
  const bool is_unfinished = ledger_ && !ledger_->is_done();
  RunRecord run = final_run();
  if (is_unfinished && !interrupted()) warnings_.emplace_back(no_node_left_warning);
  if (journal_ && !journal_->problem().empty()) warnings_.push_back(journal_->problem());
  for (std::string& warning : warnings_) {
    if (std::ranges::count(run.warnings, warning) == 0) run.warnings.push_back(std::move(warning));
  }
  run.interrupted = interrupted();
  count_nodes(run);
  if (!journal_) return {std::move(run)};
  const bool keeps_journal = !journal_->is_empty() && (is_unfinished || is_worth_resuming(run));
  return {std::move(run), keeps_journal ? fs::path() : journal_->file()};
}

void Coordinator::count_nodes(RunRecord& run) const {
  int nodes = 0;
  int cards = 0;
  for (const Member& member : members_) {
    if (!member.has_judged) continue;
    ++nodes;
    cards += member.cards;
  }
  run.environment["nodes"] = std::to_string(nodes);
  if (cards > 0) run.environment["cards"] = std::to_string(cards);
}

RunRecord Coordinator::final_run() {
  if (ledger_) {
    return ledger_->close(interrupted() ? lost_to_interruption()
                                        : Failure{.message = "no node was left to judge it"});
  }
  if (unbuilt_run_) {
    // That each node failed to build is the result, and no problem of the cluster's.
    std::erase_if(warnings_, [](const std::string& it) { return it.ends_with(unbuilt_cause); });
    return std::move(*unbuilt_run_);
  }
  if (!interrupted()) std::rethrow_exception(error_);
  return blank_run_.value_or(RunRecord{.bench = settings_.bench_name,
                                       .checker = settings_.bench.checker,
                                       .device = pool_.device(),
                                       .submission = source_,
                                       .timed = settings_.timed,
                                       .settings = describe(settings_)});
}

void Coordinator::read_messages(Member& member) {
  while (member.stage != Stage::gone && member.stage != Stage::offered) {
    std::optional<LinkMessage> message = member.node.link->take();
    if (!message) break;
    handle(member, std::move(*message));
  }
  if (member.stage != Stage::gone && member.stage != Stage::offered && member.node.loss) {
    recover(member);
  }
}

void Coordinator::handle(Member& member, LinkMessage message) {
  const Json& head = message.head;
  const std::string type = head.at("type");
  if (type == "hello") return greet(member, head);
  if (type == "began") return consider(member, std::move(message));
  if (type == "want" || type == "next") return member.requests.push_back(head);
  if (type == "made") {
    return shared_.put(head.at("key"), {head.at("facts"), std::move(message.payload)},
                       head.at("seconds"));
  }
  if (type == "unmade") return shared_.release(head.at("key"));
  if (type == "log") return take_log(message.payload);
  if (type == "planned") return take_plan(member, message);
  if (type == "finished") return take_record(member, decode_record(message.payload));
  if (type == "note") {
    return progress_.note(member.node.name + ": " + head.at("text").get<std::string>());
  }
  if (type == "ended") return take_result(member, decode_run(message.payload));
  take_failure(member, head.at("cause"), head.at("is_input"));
}

void Coordinator::take_plan(Member& member, const LinkMessage& message) {
  RunRecord plan = decode_run(message.payload);
  take_warnings(member, plan);
  if (!ledger_) ledger_.emplace(plan, message.head.at("order"), settings_, *journal_, progress_);
  if (!ledger_->has_plan(plan)) return leave_out(member, "it has planned other cases");
  ledger_->join(member.node.number, message.head.at("cached"));
  member.stage = Stage::planned;
  member.cards = std::stoi(plan.environment.value("cards", "0"));
}

void Coordinator::take_record(Member& member, CaseRecord record) {
  member.has_judged = true;
  record.device += " on " + member.node.name;
  ledger_->enter(member.node.number, std::move(record));
}

void Coordinator::take_warnings(const Member& member, RunRecord& run) {
  for (std::string& warning : std::exchange(run.warnings, {})) {
    // Most are about the tasks, and come from every node alike.
    const bool is_about_card = warning.starts_with(pool_.device() + ":");
    warnings_.push_back(is_about_card ? member.node.name + ": " + warning : std::move(warning));
  }
}

void Coordinator::take_result(Member& member, RunRecord run) {
  if (!run.built) {
    shared_.leave(member.node.number, true);
    if (!unbuilt_run_) unbuilt_run_ = std::move(run);
    is_refused_ = true;
    return leave_out(member, unbuilt_cause);
  }
  take_warnings(member, run);
  if (ledger_ && ledger_->is_done()) return dismiss(member);
  leave_out(member, run.interrupted ? "its judge was told to stop" : "its judge ended early");
}

void Coordinator::take_failure(Member& member, const std::string& cause, bool is_input) {
  // Once admitted, a node has all that it needs, so the fault is in what the user gave it.
  const bool is_refusal = is_input && member.stage >= Stage::admitted;
  if (is_refusal && !is_refused_) {
    error_ = std::make_exception_ptr(InputError("{}", cause));
  } else if (is_input && !error_) {
    error_ = std::make_exception_ptr(InputError("on {}: {}", member.node.name, cause));
  }
  is_refused_ |= is_refusal;
  leave_out(member, cause);
}

void Coordinator::take_log(const std::string& log) {
  if (std::exchange(has_log_, true)) return;
  try {
    write_file(source_ / "_compile.log", log);
  } catch (const std::system_error& error) {
    warnings_.emplace_back(error.what());
  }
}

void Coordinator::answer_requests(Member& member) {
  for (Json& request : std::exchange(member.requests, {})) {
    const std::optional<PackedMessage> reply = answer(member, request);
    if (member.stage == Stage::gone) return;
    if (reply) {
      member.node.link->send(*reply);
    } else {
      member.requests.push_back(std::move(request));
    }
  }
}

std::optional<PackedMessage> Coordinator::answer(Member& member, const Json& request) {
  Json head{{"type", "answer"}, {"ticket", request.at("ticket")}};
  const size_t node = member.node.number;
  if (request.at("type") == "next") {
    const std::optional<std::string> id = ledger_->take(node);
    // An idle node stays to the end, as another may yet die.
    if (!id && request.at("waits") == true && !ledger_->is_done()) return std::nullopt;
    if (id) member.has_taken_case = true;
    head["id"] = or_null(id);
    return PackedMessage(head);
  }
  const std::string key = request.at("key");
  switch (shared_.ask(node, key)) {
    case SharedEntries::State::yours: return PackedMessage(head);
    case SharedEntries::State::ready:
      head["facts"] = shared_.at(key).facts;
      return PackedMessage(head, shared_.at(key).payload);
    case SharedEntries::State::hopeless: leave_out(member, unbuilt_cause); break;
    case SharedEntries::State::being_made: break;
  }
  return std::nullopt;
}

void Coordinator::warn(const std::string& warning) {
  // Where every node refuses the submission, the run's result says so once.
  if (ledger_ || !is_refused_) progress_.note(split(warning, '\n').front());
  warnings_.push_back(warning);
}

}  // namespace kb
