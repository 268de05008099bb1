#include "http/url.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "http/client.hpp"

namespace kb {
namespace {

using testing::HasSubstr;

TEST(Url, KeepsThePrefixAndTheQuery) {
  const Url url = parse_url("url", " HTTPS://Example.org/openai/v1/?api-version=2#top\n");
  EXPECT_EQ(url.origin(), "https://example.org:443");
  EXPECT_EQ(url.path, "/openai/v1");
  EXPECT_EQ(url.query, "api-version=2");
  EXPECT_EQ(parse_url("url", "http://[::1]:8000").origin(), "http://[::1]:8000");
}

TEST(Url, TellsLoopbackFromNamesThatLookLikeIt) {
  for (const char* text : {"http://localhost", "http://127.8.0.1:1", "http://[::1]"}) {
    EXPECT_TRUE(parse_url("url", text).is_loopback()) << text;
  }
  for (const char* text : {"http://localhost.example.org", "http://127.0.0.1.example.org"}) {
    EXPECT_FALSE(parse_url("url", text).is_loopback()) << text;
  }
}

TEST(Url, RefusesWithoutRepeatingAPassword) {
  for (const char* text :
       {"hunter2", "ftp://hunter2", "http://me:hunter2@host", "http://:80/hunter2",
        "http://host:0/hunter2", "http://host/a\r\nhunter2", "http://[::1/hunter2"}) {
    EXPECT_THAT([&] { parse_url("--remote", text); },
                testing::ThrowsMessage<InputError>(
                    testing::AllOf(HasSubstr("--remote: "), testing::Not(HasSubstr("hunter2")))))
        << text;
  }
}

TEST(HttpResponse, ReadsRetryAfterAsSecondsOrAsADate) {
  const auto wait = [](const char* text) {
    return HttpResponse{.headers = {{"retry-after", text}}}.retry_after();
  };
  EXPECT_EQ(wait("120"), 120);
  EXPECT_EQ(wait("0.5"), 0.5);
  EXPECT_EQ(wait("Wed, 21 Oct 2015 07:28:00 GMT"), 0);
  EXPECT_GT(wait("Fri, 31 Dec 2999 23:59:59 GMT"), 1e9);
  for (const char* text : {"", "soon", "-1", "nan"}) EXPECT_EQ(wait(text), std::nullopt) << text;
  EXPECT_EQ(HttpResponse().retry_after(), std::nullopt);
}

}  // namespace
}  // namespace kb
