#include <gmock/gmock.h>

#include "base/error.hpp"
#include "cluster/node_kind.hpp"
#include "cluster/reservation.hpp"

namespace kb {
namespace {

Json ray_node(const char* total, const char* free) {
  return {{"total", Json::parse(total)}, {"free", Json::parse(free)}};
}

/// Its options, and whether it is free.
std::string reserved(const char* device, const char* free, bool needs_all_cards = false) {
  const Json node = ray_node(R"({"CPU": 64.0, "NPU": 8.0, "GPU": 2.0})", free);
  const Reservation reservation = reserve_on(node, device, needs_all_cards).value();
  return to_text(reservation.options) + (reservation.is_free ? "" : " busy");
}

TEST(Reservation, TakesAllOfANodeForTheCpu) {
  EXPECT_EQ(reserved("cpu", R"({"CPU": 64})"), R"({"num_cpus":64})");
  EXPECT_EQ(reserved("cpu", R"({"CPU": 63.5})"), R"({"num_cpus":64} busy)");
}

TEST(Reservation, TakesTheFreeCardsWithTheirCores) {
  EXPECT_EQ(reserved("npu", R"({"CPU": 64, "NPU": 2.5})"),
            R"({"num_cpus":16,"resources":{"NPU":2}})");
  EXPECT_EQ(reserved("npu", R"({"CPU": 5, "NPU": 8})"), R"({"num_cpus":5,"resources":{"NPU":8}})");
  EXPECT_EQ(reserved("npu", R"({"NPU": 8})"), R"({"num_cpus":1,"resources":{"NPU":8}} busy)");
  EXPECT_EQ(reserved("npu", "{}"), R"({"num_cpus":64,"resources":{"NPU":8}} busy)");
  EXPECT_EQ(reserved("npu", R"({"CPU": 64, "NPU": 2})", true),
            R"({"num_cpus":64,"resources":{"NPU":8}} busy)");
  EXPECT_EQ(reserved("cuda", R"({"CPU": 64, "GPU": 2})"), R"({"num_cpus":64,"num_gpus":2})");
}

TEST(Reservation, FollowsWhatTheClusterHas) {
  const Json head = ray_node(R"({"CPU": 4})", "{}");
  const Json cards = ray_node(R"({"NPU": 1})", "{}");
  EXPECT_EQ(device_on(Json::array({head, cards}), ""), "npu");
  EXPECT_EQ(device_on(Json::array({head, cards}), "cpu"), "cpu");
  EXPECT_EQ(device_on(Json::array({head}), ""), "cpu");
  EXPECT_THROW(device_on(Json::array({head}), "npu"), InputError);
  EXPECT_FALSE(reserve_on(head, "npu", false));
  EXPECT_FALSE(reserve_on(cards, "cpu", false));
}

TEST(NodeKind, RanksByCapacityInAnyOrder) {
  const Json a{{"hardware", "a"}};
  const Json b{{"hardware", "b"}};
  EXPECT_THAT(rank_kinds({{b, 4}, {a, 6}, {b, 4}}), testing::ElementsAre(b, a));
  EXPECT_EQ(rank_kinds({{a, 4}, {b, 4}}), rank_kinds({{b, 4}, {a, 4}}));
}

TEST(NodeKind, TellsChipsApartThatShareAnchors) {
  const Json chosen{{"hardware", "910b2"}, {"npu", "Ascend910B2"}};
  EXPECT_EQ(kind_difference(chosen, chosen), "");
  EXPECT_EQ(kind_difference({{"hardware", "910b2"}, {"npu", "Ascend910_9362"}}, chosen),
            R"(its npu is "Ascend910_9362", not "Ascend910B2")");
  EXPECT_NE(kind_difference({{"hardware", "910b2"}}, chosen), "");
  EXPECT_NE(kind_difference(chosen, {{"hardware", "910b2"}}), "");
}

}  // namespace
}  // namespace kb
