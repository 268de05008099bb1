#include "scratch_suite.hpp"

namespace kb {
namespace {

TEST(Cases, ReadsEveryFormOfShapeAndDtype) {
  for (const auto& [keys, inputs] : std::initializer_list<Example>{
           {"input_shape: [[2, 3], [0]], dtype: [Float16, BOOL]", "float16[2, 3], bool[0]"},
           {"input_shape: [2, 3], dtype: int8", "int8[2, 3]"},
           {"input_shape: [[], [4]], dtype: [float8_e5m2]", "float8_e5m2[], float8_e5m2[4]"},
           {"input_shape: [null, [4]], dtype: [null, uint64]", "None, uint64[4]"},
           {"input_shape: [[1], null, None], dtype: [int8, 'null', hifloat8]",
            "int8[1], None, None"},
           {"input_shape: [[1], [2], [3]], dtype: [int8, int16]", "int8[1], int16[2], int16[3]"},
           {"input_shape: [[[2, 3], []], [5]], dtype: [int8, bool]",
            "(int8[2, 3], int8[]), bool[5]"},
           {"input_shape: [[[1], [2], [3]]], dtype: [[int8, int32]]",
            "(int8[1], int32[2], int32[3])"},
           {"input_shape: []", ""},
           {"INPUT_SHAPE: [[1], NONE, [2]], Dtype: [BF16, x, fp32]",
            "bfloat16[1], None, float32[2]"},
       }) {
    const CaseSpec spec = case_from(keys);
    EXPECT_EQ(spec.error + describe_inputs(spec), inputs) << keys;
  }
}

void expect_ranges(std::string_view shapes, std::initializer_list<Example> examples) {
  for (const auto& [range, ranges] : examples) {
    const CaseSpec spec =
        case_from(fmt::format("input_shape: {}, dtype: float32, value_range: {}", shapes, range));
    EXPECT_EQ(spec.error + describe_ranges(spec), ranges) << range;
  }
}

TEST(Cases, ReadsEveryFormOfRangeForTensors) {
  expect_ranges("[[1], [1]]",
                {
                    {"null", "default default"},
                    {"[]", "default default"},
                    {"[-1, 0.1]", "-1..0.1 -1..0.1"},
                    {"[[1, 2]]", "1..2 1..2"},
                    {"[[1, 2], [3, 4], [ignored]]", "1..2 3..4"},
                    {"[[1, 2], null]", "1..2 default"},
                    {"[null, [3, 4]]", "default 3..4"},
                    {"[[], [null, null]]", "default default"},
                    {"[[false, true], [1e-6, '2']]", "0..1 1e-06..2"},
                    {"[[-.inf, 5], [-inf, inf]]", "-inf..5 -inf..inf"},
                    {"[[.nan, nan], ['nan']]", "nan..nan nan..nan"},
                    {"{y: [3, 4]}", "default 3..4"},
                    {"{z: [5, 6], y: null, x: [1, 2]}", "1..2 default"},
                    {"[{name: nd, mean: [-1, 1], std: [1, 2]}, [3, 4]]", "nd(-1..1 1..2) 3..4"},
                    {"{name: nd, mean: 0, std: 1}", "nd(0..0 1..1) nd(0..0 1..1)"},
                });
}

TEST(Cases, ReadsEveryFormOfRangeForLists) {
  expect_ranges("[[[1], [1]], [1]]", {
                                         {"[1, 2]", "1..2 1..2 1..2"},
                                         {"[[-.inf, .inf], [3, 4]]", "-inf..inf -inf..inf 3..4"},
                                         {"[[[1, 2], [3, 4]], [5, 6]]", "1..2 3..4 5..6"},
                                         {"[[[1, 2]], [5, 6]]", "1..2 1..2 5..6"},
                                         {"[[null, [3, 4]], [5, 6]]", "default 3..4 5..6"},
                                         {"[[[1, 2], [3, 4]]]", "1..2 3..4 default"},
                                         {"['nan']", "nan..nan nan..nan nan..nan"},
                                         {"[['nan'], [5, 6]]", "nan..nan nan..nan 5..6"},
                                         {"{x: [[1, 2], [3, 4]]}", "1..2 3..4 default"},
                                     });
}

TEST(Cases, KeepsLargeIntegerBoundsExact) {
  const CaseSpec spec =
      case_from("input_shape: [1], dtype: int64, value_range: [1, 9223372036854775806]");
  EXPECT_EQ(std::get<Interval>(spec.inputs.at(0).tensors.at(0).range).high, 0x1p63L - 2);
}

TEST(Cases, KeepsAttrsAndIgnoresOtherKeys) {
  const CaseSpec spec = case_from(
      "operator: OP, input_shape: [1], dtype: int8, note: 1.50, baseline_perf_us: 3, t_hw_us: 1, "
      "dtypes: x, attrs: {k: 1, eps: 1e-6, on: True, s: null, dims: [], mc2_distributed: false}");
  EXPECT_EQ(spec.error, "");
  EXPECT_EQ(spec.id, "op_7");
  EXPECT_EQ(spec.note, "1.50");
  EXPECT_EQ(to_text(spec.attrs),
            R"({"k":1,"eps":"1e-6","on":true,"s":null,"dims":[],"mc2_distributed":false})");
}

TEST(Cases, NamesTheLineTheCaseAndTheCause) {
  for (const auto& [key, cause] : std::initializer_list<Example>{
           {"value_rang: [0, 1]", "unknown key 'value_rang'; did you mean 'value_range'?"},
           {"Attr: {}", "unknown key 'Attr'"},
           {"value_range: [0, 1, 2]", "value_range: [0, 1, 2] is not"},
           {"value_range: [5]", "value_range: [5] is not"},
           {"value_range: 5", "value_range: 5 is not"},
           {"value_range: [[0, l]]", "value_range: [0, 'l'] is not"},
           {"value_range: [[null, 1]]", "value_range: [null, 1] is not"},
           {"value_range: [[[0, 1], [2, 3]]]", "value_range: [[0, 1], [2, 3]] is not"},
           {"value_range: [2, 1]", "input x: "},
           {"value_range: {w: [0, 1]}", "value_range: 'w' is none of the proto's inputs (x, y, z)"},
           {"value_range: [{name: nd, mean: 0}]", "std is missing"},
           {"value_range: [{name: poisson, mean: 0, std: 1}]", "value_range: {name: 'poisson'"},
           {"input_shape: null", "input_shape is missing"},
           {"input_shape: 4", "input_shape must be a list"},
           {"input_shape: [[2, -1]]", "input_shape: [2, -1] is not"},
           {"input_shape: [[2.5]]", "input_shape: [2.5] is not"},
           {"input_shape: [[2], 3]", "input_shape: 3 is not"},
           {"input_shape: [[4294967296, 4294967296]]", "input_shape: [4294967296, 4294967296] has"},
           {"dtype: hifloat8", "the dtype 'hifloat8' is not supported"},
           {"dtype: []", "the dtype [] is not supported"},
           {"dtype: [[int8, int16]]", "one tensor cannot have the dtypes"},
           {"attrs: {dim:1}", "'dim:1' needs a plain space after the colon"},
           {"\u00a0attrs: {}", "unknown key '\u00a0attrs'"},
           {"attrs: {dim：1}", "'dim：1' needs a plain space after the colon; type the ASCII :"},
           {"attrs: {dims: [1，2]}", "attrs: '1，2' is not ASCII; type the ASCII , in place of ，"},
           {"attrs: {mode: “sum”}", "attrs: '“sum”' is not ASCII"},
           {"attrs: {eps: 0,5}", "attrs: '5' has no value"},
           {"attrs: {dims: (1, 2)}", "attrs: '2)' has no value"},
           {"attrs: {dim=1}", "attrs: 'dim=1' has no value"},
           {"attrs: {k: 010}", "010 has a leading zero"},
           {"input_shape: [[4,096]]", "096 has a leading zero"},
           {"input_shape: [[1,000]]", "000 has a leading zero"},
           {"value_range: [0,05]", "05 has a leading zero"},
           {"value_range: [−1, 1]",
            "value_range: ['−1', 1] is not [low, high], {name: nd, mean, std} or null; type the "
            "ASCII -"},
           {"attributes: {k: 1}", "unknown key 'attributes'; did you mean 'attrs'?"},
           {"dtype: int8, DType: bool", "the key 'dtype' is given twice"},
           {"attrs: [1]", "attrs must be a mapping"},
           {"attrs: {k: 1, k: 2}", "the key 'k' is given twice"},
           {"attrs: {k: 99999999999999999999}", "99999999999999999999 does not fit"},
           {"operator: Other", "operator is 'Other', but proto.yaml names 'Op'"},
       }) {
    const std::vector<CaseSpec> cases = cases_from("cases.yaml", fmt::format(R"(cases:
- &good {{case_id: 1, input_shape: [[2]], dtype: [float32], value_range: [0, 1]}}
- {{<<: *good, case_id: 5, {}}}
- {{<<: *good, case_id: 9}})",
                                                                             key));
    ASSERT_EQ(cases.size(), 3);
    EXPECT_THAT(cases[1].error, HasSubstr(fmt::format("op/cases.yaml:3: case 5: {}", cause)));
    EXPECT_EQ(cases[0].error + cases[2].error, "");
  }
}

TEST(Cases, TakesKeysInAnyLetterCase) {
  const CaseSpec spec = cases_from("cases.yaml", R"(base: &base {dtype: int8, value_range: [0, 1]}
Cases: [{<<: *base, Case_ID: 007, Input_Shape: [2], Value_Range: [3, 4], ATTRS: {K: , m: 你好，世界}, Note: n}])")
                            .at(0);
  EXPECT_EQ(fmt::format("{}{} {} {} {}", spec.error, spec.id, describe_ranges(spec),
                        to_text(spec.attrs), spec.note),
            R"(op_7 3..4 {"K":null,"m":"你好，世界"} n)");
}

TEST(Cases, RefusesAnAttrOutsideAttrs) {
  const ScratchSuite suite;
  suite.add_task("op", "operator: {name: Op, attrs: {dim: {default: 0}, dtype: {default: x}}}");
  write_file(suite.root() / "op/cases.csv",
             "case_id,input_shape,dtype,dim\n1,[2],int8,1\n2,[2],int8,\n");
  const std::vector<CaseSpec> cases = Loaders().cases(suite.tasks().at(0));
  EXPECT_THAT(cases.at(0).error, HasSubstr(":2: case 1: the attr 'dim' must stand inside attrs"));
  EXPECT_EQ(cases.at(1).error, "");
}

TEST(Cases, GivesUnusableIdsTheirOwnNames) {
  const std::vector<CaseSpec> cases = cases_from("cases.yaml", R"(cases:
- {case_id: 1, input_shape: []}
- {case_id: 1, input_shape: []}
- {case_id: 1.5, input_shape: []}
- just text)");
  ASSERT_EQ(cases.size(), 4);
  EXPECT_EQ(cases[0].error, "");
  EXPECT_EQ(cases[1].id, "op_entry2");
  EXPECT_THAT(cases[1].error, HasSubstr(":3: case 1: this case_id is taken by line 2"));
  EXPECT_THAT(cases[2].error, HasSubstr(":4: entry 3: case_id must be a whole number"));
  EXPECT_THAT(cases[3].error, HasSubstr(":5: entry 4: expected a mapping"));
}

TEST(Cases, RefusesAFileWithoutCases) {
  for (const auto& [text, message] : std::initializer_list<Example>{
           {"", "cases.yaml:1: expected a list under the key 'cases'"},
           {"cases: []", "cases.yaml: holds no cases"},
           {"case: [{}]", "cases.yaml:1: unknown key 'case'"},
           {"cases: {a: 1}", "cases.yaml:1: cases must be a list"},
           {"cases: [{}]\ncases: [{}]", "cases.yaml:2: the key 'cases' is given twice"},
       }) {
    const std::string_view content = text;
    EXPECT_THAT(refusal([&] { cases_from("cases.yaml", content); }),
                HasSubstr(std::string(message)));
  }
}

}  // namespace
}  // namespace kb
