#include "worker/worker.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "process/deadline.hpp"
#include "tensor/convert.hpp"

namespace kb {
namespace {

constexpr size_t mailbox_bytes = 16 << 20;

// Importing PyTorch from a cold network disk can take minutes.
constexpr double startup_seconds = 600;

// Inputs move by whole pages from call to call, so that their alignment, and with it the time of
// a kernel, stays the same.
constexpr size_t input_alignment = 4096;
constexpr size_t input_placements = 16;

// Outputs are cast in pieces that stay in a core's cache.
constexpr size_t take_piece_bytes = 256 << 10;

// Waking a core takes some 30 µs longer once it has been idle for 200 µs. Every timed call waits
// until it has, so that all have the same overhead, whatever the judge did just before.
constexpr double settling_seconds = 300e-6;

constexpr size_t shown_output_lines = 60;

constexpr std::string_view woke_itself = "ran on after it had replied (SUB-BEH-006)";

struct MailboxHeader {
  uint64_t request_bytes = 0;
  uint64_t reply_bytes = 0;
};

Launch with_files(Launch launch, const Descriptor& mailbox, const Descriptor& arena) {
  launch.descriptors = {mailbox.get(), arena.get()};
  return launch;
}

FailureType failure_type_of(Ending::Cause cause) {
  switch (cause) {
    case Ending::Cause::timed_out: return FailureType::timeout;
    case Ending::Cause::out_of_memory: return FailureType::oom_killed;
    default: return FailureType::subprocess_failure;
  }
}

DType stored_as(const InputTensor& tensor, Precision precision) {
  return precision == Precision::widened ? widened(tensor.dtype()) : tensor.dtype();
}

}  // namespace

std::pair<Call, Arguments> control_call(double microseconds) {
  return {{"spin", "a control call", "controls", startup_seconds},
          {.keywords = {{"microseconds", microseconds}}}};
}

/// Where the inputs of a call lie in the arena.
struct Worker::Placement {
  /// As the worker is told.
  Json tensors = Json::array();
  std::vector<size_t> offsets;
  size_t end = 0;
};

Worker::Placement Worker::place_inputs(const Arguments& arguments, Precision precision) {
  Placement placement;
  for (const InputTensor& tensor : arguments.tensors) {
    const DType dtype = stored_as(tensor, precision);
    const size_t offset = round_up(placement.end, input_alignment) +
                          placement_() % input_placements * input_alignment;
    placement.offsets.push_back(offset);
    placement.end = offset + tensor.count() * size_of(dtype);
    placement.tensors.push_back({{"dtype", name_of(dtype)},
                                 {"shape", tensor.shape()},
                                 {"offset", precision == Precision::meta ? Json() : Json(offset)}});
  }
  return placement;
}

void Worker::write_inputs(const Arguments& arguments, Precision precision,
                          const Placement& placement) {
  if (precision == Precision::meta) return;
  const PhaseClock::Scope phase(*clock_, "drawing inputs");
  arena_.populate(placement.end);
  for (size_t i = 0; i < arguments.tensors.size(); ++i) {
    const InputTensor& tensor = arguments.tensors[i];
    tensor.write(stored_as(tensor, precision), arena_.data() + placement.offsets[i]);
  }
}

Worker::Worker(Launch launch, Fault blame, size_t arena_bytes, PhaseClock& clock)
    : blame_(blame),
      clock_(&clock),
      mailbox_file_(make_shared_file(mailbox_bytes)),
      arena_file_(make_shared_file(arena_bytes)),
      mailbox_(mailbox_bytes, mailbox_file_.get()),
      arena_(arena_bytes, arena_file_.get()),
      child_(with_files(std::move(launch), mailbox_file_, arena_file_)) {}

template <typename Reader>
auto Worker::read_reply(const std::string& subject, Reader reader) {
  try {
    MailboxHeader header;
    std::memcpy(&header, mailbox_.data(), sizeof header);
    if (header.reply_bytes == 0) throw BadReply("it is empty");
    if (header.reply_bytes > mailbox_bytes - sizeof header) throw BadReply("it is too long");
    const std::string text(reinterpret_cast<const char*>(mailbox_.data()) + sizeof header,
                           header.reply_bytes);
    std::memset(mailbox_.data(), 0, sizeof header);
    const Json reply = parse_reply(text);
    error_in(reply);
    return reader(reply);
  } catch (const BadReply& error) {
    fail(FailureType::subprocess_failure,
         fmt::format("{} left a reply that cannot be read: {}", subject, error.what()));
  }
}

const Json& Worker::greeting() {
  if (!greeting_) {
    const PhaseClock::Scope phase(*clock_, "starting workers");
    const std::string subject = "a starting worker";
    await_stop(subject, startup_seconds);
    greeting_ = read_reply(subject, [](const Json& reply) { return reply; });
  }
  return *greeting_;
}

Json Worker::ask(const Json& request, const std::string& subject, double timeout_seconds) {
  post(request);
  run_until_reply(subject, timeout_seconds);
  return read_reply(subject, [](const Json& reply) { return reply; });
}

const Json& Worker::attach(const Card& card) {
  if (!card_facts_) {
    const PhaseClock::Scope phase(*clock_, "starting workers");
    const std::string subject = "opening " + card.device;
    try {
      Json reply = ask({{"do", "attach"}, {"device", card.device}}, subject, startup_seconds);
      if (const auto error = error_in(reply))
        fail({}, fmt::format("{} raised {}", subject, *error));
      card_facts_ = std::move(reply);
    } catch (const CaseError& error) {
      throw CaseError({Fault::harness, FailureType::cascade_device, error.what()});
    }
  }
  return *card_facts_;
}

Returned Worker::call(const Call& call, const Arguments& arguments) {
  Card* card = call.precision == Precision::meta ? nullptr : call.card;
  const bool is_staged = call.is_timed || card != nullptr;
  const Placement placement = place_inputs(arguments, call.precision);

  if (card != nullptr) attach(*card);
  aliased_on_card_.reset();
  post({{"do", "call"},
        {"function", call.function},
        {"keywords", arguments.keywords},
        {"tensors", placement.tensors},
        {"seed", or_null(call.seed)},
        {"on_card", card != nullptr},
        {"staged", is_staged}});
  Returned returned;
  if (is_staged) {
    run_phase(call, "preparing calls", returned);
    returned.error = read_reply(call.subject, error_in);
    if (returned.error) return returned;
  }
  write_inputs(arguments, call.precision, placement);
  if (card != nullptr) {
    finish_on_card(call, placement.end, returned);
  } else {
    returned.wall_us = run_function(call, returned);
    read_result(call, returned);
  }
  return returned;
}

void Worker::finish_on_card(const Call& call, size_t input_bytes, Returned& returned) {
  std::unique_lock turn(call.card->in_use, std::defer_lock);
  if (call.card->is_exclusive) {
    const PhaseClock::Scope phase(*clock_, "waiting for a card");
    turn.lock();
  }
  const auto has_failed = [&] {
    return (returned.error = read_reply(call.subject, error_in)).has_value();
  };
  run_phase(call, "transfers", returned);
  if (has_failed()) return;
  // Otherwise the operator could compute on the host without a transfer that shows.
  parallel_for(input_bytes, take_piece_bytes, [&](size_t begin, size_t end) {
    std::memset(arena_.data() + begin, 0, end - begin);
  });
  returned.wall_us = run_function(call, returned);
  card_calls_.push_back(returned.wall_us);
  if (has_failed()) return;
  if (call.meet) call.meet();
  run_phase(call, "transfers", returned);
  read_result(call, returned);
}

double Worker::run_function(const Call& call, Returned& returned) {
  if (call.is_timed) {
    const PhaseClock::Scope phase(*clock_, "preparing calls");
    child_.leave_its_core();
    for (const Stopwatch settling; settling.seconds() < settling_seconds;) {
    }
  }
  if (call.meet) call.meet();
  return run_phase(call, call.phase, returned);
}

double Worker::run_phase(const Call& call, const std::string& phase_name, Returned& returned) {
  const PhaseClock::Scope phase(*clock_, phase_name);
  const double wall_us =
      run_until_reply(call.subject, call.timeout_seconds - returned.busy_seconds);
  returned.busy_seconds += wall_us / 1e6;
  return wall_us;
}

void Worker::read_result(const Call& call, Returned& returned) {
  read_reply(call.subject, [&](const Json& reply) {
    returned.error = error_in(reply);
    returned.violations = strings_in(reply, "violations");
    if (!returned.error) static_cast<CallReply&>(returned) = read_call_reply(reply);
    if (call.card != nullptr) aliased_on_card_ = reply.value("aliases_inputs", Json()) == true;
  });
}

void Worker::take(const RemoteTensor& tensor, DType dtype, std::byte* destination) {
  const PhaseClock::Scope phase(*clock_, "taking outputs");
  const size_t width = size_of(tensor.dtype);
  std::atomic<bool> readable = true;
  parallel_for(element_count(tensor.shape), take_piece_bytes / width,
               [&](size_t begin, size_t end) {
                 thread_local std::vector<std::byte> piece(take_piece_bytes);
                 std::byte* target = destination + begin * size_of(dtype);
                 const bool cast = dtype != tensor.dtype;
                 if (!child_.read_memory(tensor.address + begin * width,
                                         {cast ? piece.data() : target, (end - begin) * width})) {
                   readable = false;
                 } else if (cast) {
                   convert(tensor.dtype, piece.data(), dtype, target, end - begin);
                 }
               });
  if (!readable)
    fail(FailureType::compile_runtime_error,
         "an output is not in readable memory; is it a meta tensor, or on another device?");
  if (!child_.stayed_stopped()) {
    fail(FailureType::compile_runtime_error, fmt::format("the worker {}", woke_itself));
  }
}

bool Worker::aliases_inputs(const std::vector<RemoteTensor>& tensors) const {
  if (aliased_on_card_) return *aliased_on_card_;
  const PhaseClock::Scope phase(*clock_, "taking outputs");
  return std::ranges::any_of(tensors, [&](const RemoteTensor& tensor) {
    return tensor.bytes() > 0 &&
           child_.maps_file(tensor.address, tensor.bytes(), arena_file_.get());
  });
}

double Worker::overhead_us(double call_us) {
  const auto [spin, arguments] = control_call(call_us);
  const Returned returned = call(spin, arguments);
  if (returned.error) throw CaseError(Fault::harness, "a control call raised {}", *returned.error);
  return returned.wall_us - call_us;
}

void Worker::post(const Json& request) {
  greeting();
  const std::string text = to_text(request);
  const MailboxHeader header{.request_bytes = text.size()};
  if (text.size() > mailbox_bytes - sizeof header) {
    throw CaseError(Fault::task, "the arguments take more than {} MB to describe",
                    mailbox_bytes >> 20);
  }
  std::memcpy(mailbox_.data(), &header, sizeof header);
  std::ranges::copy(std::as_bytes(std::span(text)), mailbox_.data() + sizeof header);
  child_.clear_output();
}

double Worker::run_until_reply(const std::string& subject, double timeout_seconds) {
  const auto start = child_.resume();
  if (!start) fail(FailureType::compile_runtime_error, fmt::format("{} {}", subject, woke_itself));
  const Clock::time_point stop = await_stop(subject, timeout_seconds);
  return std::chrono::duration<double, std::micro>(stop - *start).count();
}

Clock::time_point Worker::await_stop(const std::string& subject, double timeout_seconds) {
  const Clock::time_point deadline = after_seconds(timeout_seconds);
  if (const auto stop = child_.wait_for_stop(deadline)) return *stop;
  const Ending ending = child_.wait_for_end(deadline);
  const std::string said = last_lines(child_.output(), shown_output_lines);
  fail(failure_type_of(ending.cause),
       fmt::format("{} {}{}{}", subject, describe(ending), said.empty() ? "" : "\n", said));
}

void Worker::fail(FailureType type, const std::string& message) {
  usable_ = false;
  // A trusted worker that runs out of memory has met the machine's limit, not a fault of its task.
  const bool ours = !greeting_ || (blame_ == Fault::task && type == FailureType::oom_killed);
  const Fault fault = ours ? Fault::harness : blame_;
  throw CaseError({fault, fault == Fault::candidate ? type : FailureType::skipped, message});
}

}  // namespace kb
