#pragma once

#include <shared_mutex>

#include "board/site.hpp"
#include "service/api.hpp"

namespace kb {

/// What a browser sees: the boards, each run's pages and the upload form.
class ServicePages {
 public:
  explicit ServicePages(const ServiceApi& api);

  /// Throws RequestRefused or InputError.
  HttpResponse answer(const Incoming& request);

  std::string refusal_page(std::string_view reason);

 private:
  void add_new_runs();
  HttpResponse page(const std::string& name);
  HttpResponse upload(const Incoming& request) const;

  const ServiceApi& api_;
  std::shared_mutex mutex_;
  Site site_{{.takes_uploads = true, .links_reports = true}};
  /// Of the last run on the site. Jobs finish in the order in which they came.
  int64_t last_sequence_ = 0;
};

}  // namespace kb
