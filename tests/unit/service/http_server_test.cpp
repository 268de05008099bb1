#include "service/http_server.hpp"

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <thread>

#include "base/error.hpp"

namespace kb {
namespace {

/// Has one connection, so a client that kept it would starve the next.
class SmallServer : public testing::Test {
 protected:
  ~SmallServer() override {
    eventfd_write(stop.get(), 1);
    thread.join();
  }

  static HttpResponse echo(const Incoming& request) {
    try {
      const RequestBody body = request.read_body({});
      return {http_ok, {}, body.fields.empty() ? "nothing" : body.fields[0].value};
    } catch (const RequestRefused& refusal) {
      return {refusal.status(), {}, refusal.what()};
    }
  }

  Descriptor connect_and_send(std::string_view text) const {
    Descriptor client(socket(AF_INET, SOCK_STREAM, 0), "socket");
    const sockaddr_in address{
        AF_INET, htons(static_cast<uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(client.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
              0);
    send(client.get(), text.data(), text.size(), MSG_NOSIGNAL);
    return client;
  }

  std::string exchange(std::string_view text) const {
    const Descriptor client = connect_and_send(text);
    std::string reply(4096, '\0');
    reply.resize(static_cast<size_t>(
        std::max<ssize_t>(recv(client.get(), reply.data(), reply.size(), MSG_WAITALL), 0)));
    return reply;
  }

  HttpServer server{"127.0.0.1", 0, {.body_bytes = 10, .connections = 1, .patience_seconds = 1}};
  int port = server.port();
  Descriptor stop{eventfd(0, 0), "eventfd"};
  std::thread thread{[this] { server.run(echo, stop.get(), [] {}); }};
};

TEST_F(SmallServer, DropsAClientThatTrickles) {
  {
    const Descriptor slow = connect_and_send("GET / HTTP/1.1\r\nName: ");
    int sent = 0;
    for (pollfd reply{slow.get(), POLLIN, 0}; sent < 1000 && poll(&reply, 1, 50) == 0; ++sent) {
      send(slow.get(), "x", 1, MSG_NOSIGNAL);
    }
    EXPECT_LT(sent, 1000);
  }
  EXPECT_THAT(exchange("GET / HTTP/1.1\r\n\r\n"), testing::EndsWith("nothing"));
}

TEST_F(SmallServer, BoundsBodiesAndHeaders) {
  using testing::EndsWith;
  using testing::StartsWith;
  const std::string chunked =
      "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n6\r\nabcdef\r\n";
  EXPECT_THAT(exchange(chunked + "0\r\n\r\n"), EndsWith("abcdef"));
  EXPECT_THAT(exchange(chunked + "6\r\nabcdef\r\n0\r\n\r\n"), StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(exchange("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n"),
              StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(exchange("POST /a%0Ab HTTP/1.1\r\n\r\n"), EndsWith("nothing"));
  std::string crowded = "GET / HTTP/1.1\r\n";
  while (crowded.size() < 50'000) crowded += "Name: " + std::string(1000, 'x') + "\r\n";
  EXPECT_THAT(exchange(crowded + "\r\n"), StartsWith("HTTP/1.1 400"));
}

TEST_F(SmallServer, DoesNotShareItsPort) {
  EXPECT_THROW(HttpServer("127.0.0.1", port, {}), InputError);
}

}  // namespace
}  // namespace kb
