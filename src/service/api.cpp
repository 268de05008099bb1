#include "service/api.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "report/case_json.hpp"
#include "report/public_view.hpp"
#include "report/report.hpp"

namespace kb {
namespace {

constexpr double longest_wait_seconds = 300;
constexpr int64_t most_jobs_listed = 1000;

/// One request to one route.
struct ApiCall {
  const ServiceApi& api;
  const Incoming& request;
  /// What stood for `{id}` in the path.
  std::string id;
  /// Those that have not been taken yet.
  FormFields parameters;

  std::string take(std::string_view name, std::string usual) {
    for (const FormField& field : parameters) {
      if (field.name == name) usual = field.value;
    }
    std::erase_if(parameters, [&](const FormField& field) { return field.name == name; });
    return usual;
  }

  double take_wait() { return parse_number("wait", take("wait", "0"), 0.0, longest_wait_seconds); }

  void refuse_the_rest() const {
    if (!parameters.empty()) throw InputError("unknown parameter '{:.100}'", parameters[0].name);
  }

  double take_only_wait() {
    const double seconds = take_wait();
    refuse_the_rest();
    return seconds;
  }
};

Json job_json(const StoredJob& job) {
  Json json = {
      {"id", job.id}, {"batch", job.batch}, {"state", job.state}, {"ended", !job.is_open()}};
  for (const char* key : {"reward", "fault", "message", "score", "passed_cases", "total_cases"}) {
    json[key] = job.result.contains(key) ? job.result[key] : Json();
  }
  json.update({{"options", job.order.options},
               {"on_board", job.order.on_board},
               {"attempts", job.attempts},
               {"submitted_at", job.submitted_at},
               {"started_at", text_or_null(job.started_at)},
               {"ended_at", text_or_null(job.ended_at)}});
  return json;
}

Json jobs_json(const std::vector<StoredJob>& jobs) {
  Json json = Json::array();
  for (const StoredJob& job : jobs) json.push_back(job_json(job));
  return json;
}

Json batch_json(const std::string& id, const std::vector<StoredJob>& jobs) {
  return {{"id", id},
          {"ended", std::ranges::none_of(jobs, &StoredJob::is_open)},
          {"jobs", jobs_json(jobs)}};
}

HttpResponse describe_service(ApiCall& call) {
  call.refuse_the_rest();
  Json facts = call.api.facts;
  facts["open_jobs"] = call.api.queue.open_jobs();
  return json_response(http_ok, facts);
}

// Here and for a batch, the body is freed before the wait.
AcceptedBatch accept_job(ApiCall& call) {
  RequestBody body = call.request.read_body({});
  std::ranges::move(body.fields, std::back_inserter(call.parameters));
  return call.api.queue.submit(call.api.intake.from_fields(std::move(call.parameters),
                                                           call.request.header("idempotency-key")));
}

HttpResponse submit_job(ApiCall& call) {
  const double seconds = call.take_wait();
  const auto [batch, is_new] = accept_job(call);
  return json_response(is_new ? http_created : http_ok,
                       job_json(call.api.queue.batch(batch, seconds).at(0)));
}

AcceptedBatch accept_batch(const ApiCall& call) {
  const RequestBody body = call.request.read_body({});
  if (body.fields.size() != 1) throw InputError("send the batch as a JSON body");
  return call.api.queue.submit(
      call.api.intake.from_batch(body.fields[0].value, call.request.header("idempotency-key")));
}

HttpResponse submit_batch(ApiCall& call) {
  const double seconds = call.take_only_wait();
  const auto [id, is_new] = accept_batch(call);
  return json_response(is_new ? http_created : http_ok,
                       batch_json(id, call.api.queue.batch(id, seconds)));
}

HttpResponse list_jobs(ApiCall& call) {
  const int64_t count =
      parse_number("limit", call.take("limit", "100"), int64_t{1}, most_jobs_listed);
  const std::string before = call.take("before", "");
  call.refuse_the_rest();
  ServiceQueue& queue = call.api.queue;
  const int64_t sequence = before.empty() ? INT64_MAX : queue.job(before).sequence;
  const auto jobs = queue.read([&](JobStore& store) { return store.jobs_before(sequence, count); });
  return json_response(http_ok, {{"jobs", jobs_json(jobs)}});
}

HttpResponse get_job(ApiCall& call) {
  return json_response(http_ok, job_json(call.api.queue.job(call.id, call.take_only_wait())));
}

HttpResponse get_batch(ApiCall& call) {
  return json_response(http_ok,
                       batch_json(call.id, call.api.queue.batch(call.id, call.take_only_wait())));
}

HttpResponse cancel_job(ApiCall& call) {
  call.refuse_the_rest();
  call.api.queue.cancel(call.id);
  return get_job(call);
}

HttpResponse cancel_batch(ApiCall& call) {
  call.refuse_the_rest();
  const std::vector<StoredJob> jobs = call.api.queue.batch(call.id);
  // From the back, or each job would start when the one before it is cancelled.
  for (auto job = jobs.rbegin(); job != jobs.rend(); ++job) call.api.queue.cancel(job->id);
  return get_batch(call);
}

HttpResponse get_events(ApiCall& call) {
  const auto seen = parse_number("after", call.take("after", "0"), size_t{0}, size_t{INT32_MAX});
  auto [job, events] = call.api.queue.events(call.id, seen, call.take_only_wait());
  return json_response(http_ok, {{"job", job_json(job)}, {"events", std::move(events)}});
}

HttpResponse get_report(ApiCall& call) {
  const std::string format = call.take("format", "json");
  call.refuse_the_rest();
  const Json report = public_report(call.api.queue, call.id);
  if (format == "json") return json_response(http_ok, report);
  if (format == "html") return html_response(http_ok, render_html(report, call.api.description));
  if (format == "junit")
    return {http_ok, {{"Content-Type", "application/xml"}}, render_junit(report)};
  if (format != "md") throw InputError("format must be json, md, html or junit");
  return {http_ok, {{"Content-Type", "text/markdown; charset=utf-8"}}, render_markdown(report)};
}

struct ApiRoute {
  std::string_view method;
  std::string_view path;
  HttpResponse (*answer)(ApiCall&);
};

constexpr auto api_routes = std::to_array<ApiRoute>({
    {"GET", "/v1/service", describe_service},
    {"GET", "/v1/jobs", list_jobs},
    {"POST", "/v1/jobs", submit_job},
    {"GET", "/v1/jobs/{id}", get_job},
    {"GET", "/v1/jobs/{id}/events", get_events},
    {"GET", "/v1/jobs/{id}/report", get_report},
    {"POST", "/v1/jobs/{id}/cancel", cancel_job},
    {"POST", "/v1/batches", submit_batch},
    {"GET", "/v1/batches/{id}", get_batch},
    {"POST", "/v1/batches/{id}/cancel", cancel_batch},
});

}  // namespace

HttpResponse ServiceApi::answer(const Incoming& request) const {
  access.require_bearer(request);
  constexpr size_t id_position = 3;
  const std::vector<std::string_view> words = split(request.path, '/');
  std::vector<std::string> parts(words.begin(), words.end());
  ApiCall call{*this, request, "", request.query};
  if (parts.size() > id_position) call.id = std::exchange(parts[id_position], "{id}");
  const std::string pattern = join(parts, "/");

  std::vector<std::string> methods;
  for (const ApiRoute& route : api_routes) {
    if (route.path != pattern) continue;
    if (route.method == request.method) return route.answer(call);
    methods.emplace_back(route.method);
  }
  if (methods.empty())
    throw RequestRefused(http_not_found, "there is no such path; see /openapi.json");
  HttpResponse response =
      json_response(http_wrong_method, {{"error", "use " + join(methods, " or ")}});
  response.headers["Allow"] = join(methods);
  return response;
}

std::string_view openapi_description() {
  return
#include "service.openapi.json.inc"
      ;
}

HttpResponse json_response(int status, const Json& body) {
  return {status, {{"Content-Type", "application/json"}}, to_text(body) + "\n"};
}

HttpResponse html_response(int status, std::string body) {
  return {status, {{"Content-Type", "text/html; charset=utf-8"}}, std::move(body)};
}

Json public_report(ServiceQueue& queue, const std::string& id) {
  const StoredJob job = queue.job(id);
  const std::string text = queue.read([&](JobStore& store) { return store.report(id); });
  if (text.empty()) {
    throw RequestRefused(http_conflict, "the job has no report: its state is {}", job.state);
  }
  return public_view(Json::parse(text));
}

}  // namespace kb
