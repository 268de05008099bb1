#include "cluster/node_queue.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace kb {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// The operator of "b2" is b.
NodeQueue queue_of(const std::vector<std::string>& ids) {
  std::vector<QueuedCase> cases;
  cases.reserve(ids.size());
  for (const std::string& id : ids) cases.push_back({id, static_cast<size_t>(id.front())});
  return NodeQueue(cases);
}

std::string judge_next(NodeQueue& queue, size_t node) {
  std::string id = queue.take(node).value_or("");
  if (!id.empty()) queue.finish(id);
  return id;
}

TEST(NodeQueue, KeepsAnOperatorOnOneNodeUntilAnotherWouldIdle) {
  NodeQueue queue = queue_of({"a1", "a2", "b1", "a3", "b2", "a4"});
  std::vector<std::string> taken;
  for (const size_t node : {0, 1, 1, 0, 1, 0, 1}) taken.push_back(judge_next(queue, node));
  EXPECT_THAT(taken, ElementsAre("a1", "b1", "b2", "a2", "a3", "a4", ""));
  EXPECT_TRUE(queue.is_done());
}

TEST(NodeQueue, GivesANodeWhatItHasCachedThenWhatNoNodeHas) {
  NodeQueue queue = queue_of({"a1", "a2", "b1", "c1"});
  queue.join(0, {"c1", "not planned"});
  queue.join(1, {"a1", "a2"});
  EXPECT_EQ(judge_next(queue, 0), "c1");
  EXPECT_EQ(judge_next(queue, 0), "b1");
  EXPECT_EQ(judge_next(queue, 0), "a1");
}

TEST(NodeQueue, RunsTheCasesOfADeadJudgeLastAndAlone) {
  NodeQueue queue = queue_of({"a1", "a2", "a3"});
  queue.take(0);
  queue.take(0);
  EXPECT_THAT(queue.leave(0, true), IsEmpty());
  EXPECT_FALSE(queue.holds(0, "a1"));

  EXPECT_EQ(queue.take(1), "a3");
  EXPECT_EQ(queue.take(1), std::nullopt);
  queue.finish("a3");
  EXPECT_EQ(queue.take(1), "a1");
  EXPECT_EQ(queue.take(1), std::nullopt);
  EXPECT_THAT(queue.leave(1, true), IsEmpty());

  EXPECT_EQ(judge_next(queue, 2), "a2");
  EXPECT_EQ(queue.take(2), "a1");
  EXPECT_THAT(queue.leave(2, true), ElementsAre("a1"));
  EXPECT_TRUE(queue.is_done());
}

TEST(NodeQueue, OffersADeclinedCaseToEachNodeOnce) {
  NodeQueue queue = queue_of({"a1"});
  queue.decline(queue.take(0).value());
  EXPECT_EQ(queue.take(0), std::nullopt);
  EXPECT_THAT(queue.drop_declined_by_all({0, 1}), IsEmpty());
  queue.decline(queue.take(1).value());
  EXPECT_THAT(queue.drop_declined_by_all({0, 1}), ElementsAre("a1"));
  EXPECT_TRUE(queue.is_done());
}

RC_GTEST_PROP(NodeQueue, EndsEachCaseOnceWhateverTheNodesDo, (const std::vector<uint8_t>& moves)) {
  const std::vector<std::string> ids{"a1", "a2", "b1", "b2", "b3", "c1"};
  NodeQueue queue = queue_of(ids);
  std::multiset<std::string> ended;
  const auto end = [&](const std::vector<std::string>& more) {
    ended.insert(more.begin(), more.end());
  };
  std::array<std::vector<std::string>, 3> held;
  for (const uint8_t move : moves) {
    const size_t node = move % 3;
    const int action = move / 3 % 6;
    if (action == 0) {
      end(queue.leave(node, true));
      held[node].clear();
    } else if (action > 2 || held[node].empty()) {
      if (const auto id = queue.take(node)) held[node].push_back(*id);
    } else {
      const std::string id = held[node].back();
      held[node].pop_back();
      RC_ASSERT(queue.holds(node, id));
      action == 1 ? queue.decline(id) : (queue.finish(id), end({id}));
    }
    end(queue.drop_declined_by_all({0, 1, 2}));
  }
  for (size_t node = 0; node < held.size(); ++node) end(queue.leave(node, false));
  for (std::string id; !(id = judge_next(queue, held.size())).empty();) end({id});
  RC_ASSERT(queue.is_done());
  RC_ASSERT(ended == std::multiset(ids.begin(), ids.end()));
}

}  // namespace
}  // namespace kb
