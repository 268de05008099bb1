#include "cluster/shared_entries.hpp"

#include <gtest/gtest.h>

namespace kb {
namespace {

using State = SharedEntries::State;

class Sharing : public testing::Test {
 protected:
  TemporaryDirectory directory;
  Cache cache{directory.path(), 1 << 20};
  SharedEntries entries{cache};
  std::string key = Digest().add("peaks").hex();
};

TEST_F(Sharing, HasOneNodeMakeWhatAllUseInThisRunAndTheNext) {
  EXPECT_EQ(entries.ask(0, key), State::yours);
  EXPECT_EQ(entries.ask(1, key), State::being_made);
  entries.put(key, {1.5, "wheel"}, 1);
  EXPECT_EQ(entries.ask(1, key), State::ready);

  SharedEntries later(cache);
  ASSERT_EQ(later.ask(2, key), State::ready);
  EXPECT_EQ(later.at(key).facts, 1.5);
  EXPECT_EQ(*later.at(key).payload, "wheel");
}

TEST_F(Sharing, PassesTheWorkOnUnlessItIsHopeless) {
  entries.ask(0, key);
  entries.leave(1, true);
  EXPECT_EQ(entries.ask(2, key), State::being_made);
  entries.leave(0, false);
  EXPECT_EQ(entries.ask(2, key), State::yours);
  entries.release(key);
  EXPECT_EQ(entries.ask(3, key), State::yours);
  entries.leave(3, true);
  EXPECT_EQ(entries.ask(2, key), State::hopeless);
}

}  // namespace
}  // namespace kb
