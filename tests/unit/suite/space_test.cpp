#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "scratch_suite.hpp"
#include "suite/interpreter.hpp"
#include "suite/spec_fields.hpp"
#include "suite/unseen.hpp"

namespace kb {
namespace {

std::string value_of(std::string_view text) {
  try {
    std::vector<std::string> names;
    Dice dice({});
    return to_text(
        to_json(Interpreter(dice).evaluate(read_expression(Node::string(text, 1), names))));
  } catch (const Malformed& fault) {
    return fault.what();
  }
}

std::vector<CaseSpec> first_unseen(const TaskSpec& task, size_t count, uint64_t key) {
  UnseenCases source(task, Loaders().cases(task), {.key = key});
  std::vector<CaseSpec> cases;
  for (std::optional<CaseSpec> spec; cases.size() < count && (spec = source.next());) {
    cases.push_back(*spec);
  }
  return cases;
}

/// The task's one public case is int8[2].
std::vector<CaseSpec> drawn_from(std::string_view file, std::string_view text, size_t count,
                                 uint64_t key = 1) {
  const ScratchSuite suite;
  suite.add_task("op");
  write_file(suite.root() / "op" / file, text);
  return first_unseen(suite.tasks().at(0), count, key);
}

std::vector<std::string> descriptions_of(const std::vector<CaseSpec>& cases) {
  std::vector<std::string> lines;
  lines.reserve(cases.size());
  for (const CaseSpec& spec : cases) {
    lines.push_back(fmt::format("{} {} {}", spec.id, describe_inputs(spec), to_text(spec.attrs)));
  }
  return lines;
}

const Shape& shape_at(const CaseSpec& spec, size_t input) {
  return spec.inputs.at(input).tensors.at(0).shape;
}

TEST(Expression, MeansWhatItDoesInPython) {
  for (const auto& [given, expected] : std::initializer_list<Example>{
           {"1 + 2 * 3 - 4 - 5", "-2"},
           {"-(1 + 2) * 3", "-9"},
           {"[-7 // 2, -7 % 3, 7 % -3, 6 // -3, 7 / 2, 0.5 * 3]", "[-4,2,-2,-2,3.5,1.5]"},
           {"[2K, 3M // 1K, 1e-3, null, 'a b', float16]",
            R"([2048,3072,0.001,null,"a b","float16"])"},
           {"[1 < 1, 1 <= 1, 2 > 1, 1 >= 2, 1 == 1.0, nan >= nan]",
            "[false,true,true,false,true,false]"},
           {"[[1, 2] == range(2), [0, 1] == range(2), 'a' != 'b', null == 0]",
            "[false,true,true,false]"},
           {"not 1 == 2 and (true or false and false)", "true"},
           {"[True, False, None, 1e+2, 5E-1]", "[true,false,null,100.0,0.5]"},
           {"false and 1 // 0 == 0", "false"},
           {"1 // 0 if false else 2 if true else 3", "2"},
           {"[5, 6, 7][-1]", "7"},
           {"1 / sqrt(16)", "0.25"},
           {"range(5)[:2] + range(5)[-1:] + range(5)[3:1] + range(2)[1:9]", "[0,1,4,1]"},
           {"[[i * j for j in range(i)] for i in [2, 3]]", "[[0,2],[0,3,6]]"},
           {"[len([]), prod([]), prod([2, 3]), min(2, 1), max(2, 1)]", "[0,1,6,1,2]"},
           {"[choice(4), int(-3, -3), size(7, 7), shape(1, 9, 9), splits(5, 1)]",
            "[4,-3,7,[9],[5]]"},
       }) {
    EXPECT_EQ(value_of(given), expected) << given;
  }
}

TEST(Expression, NamesItsFault) {
  for (const auto& [given, expected] : std::initializer_list<Example>{
           {"", "expected a value, but the expression ends"},
           {"int(1", "expected ',' or ')'"},
           {"1 2", "expected an operator or the end at '2'"},
           {"'open", "expected '''"},
           {"1.2.3", "expected a number"},
           {"1 if true", "expected 'else'"},
           {"1 < 2 < 3", "comparisons do not chain"},
           {"half", "half is not a variable"},
           {"[i for i in [1]] + [i]", "i is not a variable"},
           {"[1 for int8 in [1]]", "'int8' cannot name a variable"},
           {"pick(1)", "there is no function pick(), only choice"},
           {"int(1)", "int() takes 2 arguments, not 1"},
           {"choice()", "choice() lacks its arguments"},
           {"int(0.5, 2)", "expected a whole number"},
           {"size(0, 2)", "argument 1 of size() must be from 1"},
           {"range(1M)", "must be from 0 to 4096"},
           {"[1][1]", "[1] has no item 1"},
           {"sqrt(-1)", "-1 has no square root"},
           {"1 % 0", "division by zero"},
           {"1M * 1M * 1M * 8", "does not fit in 64 bits"},
           {"(-9223372036854775807 - 1) // -1", "does not fit in 64 bits"},
           {"'a' + 1", "expected a number, not 'a'"},
           {"true and 1", "expected true or false"},
           {"[[range(4K) for i in range(4K)] for j in range(4K)]", "more than 1000000 steps"},
       }) {
    EXPECT_THAT(value_of(given), HasSubstr(expected)) << given;
  }
  EXPECT_THAT(value_of(std::string(400, '(')), HasSubstr("nests too deeply"));
  EXPECT_THAT(value_of(std::string(501, '1')), HasSubstr("longer than 500"));
}

RC_GTEST_PROP(Dice, DrawsStayWithinTheirBounds, (uint64_t key)) {
  Dice dice({.key = key});
  const auto low = *rc::gen::inRange<int64_t>(1, int64_t{1} << *rc::gen::inRange(1, 38));
  const int64_t high = low + *rc::gen::inRange<int64_t>(0, 3 * low);
  for (const int64_t value : {dice.between(low, high), dice.size(low, high)}) {
    RC_ASSERT(value >= low && value <= high);
  }
  const auto count = *rc::gen::inRange<size_t>(1, 9);
  const Shape shape = dice.shape(count, low, low + high).value();
  const auto elements = static_cast<int64_t>(element_count(shape));
  RC_ASSERT(shape.size() == count && elements >= low && elements <= low + high);

  const std::vector<int64_t> ends = dice.splits(low, count);
  RC_ASSERT(ends.size() == count && std::ranges::is_sorted(ends));
  RC_ASSERT(ends.front() >= 0 && ends.back() == low);
  std::vector<int64_t> order = dice.permutation(count);
  std::ranges::sort(order);
  for (size_t i = 0; i < count; ++i) RC_ASSERT(order.at(i) == static_cast<int64_t>(i));
}

TEST(Dice, ReachesEveryValue) {
  Dice dice({});
  std::set<int64_t> sizes;
  std::set<int64_t> integers;
  std::set<std::vector<int64_t>> orders;
  for (int i = 0; i < 2000; ++i) {
    sizes.insert(dice.size(3, 40));
    integers.insert(dice.between(-2, 2));
    orders.insert(dice.permutation(3));
  }
  EXPECT_EQ(sizes.size(), 38);
  EXPECT_EQ(integers.size(), 5);
  EXPECT_EQ(orders.size(), 6);
}

constexpr std::string_view two_families = R"(families:
  - let:
      x: shape(3, 1K, 1M)
      rows: x[0]
    require:
      - rows % 2 == 1
    input_shape: [x, null, [rows]]
    dtype: choice(float16, int32)
    attrs:
      ends: splits(rows, 3)
      perm: permutation(3)
      scale: int(1, 9) / 10
    value_range: {z: [0, rows - 1]}
  - input_shape: "[[[size(1, 1K)] for i in range(2)]]"
    dtype: bool
)";

// A public seed must name the same cases on every platform.
TEST(Space, AKeyFixesItsCases) {
  const std::vector<std::string> cases = descriptions_of(drawn_from("space.yaml", two_families, 2));
  EXPECT_THAT(cases, testing::ElementsAre("op_hidden1 float16[5, 64, 1088], None, float16[5] "
                                          R"({"ends":[5,5,5],"perm":[0,1,2],"scale":0.8})",
                                          "op_hidden2 (bool[8], bool[13]) {}"));
  EXPECT_NE(descriptions_of(drawn_from("space.yaml", two_families, 2, 2)), cases);
}

RC_GTEST_PROP(Space, FamiliesTakeTurnsAndMeetTheirConditions, (uint64_t key)) {
  int from_first = 0;
  for (const CaseSpec& spec : drawn_from("space.yaml", two_families, 2, key)) {
    RC_ASSERT(spec.hidden);
    if (spec.inputs.size() == 1) continue;
    ++from_first;
    const int64_t rows = shape_at(spec, 0)[0];
    RC_ASSERT(rows % 2 == 1 && shape_at(spec, 2) == Shape{rows} && spec.attrs["ends"][2] == rows);
    RC_ASSERT(describe_ranges(spec) == fmt::format("default 0..{}", rows - 1));
  }
  RC_ASSERT(from_first == 1);
}

TEST(Space, EndsRatherThanRepeatACase) {
  std::multiset<int64_t> extents;
  for (const CaseSpec& spec : drawn_from(
           "space.yaml", "families: [{input_shape: '[[int(1, 4)], null]', dtype: int8}]", 9)) {
    extents.insert(shape_at(spec, 0)[0]);
  }
  EXPECT_THAT(extents, testing::ElementsAre(1, 3, 4));
}

TEST(Space, AMalformedFileGetsOneMessageWithItsLine) {
  const std::string head = "families:\n- input_shape: [[3]]\n  dtype: int8\n";
  std::string doubling = "  let:\n    v0: [1]\n";
  for (int i = 1; i < 40; ++i) doubling += fmt::format("    v{}: [v{}, v{}]\n", i, i - 1, i - 1);
  for (const auto& [given, expected] : std::initializer_list<Example>{
           {"  requires: []", ":4: unknown key 'requires'; expected let, require"},
           {"  require: 1 < 2", ":4: require must be a list"},
           {"  require: [1 > 2]", ":4: 1000 draws gave no case; in the last, this condition is"},
           {"  let:\n    a: int(2, 1)", ":5: 1000 draws gave no case; in the last, the range 2 to"},
           {"  let:\n    a: b\n    b: 1", ":5: b is not a variable defined above"},
           {"  let: {a b: 1}", ":4: 'a b' cannot name a variable"},
           {"  attrs: [1]", ":4: attrs must be a mapping"},
           {"  value_range: '[2, 1]'", ":4: input x: "},
           {"- dtype: int8", ":4: input_shape is missing"},
           {"cases: []", ":4: unknown key 'cases'"},
           {doubling, ": drawing a case takes more than"},
       }) {
    EXPECT_THAT(refusal([&] { drawn_from("space.yaml", head + std::string(given), 1); }),
                testing::AllOf(HasSubstr("op/space.yaml:"), HasSubstr(expected)));
  }
  for (const char* empty : {"", "families: []", "[]"}) {
    EXPECT_THAT(refusal([&] { drawn_from("space.yaml", empty, 1); }), HasSubstr("space.yaml:1: "));
  }
}

RC_GTEST_PROP(Variation, KeepsWhatBelongsTogether, (uint64_t key)) {
  const std::vector<CaseSpec> cases = drawn_from("cases.yaml", R"(cases:
- {case_id: 1, input_shape: [[100, 70, 3], [70], [100]], dtype: [float32, float32, int64],
   attrs: {dim: 1, sizes: [70, 3]}, value_range: [[0, 69], null, [0, 69]]})",
                                                 4, key);
  std::set<Shape> shapes{{100, 70, 3}};
  RC_ASSERT(cases.size() == 4U);
  for (const CaseSpec& spec : cases) {
    const Shape& x = shape_at(spec, 0);
    RC_ASSERT(shapes.insert(x).second && x[2] == 3 && element_count(x) <= 42'000U);
    RC_ASSERT(shape_at(spec, 1) == Shape{x[1]} && shape_at(spec, 2) == Shape{x[0]});
    RC_ASSERT(to_text(spec.attrs) == fmt::format(R"({{"dim":1,"sizes":[{},3]}})", x[1]));
    RC_ASSERT(describe_ranges(spec) == fmt::format("0..69 default 0..{}", x[1] - 1));
  }
}

TEST(Variation, APluginSeesTheVariedCaseAndItsOwnFields) {
  const TaskSpec task{.id = "op"};
  const CaseSpec model = case_from_fields(task, Json::parse(R"({"case_id": "op_1", "case_num": 1,
      "input_shapes": [[100]], "attrs": {"n": 100}, "t_hw_us": 5, "colour": "red"})"));
  const CaseSpec varied = UnseenCases(task, {model}, {}).next().value();
  const Json fields = case_fields(task, varied);
  const int64_t extent = shape_at(varied, 0).at(0);
  EXPECT_EQ(fields["input_shapes"][0][0], extent);
  EXPECT_EQ(fields["attrs"]["n"], extent);
  EXPECT_EQ(fields["case_id"], "op_hidden1");
  EXPECT_EQ(fields["colour"], "red");
  EXPECT_FALSE(varied.anchors.t_hw_us);
}

TEST(Variation, EndsWhereNothingCanVary) {
  EXPECT_THAT(drawn_from("cases.yaml", "cases: [{case_id: 1, input_shape: [[]], dtype: int8}]", 1),
              testing::IsEmpty());
}

TEST(Space, EveryShippedTaskHasOneWithEightyCases) {
  for (const char* suite : {"tasks", "examples/tasks"}) {
    const std::vector<TaskSpec> tasks = Loaders().tasks({fs::path(KERNEL_BENCH_ROOT) / suite, ""});
    EXPECT_FALSE(tasks.empty());
    for (const TaskSpec& task : tasks) {
      EXPECT_TRUE(fs::exists(task.directory / space_file_name)) << task.id;
      EXPECT_EQ(first_unseen(task, 80, 1).size(), 80) << task.id;
    }
  }
}

}  // namespace
}  // namespace kb
