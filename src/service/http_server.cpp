#include "service/http_server.hpp"

#include <httplib.h>
#include <poll.h>

#include <future>
#include <list>

#include "base/error.hpp"
#include "base/text.hpp"
#include "service/peer.hpp"

namespace kb {
namespace {

constexpr size_t most_header_bytes = 32 << 10;
constexpr size_t most_form_fields = 200;
/// Memory for all bodies together, in bodies of the largest size.
constexpr size_t bodies_at_once = 8;
constexpr int pause_when_full_ms = 10;

/// Has the virtual functions of httplib's old and new versions, so none can be marked `override`.
// NOLINTBEGIN(modernize-use-override)
class PeerStream final : public httplib::Stream {
 public:
  explicit PeerStream(Peer& peer) : peer_(peer) {}

  bool is_readable() const { return peer_.has_buffered(); }
  bool is_writable() const { return true; }
  bool wait_readable() const { return true; }
  bool wait_writable() const { return true; }
  ssize_t read(char* bytes, size_t size) { return peer_.read({bytes, size}); }
  ssize_t write(const char* bytes, size_t size) { return peer_.write({bytes, size}); }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  int socket() const { return peer_.socket(); }
  time_t duration() const { return 0; }

 private:
  Peer& peer_;
};
// NOLINTEND(modernize-use-override)

/// The bytes of one body, out of those that all may hold together.
class BodyShare {
 public:
  explicit BodyShare(std::atomic<size_t>& total) : total_(total) {}
  BodyShare(const BodyShare&) = delete;
  BodyShare& operator=(const BodyShare&) = delete;
  ~BodyShare() { total_ -= own_; }

  void grow(size_t bytes, size_t most) {
    own_ += bytes;
    const size_t total = total_ += bytes;
    require_fit(own_, most);
    if (total > bodies_at_once * most) {
      throw RequestRefused(http_busy, "too many uploads are under way; try again shortly");
    }
  }

  static void require_fit(size_t bytes, size_t most) {
    if (bytes <= most) return;
    throw RequestRefused(http_too_large, "the upload is larger than {:g} MB",
                         static_cast<double>(most) / 1e6);
  }

 private:
  std::atomic<size_t>& total_;
  size_t own_ = 0;
};

class RequestParser final : public httplib::Server {
 public:
  RequestParser(const HttpServer::Handler& handler, const ConnectionLimits& limits)
      : handler_(handler), limits_(limits) {
    set_payload_max_length(SIZE_MAX);
    // Only a route is given a reader for the body. All else is answered before a body is read.
    Post("[^]*",
         [this](const httplib::Request& request, httplib::Response& response,
                const httplib::ContentReader& reader) { answer(request, response, &reader); });
    set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      if (request.method == "POST" && request.path.size() < longest_route) {
        return HandlerResponse::Unhandled;
      }
      answer(request, response, nullptr);
      return HandlerResponse::Handled;
    });
  }

  void converse(Peer& peer) {
    current_peer = &peer;
    peer.allow(most_header_bytes);
    PeerStream stream(peer);
    process(*this, stream, [](httplib::Request& request) {
      // Ranges would multiply a response, and some builds would compress it for seconds.
      request.ranges.clear();
      request.headers.erase("Accept-Encoding");
    });
    peer.say_goodbye();
  }

 private:
  /// A route's pattern is matched by recursion over the path.
  static constexpr size_t longest_route = 256;
  static inline thread_local Peer* current_peer = nullptr;

  static void process(auto& self, PeerStream& stream,
                      const std::function<void(httplib::Request&)>& prepare) {
    bool closed = false;
    if constexpr (requires { self.process_request(stream, true, closed, prepare); }) {
      self.process_request(stream, true, closed, prepare);
    } else {
      self.process_request(stream, "", 0, "", 0, true, closed, prepare);
    }
  }

  void answer(const httplib::Request& request, httplib::Response& response,
              const httplib::ContentReader* reader) {
    Incoming incoming{.method = request.method == "HEAD" ? "GET" : request.method,
                      .path = request.path};
    for (const auto& [name, value] : request.params) incoming.query.push_back({name, value});
    for (const auto& [name, value] : request.headers) incoming.headers[to_lower(name)] = value;
    incoming.read_body = [&](const std::function<void(const FormFields&)>& inspect) {
      return reader != nullptr ? read_body(request, *reader, inspect) : RequestBody();
    };
    HttpResponse reply = handler_(incoming);
    current_peer->allow(0);
    response.status = reply.status;
    for (const auto& [name, value] : reply.headers) response.set_header(name, value);
    response.body = std::move(reply.body);
  }

  RequestBody read_body(const httplib::Request& request, const httplib::ContentReader& reader,
                        const std::function<void(const FormFields&)>& inspect) {
    if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding"))
      return {};
    const size_t most = limits_.body_bytes;
    BodyShare::require_fit(
        std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10), most);
    // The framing of chunks and parts is read too.
    current_peer->allow(2 * most + most_header_bytes);
    const auto share = std::make_shared<BodyShare>(body_bytes_);
    FormFields fields;
    const auto begin_field = [&](const auto& part) {
      fields.push_back({part.name, ""});
      return fields.size() <= most_form_fields;
    };
    const auto append = [&](const char* bytes, size_t size) {
      if (inspect) inspect(fields);
      share->grow(size, most);
      fields.back().value.append(bytes, size);
      return true;
    };
    const bool is_form = request.is_multipart_form_data();
    if (!is_form) fields.emplace_back();
    if (!(is_form ? reader(begin_field, append) : reader(append))) {
      throw RequestRefused(http_bad_request, "the body is malformed, or was cut short or too slow");
    }
    return {std::move(fields), share};
  }

  const HttpServer::Handler& handler_;
  const ConnectionLimits& limits_;
  std::atomic<size_t> body_bytes_ = 0;
};

}  // namespace

std::string Incoming::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

HttpServer::HttpServer(const std::string& host, int port, const ConnectionLimits& limits)
    : limits_(limits) {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found)) {
    throw InputError("cannot listen on '{}': {}", host, gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> address(found, freeaddrinfo);
  listener_ = {socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0),
               "cannot open a socket"};
  const int on = 1;
  setsockopt(listener_.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  setsockopt(listener_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  if (bind(listener_.get(), address->ai_addr, address->ai_addrlen) != 0 ||
      listen(listener_.get(), SOMAXCONN) != 0) {
    throw InputError("cannot listen on {}, port {}: {}; choose another --port or --host", host,
                     port, std::generic_category().message(errno));
  }
}

int HttpServer::port() const {
  // Both families have the port in the same place.
  sockaddr_in6 address{};
  socklen_t size = sizeof address;
  getsockname(listener_.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin6_port);
}

void HttpServer::run(const Handler& handler, int stop_fd, const std::function<void()>& on_stop) {
  RequestParser parser(handler, limits_);
  const auto converse = [&](Descriptor socket) {
    Peer peer(std::move(socket), stop_fd, limits_.patience_seconds);
    parser.converse(peer);
  };
  std::list<std::future<void>> connections;
  for (bool is_full = false;;) {
    std::array<pollfd, 2> watched{{{stop_fd, POLLIN, 0}, {listener_.get(), POLLIN, 0}}};
    poll(watched.data(), is_full ? 1 : 2, is_full ? pause_when_full_ms : -1);
    if (watched[0].revents != 0) break;
    connections.remove_if([](const std::future<void>& connection) {
      return connection.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    is_full = connections.size() >= limits_.connections;
    if (is_full) continue;
    try {
      Descriptor socket(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC), "cannot accept");
      connections.push_back(std::async(std::launch::async, converse, std::move(socket)));
    } catch (const std::system_error&) {
      // The process is out of descriptors or threads, or the client has gone.
      is_full = true;
    }
  }
  listener_ = {};
  on_stop();
}

}  // namespace kb
