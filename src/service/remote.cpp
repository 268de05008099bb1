#include "service/remote.hpp"

#include <thread>

#include "http/client.hpp"
#include "judge/seed.hpp"
#include "judge/workbench.hpp"
#include "process/interrupt.hpp"
#include "report/field.hpp"
#include "service/access.hpp"
#include "service/archive.hpp"
#include "submission/source.hpp"

namespace kb {
namespace {

constexpr double outage_tolerated_seconds = 300;
constexpr double upload_timeout_seconds = 1800;
constexpr double cancel_timeout_seconds = 10;
constexpr int resubmissions = 3;
constexpr size_t form_framing_bytes = 16 << 10;

std::string token_advice() {
  return fmt::format("set {} to what the file `token` in the server's --data-dir holds",
                     token_variable);
}

std::string pack_source(const Settings& settings, bool needs_package) {
  const fs::path& path = settings.source_dir;
  const TemporaryDirectory copy;
  if (!needs_package && fs::is_regular_file(path)) {
    fs::copy_file(path, copy.path() / "ai_op.py");
  } else {
    // What a local run leaves out, such as old builds and reports, is not sent either.
    const std::vector<fs::path> foreign = private_paths(settings, settings.reports_dir);
    const bool is_package = needs_package || Source::is_package(path);
    (is_package ? Source(path, foreign) : Source::loose(path, foreign)).copy_to(copy.path());
  }
  return pack_archive(copy.path());
}

/// A form, since httplib's versions disagree on how a query is encoded.
HttpRequest submission_request(const Json& options, const std::string& archive) {
  const std::string boundary = fresh_key().hex();
  std::string body;
  body.reserve(archive.size() + form_framing_bytes);
  const auto add = [&](std::string_view name, std::string_view value) {
    body +=
        fmt::format("--{}\r\nContent-Disposition: form-data; name=\"{}\"\r\n\r\n", boundary, name);
    body.append(value) += "\r\n";
  };
  for (const auto& [name, value] : Field(options).members()) {
    add(name, options[name].is_array() ? join(value.texts(), ",") : value.scalar());
  }
  add("archive", archive);
  body += "--" + boundary + "--\r\n";
  return {.method = "POST",
          .path = "/v1/jobs",
          .headers = {{"Content-Type", "multipart/form-data; boundary=" + boundary},
                      {"Idempotency-Key", fresh_key().hex()}},
          .body = std::move(body),
          .timeout_seconds = upload_timeout_seconds};
}

CaseRecord record_in(const Field& event) {
  CaseRecord record{.id = event["case_id"].text()};
  if (const auto elapsed = event["elapsed_us"].number()) record.timing = {.elapsed_us = *elapsed};
  if (event["fault"].present()) {
    (event["status"].text() == "success" ? record.timing_failure : record.failure) =
        Failure{.fault = event["fault"].text() == "candidate" ? Fault::candidate : Fault::harness,
                .message = event["message"].text()};
  }
  return record;
}

class RemoteJob {
 public:
  RemoteJob(const Url& url, Progress& progress) : client_{url, interrupted}, progress_(progress) {
    const char* token = std::getenv(token_variable);
    if (token == nullptr || trim(token).empty()) {
      throw InputError("--remote needs the server's token; {}", token_advice());
    }
    authorization_ = fmt::format("Bearer {}", trim(token));
  }

  bool needs_package() { return ask({.path = "/v1/service"}).value("needs_package", true); }

  void submit(const HttpRequest& request) {
    const Json job = ask(request);
    const std::string id = Field(job)["id"].text();
    path_ = "/v1/jobs/" + id;
    progress_.note(fmt::format("Job {} on {}", id, client_.url.origin()));
  }

  /// Shows its progress, and gives its report.
  Json follow() {
    size_t seen = 0;
    for (std::optional<int64_t> attempt;;) {
      const Json reply = ask({.path = fmt::format("{}/events?after={}&wait=30", path_, seen)});
      const Field job = Field(reply)["job"];
      // Each attempt numbers its events from the start.
      if (std::exchange(attempt, job["attempts"].integer()) != job["attempts"].integer() &&
          seen > 0) {
        seen = 0;
        continue;
      }
      for (const Field& event : Field(reply)["events"].items()) {
        show(event);
        ++seen;
      }
      if (job["state"].text() == "finished") return ask({.path = path_ + "/report"});
      if (job["fault"].text() == "candidate") throw InputError("{}", job["message"].text());
      if (job["ended_at"].present()) throw std::runtime_error(job["message"].text());
    }
  }

  /// Gives the report of the cases so far, if it has one.
  std::optional<Json> cancel() {
    if (path_.empty()) return std::nullopt;
    client_.is_cancelled = {};
    send({.method = "POST", .path = path_ + "/cancel", .timeout_seconds = cancel_timeout_seconds});
    const HttpResponse report = send({.path = path_ + "/report"});
    if (report.status != http_ok) return std::nullopt;
    progress_.note("Interrupted; the report has the cases so far");
    return content_of(report);
  }

 private:
  void show(const Field& event) {
    const std::string type = event["type"].text();
    if (type == "note") {
      progress_.note(event["message"].text());
    } else if (type == "planned") {
      // A later attempt plans only what is left.
      progress_.planned(cases_shown_ + static_cast<size_t>(event["cases"].integer().value_or(0)));
    } else if (type == "case") {
      ++cases_shown_;
      progress_.finished(record_in(event));
    }
  }

  HttpResponse send(HttpRequest request) const {
    request.headers["Authorization"] = authorization_;
    return client_.send(std::move(request));
  }

  /// Any request may be repeated: a submission has its Idempotency-Key.
  Json ask(const HttpRequest& request) {
    Stopwatch outage;
    std::string told;
    for (int failures = 0;; pause()) {
      // A refusal may come back before the client first looks for an interrupt.
      if (interrupted()) throw HttpError(HttpError::Cause::cancelled, "interrupted");
      std::string obstacle;
      try {
        const HttpResponse response = send(request);
        // The other three are a proxy's words for a server that is away.
        const bool is_away = response.status >= 502 && response.status <= 504;
        if (response.status != http_busy && !is_away) return content_of(response);
        if (!is_away) outage = {};
        obstacle = is_away ? "the server is away" : "the server is busy";
      } catch (const HttpError& error) {
        if (interrupted() || error.cause() == HttpError::Cause::too_large) throw;
        // A server that has never answered is more likely mistyped than restarting.
        const bool was_seen = error.cause() != HttpError::Cause::unreachable &&
                              error.cause() != HttpError::Cause::untrusted;
        failures += was_seen;
        if (path_.empty() && told.empty() && !was_seen) throw InputError("{}", error.what());
        if (path_.empty() && failures > resubmissions) throw;
        obstacle = error.what();
      }
      if (outage.seconds() > outage_tolerated_seconds) throw std::runtime_error(obstacle);
      if (std::exchange(told, obstacle) != obstacle) progress_.note("Trying again: " + obstacle);
    }
  }

  static void pause() { std::this_thread::sleep_for(std::chrono::seconds(1)); }

  Json content_of(const HttpResponse& response) const {
    Json content = Json::parse(response.body, nullptr, false);
    const std::string origin = client_.url.origin();
    if (response.status == http_not_found && path_.empty() && !client_.url.path.empty()) {
      throw InputError("{} has no service under {}; as a rule its URL has no path", origin,
                       client_.url.path);
    }
    if (!content.is_object()) {
      throw InputError("{} answered {}, and not as `kernel-bench serve` does", origin,
                       response.status);
    }
    if (response.status == http_ok || response.status == http_created) return content;
    const std::string reason = Field(content)["error"].scalar();
    if (response.status >= http_server_error) throw std::runtime_error(origin + ": " + reason);
    throw InputError("{} refused: {}{}", origin, reason,
                     response.status == http_unauthorized ? "; " + token_advice() : "");
  }

  HttpClient client_;
  Progress& progress_;
  std::string authorization_;
  /// Empty until the job is accepted.
  std::string path_;
  size_t cases_shown_ = 0;
};

}  // namespace

std::optional<Json> evaluate_remotely(const Url& url, const Settings& settings, const Json& options,
                                      Progress& progress) {
  RemoteJob job(url, progress);
  try {
    job.submit(submission_request(options, pack_source(settings, job.needs_package())));
    return job.follow();
  } catch (const HttpError&) {
    if (!interrupted()) throw;
  }
  return job.cancel();
}

}  // namespace kb
