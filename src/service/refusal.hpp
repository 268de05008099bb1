#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace kb {

enum HttpStatus : int {
  http_ok = 200,
  http_created = 201,
  http_see_other = 303,
  http_bad_request = 400,
  http_unauthorized = 401,
  http_forbidden = 403,
  http_not_found = 404,
  http_wrong_method = 405,
  http_conflict = 409,
  http_too_large = 413,
  http_unusable = 422,
  http_busy = 429,
  http_server_error = 500,
  http_no_room = 507,
};

/// A request that is turned down. The message goes to the client as it is.
class RequestRefused : public std::runtime_error {
 public:
  template <typename... Args>
  RequestRefused(HttpStatus status, fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)), status_(status) {}

  HttpStatus status() const { return status_; }

 private:
  HttpStatus status_;
};

}  // namespace kb
