#include "cluster/uplink.hpp"

#include "base/failure.hpp"
#include "base/phases.hpp"
#include "process/interrupt.hpp"

namespace kb {

Uplink::~Uplink() {
  link_.hang_up();
  listener_.join();
}

void Uplink::tell(const Json& head, std::string payload) {
  const std::lock_guard lock(sending_);
  link_.send(PackedMessage(head, std::move(payload)));
  link_.flush();
}

void Uplink::enclose(const Json& head, std::string payload) {
  const std::lock_guard lock(sending_);
  link_.send(PackedMessage(head, std::move(payload)));
}

std::optional<LinkMessage> Uplink::ask(Json head) {
  std::unique_lock lock(answering_);
  const int ticket = ++tickets_;
  lock.unlock();
  head["ticket"] = ticket;
  tell(head);
  lock.lock();
  while (!answers_.contains(ticket)) {
    if (interrupted()) return std::nullopt;
    // A signal handler cannot notify.
    answered_.wait_for(lock, std::chrono::milliseconds(100));
  }
  return std::move(answers_.extract(ticket).mapped());
}

CacheEntry Uplink::share(const Digest& key, const MakeEntry& make) {
  std::optional<LinkMessage> answer = ask({{"type", "want"}, {"key", key.hex()}});
  if (!answer) throw CaseError(Fault::harness, "the run was interrupted");
  if (answer->head.contains("facts")) return {answer->head["facts"], std::move(answer->payload)};

  const Json unmade{{"type", "unmade"}, {"key", key.hex()}};
  const Stopwatch watch;
  try {
    CacheEntry entry = make();
    tell({{"type", "made"},
          {"key", key.hex()},
          {"facts", entry.facts},
          {"seconds", watch.seconds()}},
         entry.payload);
    return entry;
  } catch (const CaseError& error) {
    // A failed build ends the evaluation, whose result tells whether another node need try.
    if (error.failure().fault != Fault::candidate) tell(unmade);
    throw;
  } catch (...) {
    tell(unmade);
    throw;
  }
}

void Uplink::listen() {
  while (std::optional<LinkMessage> answer = link_.receive()) {
    const int ticket = answer->head.at("ticket");
    const std::lock_guard lock(answering_);
    answers_[ticket] = std::move(*answer);
    answered_.notify_all();
  }
  interrupt();
}

}  // namespace kb
