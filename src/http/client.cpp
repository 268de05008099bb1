#include "http/client.hpp"

#include <fcntl.h>
#include <httplib.h>

#include <charconv>
#include <csignal>
#include <future>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/phases.hpp"
#include "base/text.hpp"

namespace kb {
namespace {

constexpr size_t largest_response = 100'000'000;
constexpr time_t connect_seconds = 15;
constexpr std::chrono::milliseconds cancellation_check{20};

/// Ends an exchange from another thread. httplib's own stop() waits while it connects.
class SocketBreaker {
 public:
  void watch(int socket) {
    const std::lock_guard lock(mutex_);
    // A copy, because httplib may close the socket, and its number be reused, at any time.
    socket_ = Descriptor(fcntl(socket, F_DUPFD_CLOEXEC, 0), "cannot watch a connection");
  }

  void cut() {
    const std::lock_guard lock(mutex_);
    if (socket_.get() >= 0) shutdown(socket_.get(), SHUT_RDWR);
  }

 private:
  std::mutex mutex_;
  Descriptor socket_;
};

httplib::Request to_httplib(const Url& url, HttpRequest& request) {
  httplib::Request converted;
  converted.method = request.method;
  converted.path = url.path + request.path;
  if (!converted.path.starts_with('/')) converted.path.insert(0, 1, '/');
  if (!url.query.empty()) {
    converted.path += (request.path.find('?') == std::string::npos ? '?' : '&') + url.query;
  }
  request.headers.emplace("User-Agent", "kernel-bench/" KERNEL_BENCH_VERSION);
  for (const auto& [name, value] : request.headers) {
    if (std::ranges::any_of(name + value, [](unsigned char byte) { return byte < ' '; })) {
      throw InputError("the HTTP header {} holds a line break or a control character", name);
    }
    converted.headers.emplace(name, value);
  }
  converted.body = std::move(request.body);
  return converted;
}

/// For this thread. OpenSSL writes to its socket without MSG_NOSIGNAL.
void block_broken_pipe_signal() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

HttpError explain_failure(httplib::Error error, const std::string& server) {
  using enum HttpError::Cause;
  if (error == httplib::Error::Connection || error == httplib::Error::ConnectionTimeout) {
    return {unreachable, "cannot connect to " + server};
  }
  if (error == httplib::Error::SSLConnection) {
    return {unreachable, "cannot set up TLS with " + server + "; does it speak plain http://?"};
  }
  // Later versions have one more error of this kind, for a certificate of another host.
  const std::string reason = httplib::to_string(error);
  if (to_lower(reason).find("verification") != std::string::npos) {
    return {untrusted, fmt::format("the certificate of {} is not trusted, or is for another host; "
                                   "SSL_CERT_FILE names the authorities to trust",
                                   server)};
  }
  return {broken, fmt::format("the connection to {} broke ({})", server, reason)};
}

}  // namespace

std::optional<double> HttpResponse::retry_after() const {
  const auto found = headers.find("retry-after");
  if (found == headers.end()) return std::nullopt;
  const std::string& text = found->second;
  double seconds = 0;
  const char* end = text.data() + text.size();
  if (!text.empty() && std::from_chars(text.data(), end, seconds).ptr == end && seconds >= 0) {
    return seconds;
  }
  std::tm date{};
  if (strptime(text.c_str(), "%a, %d %b %Y %H:%M:%S GMT", &date) == nullptr) return std::nullopt;
  return std::max(0.0, std::difftime(timegm(&date), std::time(nullptr)));
}

HttpResponse HttpClient::send(HttpRequest request) const {
  using enum HttpError::Cause;
  const std::string server = url.origin() + (proxy ? " through the proxy " + proxy->origin() : "");
  SocketBreaker breaker;
  httplib::Client client(url.origin());
  client.set_socket_options([&breaker](int socket) { breaker.watch(socket); });
  client.set_tcp_nodelay(true);
  client.set_connection_timeout(connect_seconds);
  // These count silences. The loop below ends the exchange before they can.
  const auto longest_silence = static_cast<time_t>(request.timeout_seconds) + connect_seconds;
  client.set_read_timeout(longest_silence);
  client.set_write_timeout(longest_silence);
  if (proxy) client.set_proxy(proxy->host, proxy->port);

  HttpResponse response;
  httplib::Request converted = to_httplib(url, request);
  converted.content_receiver = [&response](const char* data, size_t size, auto, auto) {
    return response.body.append(data, size).size() <= largest_response;
  };
  auto exchange = std::async(std::launch::async, [&] {
    block_broken_pipe_signal();
    return client.send(converted);
  });
  const Stopwatch watch;
  std::optional<HttpError::Cause> cut_for;
  while (exchange.wait_for(cancellation_check) != std::future_status::ready) {
    if (watch.seconds() > request.timeout_seconds) cut_for = timed_out;
    if (is_cancelled && is_cancelled()) cut_for = cancelled;
    if (cut_for) breaker.cut();
  }

  const httplib::Result result = exchange.get();
  if (cut_for == cancelled) throw HttpError(cancelled, "interrupted while waiting for " + server);
  if (cut_for == timed_out) {
    throw HttpError(timed_out,
                    fmt::format("{} did not answer within {} s", server, request.timeout_seconds));
  }
  if (response.body.size() > largest_response) {
    throw HttpError(too_large, fmt::format("the response of {} is larger than {} MB", server,
                                           largest_response / 1'000'000));
  }
  if (!result) throw explain_failure(result.error(), server);
  response.status = result->status;
  for (const auto& [name, value] : result->headers) response.headers[to_lower(name)] = value;
  return response;
}

}  // namespace kb
