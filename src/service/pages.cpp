#include "service/pages.hpp"

#include <algorithm>

#include "report/report.hpp"

namespace kb {
namespace {

constexpr size_t most_bytes_before_token = 4096;

/// The ID of a name as in "run-ID.html", or nothing.
std::optional<std::string> id_in_name(const std::string& name, std::string_view prefix) {
  constexpr std::string_view extension = ".html";
  if (!name.starts_with(prefix) || !name.ends_with(extension)) return std::nullopt;
  return name.substr(prefix.size(), name.size() - prefix.size() - extension.size());
}

std::string status_page(const Site& site, const StoredJob& job) {
  if (job.is_open()) {
    return site.message_page(job.state == "queued" ? "Queued" : "Running",
                             "The result will appear here.", true);
  }
  return site.message_page(job.state == "finished" ? "Not on the boards" : "No result",
                           job.result["message"].get<std::string>(), false);
}

std::string token_among(const FormFields& fields) {
  const auto found = std::ranges::find(fields, "token", &FormField::name);
  return found == fields.end() ? "" : found->value;
}

}  // namespace

ServicePages::ServicePages(const ServiceApi& api) : api_(api) { add_new_runs(); }

void ServicePages::add_new_runs() {
  const std::unique_lock lock(mutex_);
  ServiceQueue& queue = api_.queue;
  for (const BoardEntry& entry :
       queue.read([&](JobStore& store) { return store.board_after(last_sequence_); })) {
    try {
      site_.add(entry.id, Json::parse(entry.summary));
    } catch (const InputError&) {
      // Another version wrote the summary.
      const std::string report =
          queue.read([&](JobStore& store) { return store.report(entry.id); });
      site_.add(entry.id, summarize_run(Json::parse(report)));
    }
    last_sequence_ = entry.sequence;
  }
}

HttpResponse ServicePages::answer(const Incoming& request) {
  api_.access.require_own_site(request);
  if (request.method == "POST" && request.path == "/upload") return upload(request);
  if (request.method != "GET" || !request.path.starts_with('/')) {
    throw RequestRefused(http_not_found, "there is no such form");
  }
  if (request.path == "/openapi.json") {
    return {http_ok, {{"Content-Type", "application/json"}}, std::string(openapi_description())};
  }
  return page(request.path == "/" ? "index.html" : request.path.substr(1));
}

HttpResponse ServicePages::page(const std::string& name) {
  if (const auto id = id_in_name(name, "report-")) {
    return html_response(http_ok, render_html(public_report(api_.queue, *id), api_.description));
  }
  // First, so that a job that has finished by now is on the site below.
  const auto id = id_in_name(name, "run-");
  const std::optional<StoredJob> job = id ? std::optional(api_.queue.job(*id)) : std::nullopt;
  add_new_runs();
  const std::shared_lock lock(mutex_);
  if (std::optional<std::string> page = site_.page(name))
    return html_response(http_ok, std::move(*page));
  if (!job) throw RequestRefused(http_not_found, "there is no such page");
  return html_response(http_ok, status_page(site_, *job));
}

HttpResponse ServicePages::upload(const Incoming& request) const {
  // The form has the token before the file, so a stranger's file is never taken in.
  RequestBody body = request.read_body([&](const FormFields& fields) {
    if (fields.back().value.size() > most_bytes_before_token) {
      api_.access.require_token(token_among(fields));
    }
  });
  api_.access.require_token(token_among(body.fields));
  std::erase_if(body.fields, [](const FormField& field) { return field.name == "token"; });
  const std::string batch =
      api_.queue.submit(api_.intake.from_fields(std::move(body.fields), "")).id;
  // Relative, as a proxy may serve the site under a path.
  return {http_see_other, {{"Location", "run-" + api_.queue.batch(batch).at(0).id + ".html"}}};
}

std::string ServicePages::refusal_page(std::string_view reason) {
  const std::shared_lock lock(mutex_);
  return site_.message_page("Not accepted", reason, false);
}

}  // namespace kb
