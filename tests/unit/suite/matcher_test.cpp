#include "suite/matcher.hpp"

#include "scratch_suite.hpp"

namespace kb {
namespace {

/// The exports in the order they would be picked, found by removing each winner in turn.
std::string preference(const std::string& name, Exports exports) {
  MatcherRegistry matchers("matcher");
  add_builtin_matchers(matchers);
  const TaskSpec task{.name = name, .function_name = "schema_name"};
  std::vector<std::string> order;
  while (const std::optional<Target> target = matchers.get("cann")->match(task, exports)) {
    const bool is_operator = target->place == Target::Place::torch_ops;
    order.push_back((is_operator ? "ops." : "") + target->name);
    if (std::erase(is_operator ? exports.operators : exports.functions, target->name) == 0) break;
  }
  return join(order, " ");
}

TEST(Matcher, TriesEachFormInOrder) {
  EXPECT_EQ(
      preference("ROIAlign3D", {.functions = {"RoiAlign3d", "schema_name", "ROIAlign3D",
                                              "roialign3d", "roi_align_3d", "roi_align_3_d",
                                              "roi_align3_d", "roi_align", "r_o_i_align3_d"}}),
      "r_o_i_align3_d roi_align3_d roi_align_3_d roi_align_3d roialign3d ROIAlign3D "
      "schema_name RoiAlign3d");
}

TEST(Matcher, PrefersRegisteredOperatorsToFunctions) {
  EXPECT_EQ(preference("TopK", {{"SCHEMA_NAME", "schema_name"}, {"top_k", "top"}}),
            "ops.schema_name top_k ops.SCHEMA_NAME");
}

TEST(Nearest, PrefersOneSlipThenNamesThatHoldTheWord) {
  EXPECT_EQ(join(nearest("timeout", {"repeat", "build_timeout", "level", "TimeOuts"}, 3)),
            "TimeOuts, build_timeout, repeat");
}

}  // namespace
}  // namespace kb
