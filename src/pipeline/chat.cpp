#include <cmath>
#include <random>
#include <thread>

#include "base/phases.hpp"
#include "http/client.hpp"
#include "pipeline/completion.hpp"
#include "pipeline/generator.hpp"
#include "pipeline/reply.hpp"
#include "pipeline/run_directory.hpp"
#include "process/interrupt.hpp"

namespace kb {
namespace {

constexpr int most_empty_replies = 3;
constexpr double longest_back_off_seconds = 60;
/// A server that asks for more has run out of quota, which the user should hear of.
constexpr double longest_retry_after_seconds = 3600;

/// A failure that asking again may cure.
struct Setback {
  std::string cause;
  std::optional<double> retry_after;
};

double back_off_seconds(int failures) {
  // Jittered, or parallel samples would all come back at once.
  std::random_device entropy;
  return std::min(std::ldexp(1.0, std::min(failures, 16)), longest_back_off_seconds) *
         std::uniform_real_distribution(0.5, 1.0)(entropy);
}

void pause_unless_interrupted(double seconds) {
  for (const Stopwatch watch; watch.seconds() < seconds && !interrupted();) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

Json chat_message(const char* role, std::string_view content) {
  return {{"role", role}, {"content", content}};
}

class ChatGenerator final : public DraftGenerator {
  using enum GenerationError::Reach;

 public:
  ChatGenerator(const PipelineConfig& config, const ApiKeys& keys)
      : chat_(std::get<ChatConfig>(config.generator)),
        model_(config.model),
        keys_(keys),
        client_{chat_.endpoint, interrupted, chat_.proxy} {}

  Draft generate(const Commission& commission) const override {
    std::string reply;
    ChatCompletion last;
    TokenUsage usage;
    for (int number = 0, empty = 0, continued = 0;; ++number) {
      last = exchange(commission, number, request_for(commission, reply, number));
      commission.count(usage += last.usage);
      const bool is_cut = last.finish_reason == "length";
      if (trim(last.text).empty()) {
        // A model that spent all its tokens on reasoning, or was filtered, would do so again.
        if (is_cut || last.finish_reason == "content_filter" || ++empty == most_empty_replies)
          break;
        continue;
      }
      reply = join_continuation(reply, last.text);
      if (!is_cut || continued++ == chat_.continuations) break;
      reply.resize(without_cut_line(reply).size());
    }
    // Again, since a stream or a continuation may have had a key in pieces.
    reply = keys_.redact(reply);
    write_file(commission.directory / "reply.md", reply);
    Draft draft = convert_reply(reply, commission.assignment, commission.current);
    write_file_set(commission.directory / "submission", draft.files);
    // A cut in the prose after the last file costs nothing.
    const bool lacks_files =
        !draft.problems.empty() || !layout_problems(draft.files, commission.assignment).empty();
    if (last.finish_reason == "length" && lacks_files) {
      draft.problems.insert(draft.problems.begin(),
                            "the reply was cut off at the token limit; be briefer");
    }
    return draft;
  }

 private:
  Json request_for(const Commission& commission, const std::string& begun, int number) const {
    Json messages = Json::array();
    if (const std::string system = commission.writer.text("system.md"); !system.empty()) {
      messages.push_back(chat_message("system", system));
    }
    messages.push_back(chat_message("user", commission.prompt));
    if (!begun.empty()) {
      messages.push_back(chat_message("assistant", keys_.redact(begun)));
      messages.push_back(chat_message("user", commission.writer.text("continue.md")));
    }
    Json request{{"model", model_}, {"messages", std::move(messages)}};
    if (chat_.streams)
      request.update({{"stream", true}, {"stream_options", {{"include_usage", true}}}});
    request.update(chat_.parameters);
    // With one seed, all samples would be the same, and an empty reply would stay empty.
    if (const Json& seed = member_or_null(request, "seed"); seed.is_number_integer() && seed >= 0) {
      request["seed"] =
          seed.get<uint64_t>() + static_cast<uint64_t>(commission.sample + 1000 * number);
    }
    return request;
  }

  ChatCompletion exchange(const Commission& commission, int number, const Json& request) const {
    const fs::path stored = commission.directory / fmt::format("response-{}.txt", number);
    if (fs::exists(stored)) {
      if (auto completion = parse_completion(read_file(stored))) return std::move(*completion);
    }
    write_file(commission.directory / fmt::format("request-{}.json", number), to_text(request, 2));
    for (int failures = 0;; ++failures) {
      std::variant<ChatCompletion, Setback> outcome = ask(request, stored);
      if (auto* completion = std::get_if<ChatCompletion>(&outcome)) return std::move(*completion);
      const auto& [cause, retry_after] = std::get<Setback>(outcome);
      if (failures == chat_.retries) {
        throw GenerationError(
            run, fmt::format("{} (attempt {} of {})", cause, failures + 1, failures + 1));
      }
      const double seconds = retry_after ? *retry_after : back_off_seconds(failures);
      if (seconds > longest_retry_after_seconds) {
        throw GenerationError(run,
                              fmt::format("{}, and asks for a wait of {:.0f} s", cause, seconds));
      }
      commission.note(fmt::format("{}; asking again in {:.1f} s", cause, seconds));
      pause_unless_interrupted(seconds);
    }
  }

  std::variant<ChatCompletion, Setback> ask(const Json& request, const fs::path& stored) const {
    if (interrupted()) throw GenerationError(run, "interrupted");
    HttpRequest post{.method = "POST",
                     .headers = {{"Content-Type", "application/json"}},
                     .body = to_text(request),
                     .timeout_seconds = chat_.timeout_seconds};
    for (const auto& [name, key] : keys_.values()) post.headers["Authorization"] = "Bearer " + key;
    HttpResponse response;
    try {
      response = client_.send(std::move(post));
    } catch (const HttpError& error) {
      if (error.cause() == HttpError::Cause::untrusted) throw GenerationError(setup, error.what());
      if (error.cause() == HttpError::Cause::cancelled) throw GenerationError(run, error.what());
      if (error.cause() == HttpError::Cause::too_large) throw GenerationError(sample, error.what());
      return Setback{error.what()};
    }
    const std::string body = keys_.redact(std::move(response.body));
    if (response.status != 200) return setback_for(response, body);
    std::optional<ChatCompletion> completion = parse_completion(body);
    if (!completion)
      return Setback{"the endpoint sent no whole chat completion: " +
                     keys_.redact(complaint_in(body))};
    write_durably(stored, body);
    return std::move(*completion);
  }

  /// Throws if asking again is of no use.
  Setback setback_for(const HttpResponse& response, const std::string& body) const {
    const int status = response.status;
    const std::string cause =
        fmt::format("the endpoint answered {}: {}", status,
                    status / 100 == 3 ? "a redirect, which is not followed; name the final URL"
                                      : keys_.redact(complaint_in(body)));
    if (status == 408 || status == 409 || status == 429 || (status >= 500 && status != 501)) {
      return {cause, response.retry_after()};
    }
    // These may be about this one prompt, such as its length.
    const bool about_prompt = status == 400 || status == 413 || status == 422;
    throw GenerationError(about_prompt ? sample : setup, cause + advice_for(status));
  }

  std::string advice_for(int status) const {
    if (status == 404) {
      return fmt::format("; check `endpoint` and `model`, as the request went to {}{}",
                         chat_.endpoint.origin(), keys_.redact(chat_.endpoint.path));
    }
    if (status != 401 && status != 403) return "";
    if (keys_.values().empty()) return "; no key was sent, as there is no `api_key_env`";
    return "; the key was that of the variable " + keys_.values().begin()->first;
  }

  const ChatConfig& chat_;
  const std::string& model_;
  const ApiKeys& keys_;
  HttpClient client_;
};

}  // namespace

std::unique_ptr<DraftGenerator> make_chat_generator(const PipelineConfig& config,
                                                    const ApiKeys& keys) {
  return std::make_unique<ChatGenerator>(config, keys);
}

}  // namespace kb
