#pragma once

// httplib parses and writes HTTP. The connections are kept here, since its own loop gives a client
// no deadline, shares its port with whoever asks, and has a backlog of five.

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "http/client.hpp"
#include "service/refusal.hpp"

namespace kb {

struct FormField {
  std::string name;
  std::string value;
};

using FormFields = std::vector<FormField>;

struct RequestBody {
  /// The parts of a multipart form. Any other body is one field without a name.
  FormFields fields;
  /// Counts against the memory for all bodies until it is destroyed.
  std::shared_ptr<void> reservation;
};

struct Incoming {
  /// HEAD comes as GET.
  std::string method;
  /// Decoded.
  std::string path;
  FormFields query;
  /// By name in lower case.
  std::map<std::string, std::string> headers;
  /// For a POST, whose body stays unread until then. `inspect`, if given, sees the fields so far
  /// before each piece is added to the last, and may refuse. Throws RequestRefused.
  std::function<RequestBody(const std::function<void(const FormFields&)>& inspect)> read_body;

  std::string header(const std::string& name) const;
};

struct ConnectionLimits {
  size_t body_bytes = 100'000'000;
  /// Each has a thread. More wait in the kernel's backlog.
  size_t connections = 512;
  /// How long a client may keep the server waiting.
  double patience_seconds = 10;
};

/// Answers one request on each connection.
class HttpServer {
 public:
  /// Is called on many threads at once, and must not throw.
  using Handler = std::function<HttpResponse(const Incoming&)>;

  /// Listens at once; port 0 is any free one. Throws InputError.
  HttpServer(const std::string& host, int port, const ConnectionLimits& limits);

  int port() const;

  /// Serves until `stop_fd` is readable. Then calls `on_stop`, and waits for the handlers.
  void run(const Handler& handler, int stop_fd, const std::function<void()>& on_stop);

 private:
  ConnectionLimits limits_;
  Descriptor listener_;
};

}  // namespace kb
