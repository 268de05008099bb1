#pragma once

#include "service/access.hpp"
#include "service/intake.hpp"
#include "service/queue.hpp"

namespace kb {

/// Everything under /v1/, as web/service.openapi.json describes it.
struct ServiceApi {
  ServiceQueue& queue;
  Intake& intake;
  const AccessRules& access;
  /// What GET /v1/service says that never changes.
  Json facts;
  /// The suite's description for HTML reports, or empty.
  fs::path description;

  /// Throws RequestRefused or InputError.
  HttpResponse answer(const Incoming& request) const;
};

std::string_view openapi_description();

HttpResponse json_response(int status, const Json& body);
HttpResponse html_response(int status, std::string body);

/// What the submitter may see of a job's report. Throws RequestRefused if it has none.
Json public_report(ServiceQueue& queue, const std::string& id);

}  // namespace kb
