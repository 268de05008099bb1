#include <algorithm>

#include "cluster/coordinator.hpp"
#include "cluster/node_kind.hpp"
#include "cluster/unavailable.hpp"
#include "judge/record_codec.hpp"

namespace kb {
namespace {

/// How long the choice waits for a node that was free, which another job may have taken since.
constexpr double most_choosing_seconds = 30;
/// A node may only seem busy because the run before this one has just ended.
constexpr double releasing_seconds = 3;
constexpr int most_false_starts = 2;

}  // namespace

void Coordinator::greet(Member& member, const Json& hello) {
  if (const std::string version = hello.at("version"); version != link_version) {
    return leave_out(member, fmt::format("it has kernel-bench {}, not {}", version, link_version));
  }
  shipment_.send(*member.node.link, pool_.device());
  member.stage = Stage::greeted;
}

void Coordinator::consider(Member& member, LinkMessage offer) {
  const std::string hardware = hardware_of(offer.head.at("kind"));
  if (to_lower(hardware).find(to_lower(settings_.ray_hardware)) == std::string::npos) {
    const std::string cause = fmt::format("{} has {}, which --ray-hardware {} does not name",
                                          member.node.name, hardware, settings_.ray_hardware);
    progress_.note(cause);
    if (!error_)
      error_ = std::make_exception_ptr(ClusterUnavailable("no node can be used: {}", cause));
    return dismiss(member);
  }
  member.offer = std::move(offer);
  member.stage = Stage::offered;
  if (!since_first_offer_) since_first_offer_.emplace();
  if (journal_) admit(member);
}

/// Whether the choice of a kind must wait for this one's offer.
bool Coordinator::is_awaited(const Member& member) const {
  if (member.stage == Stage::reserved && !member.node.reservation.is_free) {
    return since_start_.seconds() < releasing_seconds;
  }
  return member.stage < Stage::offered &&
         (!since_first_offer_ || since_first_offer_->seconds() < most_choosing_seconds);
}

void Coordinator::choose_kind() {
  std::vector<KindOffer> offers;
  for (const Member& member : members_) {
    if (is_awaited(member)) return;
    if (member.stage == Stage::offered) {
      offers.push_back({member.offer.head.at("kind"), member.node.reservation.capacity});
    }
  }
  // A run is resumed on the kind that it began on, plentiful or not.
  std::exception_ptr cannot_resume;
  for (const Json& kind : rank_kinds(offers)) {
    try {
      adopt(*std::ranges::find_if(members_, [&](const Member& member) {
        return member.stage == Stage::offered && member.offer.head.at("kind") == kind;
      }));
    } catch (const InputError&) {
      if (!cannot_resume) cannot_resume = std::current_exception();
      continue;
    }
    for (Member& member : members_) {
      if (member.stage == Stage::offered) admit(member);
    }
    return;
  }
  if (cannot_resume) std::rethrow_exception(cannot_resume);
}

/// Makes the member's kind the run's.
void Coordinator::adopt(const Member& member) {
  // Nothing may be left that depends on which node of the kind this is.
  Json identity = member.offer.head.at("identity");
  identity.erase("python");
  identity["source"] = source_.native();
  identity["sandbox"] = settings_.sandboxed;
  identity.update(member.offer.head.at("kind"));
  journal_.emplace(settings_.reports_dir / ".journals", identity, settings_.resume);
  kind_ = member.offer.head.at("kind");
  blank_run_ = decode_run(member.offer.payload);
  progress_.note("Evaluating on Ray, on " + hardware_of(kind_));
}

void Coordinator::admit(Member& member) {
  const std::string difference = kind_difference(member.offer.head.at("kind"), kind_);
  if (!difference.empty()) return leave_out(member, difference);
  member.stage = Stage::admitted;
}

void Coordinator::leave_out(Member& member, const std::string& cause) {
  warn(fmt::format("the node {} was left out: {}", member.node.name, cause));
  const std::string message = fmt::format("no node can be used; {}: {}", member.node.name, cause);
  if (!error_ || (member.stage >= Stage::admitted && !is_refused_)) {
    // A node that cannot so much as greet is not set up for this version.
    error_ = member.stage == Stage::reserved
                 ? std::make_exception_ptr(ClusterUnavailable("{}", message))
                 : std::make_exception_ptr(std::runtime_error(message));
  }
  dismiss(member);
}

/// The judge has gone without a word. If only it has died, and not its node, a new one takes over.
void Coordinator::recover(Member& member) {
  const std::string cause = member.node.loss.value();
  if (member.stage == Stage::reserved) return leave_out(member, cause);
  if (!std::exchange(member.has_taken_case, false) && ++member.false_starts == most_false_starts) {
    return leave_out(member, cause);
  }
  warn(fmt::format("the node {} was lost: {}", member.node.name, cause));
  dismiss(member, true);
  if (pool_.start(member.node)) {
    member.stage = Stage::reserved;
  } else if (!error_) {
    error_ = std::make_exception_ptr(std::runtime_error(cause));
  }
}

void Coordinator::dismiss(Member& member, bool died) {
  member.stage = Stage::gone;
  member.requests.clear();
  member.node.link.reset();
  shared_.leave(member.node.number, false);
  if (ledger_) ledger_->leave(member.node.number, died);
}

}  // namespace kb
