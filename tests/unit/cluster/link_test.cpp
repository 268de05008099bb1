#include "cluster/link.hpp"

#include <gtest/gtest.h>

#include "process/pipes.hpp"

namespace kb {
namespace {

TEST(NodeLink, CarriesMessagesOfAnySizeWholeAndInOrder) {
  auto [near, far] = open_socket_pair();
  NodeLink sender(std::move(near));
  NodeLink receiver(std::move(far));
  std::vector<std::string> payloads;
  for (size_t number = 0; number < 200; ++number) {
    // Empty ones, and some that no socket's buffer holds.
    const size_t size = number % 50 == 7 ? 1'000'003 : number % 3 * number;
    std::string& payload = payloads.emplace_back(size, '\0');
    for (size_t at = 0; at < size; ++at) payload[at] = static_cast<char>(at % 251 + number);
    sender.send(PackedMessage({{"number", number}}, payload));
  }
  for (size_t number = 0; number < payloads.size(); ++number) {
    std::optional<LinkMessage> message;
    while (!(message = receiver.take())) {
      sender.write_some();
      ASSERT_TRUE(receiver.read_some());
    }
    EXPECT_EQ(message->head.at("number"), number);
    EXPECT_TRUE(message->payload == payloads[number]) << number;
  }
}

}  // namespace
}  // namespace kb
