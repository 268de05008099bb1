#include "suite/binding.hpp"

#include "scratch_suite.hpp"

namespace kb {
namespace {

Parameter tensor(const std::string& name) { return {name, "<class 'torch.Tensor'>"}; }
Parameter tensor_list(const std::string& name) { return {name, "typing.List[torch.Tensor]"}; }
Parameter optional_tensor(const std::string& name) {
  return {name, "typing.Optional[torch.Tensor]", Json()};
}

/// Keywords as text without quotes, with {"tensor": 0} as t0.
std::string brief(const Json& keywords) {
  std::string text = to_text(keywords);
  constexpr std::string_view tag = R"({"tensor":)";
  for (size_t at = text.find(tag); at != std::string::npos; at = text.find(tag)) {
    text.erase(text.find('}', at), 1).replace(at, tag.size(), "t");
  }
  std::erase(text, '"');
  return text;
}

CaseSpec case_with(std::string_view shapes, std::string_view attrs = "") {
  return case_from(fmt::format("input_shape: {}, dtype: int8, attrs: {{{}}}", shapes, attrs));
}

TaskSpec task_with_defaults() {
  return task_from(R"(operator:
  name: Op
  inputs: [{name: x}, {name: y}, {name: z}]
  outputs: [{name: out}]
  attrs: [{name: dim, default: 1}, {name: eps, default: 1e-3}])");
}

std::string call_with(std::string_view shapes, const std::vector<Parameter>& golden) {
  const CaseSpec spec = case_with(shapes);
  return brief(
      bind_call(task_from(plain_proto), spec, golden, input_entries(spec), EntrySource::drawn));
}

TEST(Binding, GivesEntriesToTensorParametersInOrder) {
  EXPECT_EQ(call_with("[[1], null, [1]]", {tensor("c"),
                                           {"k", "<class 'int'>", 3},
                                           tensor("b"),
                                           optional_tensor("a"),
                                           optional_tensor("left")}),
            "{c:t0,k:3,b:null,a:t1}");
  EXPECT_EQ(call_with("[[1]]", {tensor("a"), {"b", "torch.Tensor | None"}}), "{a:t0,b:null}");
  EXPECT_EQ(call_with("[[1], [1]]", {tensor("a")}), "{a:t0}");
}

TEST(Binding, LetsNoSpellingOfAnAttrChangeItsMeaning) {
  const auto bound = [](std::string_view attrs) {
    const CaseSpec spec = case_with("[[1]]", attrs);
    const std::vector<Parameter> golden{
        tensor("x"), {"keep", "<class 'bool'>", true}, {"mode", "bool | str", "a"}};
    return to_text(bind_call({}, spec, golden, input_entries(spec), EntrySource::drawn));
  };
  EXPECT_THAT(bound("keep: 'False', mode: 'no'"), HasSubstr(R"("keep":false,"mode":"no")"));
  EXPECT_THAT(bound("keep: false, Keep: true"), HasSubstr(R"("keep":false)"));
  EXPECT_THAT(refusal([&] { bound("Keep: false"); }),
              HasSubstr("case 7: unknown attr 'Keep'; did you mean 'keep'?"));
}

TEST(Binding, DropsAnAttrThatTheProtoSpellsInItsOwnLetterCase) {
  const TaskSpec task = task_from("operator: {name: Op, attrs: [{name: K}]}");
  const CaseSpec spec = case_with("[[1]]", "K: 64");
  const std::vector<Parameter> golden{tensor("x"), {"k", "<class 'int'>", 1}};
  EXPECT_EQ(bind_call(task, spec, golden, input_entries(spec), EntrySource::drawn).at("k"), 1);
}

TEST(Binding, TakesWhatOnlyLooksLikeASlip) {
  const CaseSpec spec = case_from(
      "input_shape: [[1]], dtype: int8, output_range: [0, 1], attrs: {names: ['01', '02']}");
  EXPECT_EQ(spec.error, "");
  EXPECT_EQ(to_text(spec.attrs), R"({"names":["01","02"]})");
  const TaskSpec task = task_from("operator: {name: Op, precision_thresholds: {fp16: 1, half: 1}}");
  EXPECT_EQ(task.thresholds.at("float16"), 1);
}

TEST(Binding, WrapsAndSpreadsLists) {
  EXPECT_EQ(call_with("[[1], [[1], [1]], null]",
                      {tensor_list("a"), {"b", "list[torch.Tensor] | None"}, tensor_list("c")}),
            "{a:[t0],b:[t1,t2],c:null}");
  EXPECT_EQ(call_with("[[[1], [1]], [1]]", {tensor("a"), tensor("b"), tensor("c")}),
            "{a:t0,b:t1,c:t2}");
  EXPECT_EQ(call_with("[[[1], [1]]]", {optional_tensor("a"), optional_tensor("b")}), "{a:[t0,t1]}");
}

TEST(Binding, TakesUnannotatedTensorsByTheProtosNames) {
  EXPECT_EQ(call_with("[[1], [[1], [1]]]", {{"y"}, {"k", "", 2}, {"x"}, {"z", "", Json()}}),
            "{y:[t1,t2],k:2,x:t0}");
  EXPECT_EQ(call_with("[[1], [1]]", {{"x"}, tensor("w")}), "{x:t0,w:t1}");
  EXPECT_EQ(call_with("[[1]]", {{"y", "", 5}, tensor("w")}), "{y:5,w:t0}");
}

TEST(Binding, TakesWhatGetInputReturnsAsItIs) {
  const Json returned = Json::parse(R"([[{"tensor": 4}, {"tensor": 5}], {"tensor": 6}])");
  const std::vector<Parameter> golden = {
      tensor("a"), tensor_list("b"), {"eps", "<class 'float'>"}, tensor("c")};
  EXPECT_EQ(brief(bind_call(task_from(plain_proto), case_with("[[1]]", "eps: 1e-6"), golden,
                            returned, EntrySource::get_input)),
            "{a:[t4,t5],b:t6,eps:1e-06,c:null}");
}

TEST(Binding, TakesAttrsFromTheCaseThenTheGoldenThenTheProto) {
  const CaseSpec spec = case_with("[[1]]", "k: null, x: 5, unused: 1");
  const std::vector<Parameter> golden = {tensor("x"), {"k", "", 9}, {"dim", "", -1}, {"eps"}};
  EXPECT_EQ(
      brief(bind_call(task_with_defaults(), spec, golden, input_entries(spec), EntrySource::drawn)),
      "{x:t0,k:null,dim:-1,eps:0.001}");
}

TEST(Binding, ReadsNumberLikeStringsUnlessTheGoldenWantsText) {
  const auto bound = [](const std::string& annotation, std::string_view value) {
    return to_text(bind_call({}, case_with("[]", fmt::format("a: {}", value)), {{"a", annotation}},
                             Json::array(), EntrySource::drawn)["a"]);
  };
  EXPECT_EQ(bound("", "[1e-6, '3', inf, -.inf, NaN, 1_a, '1_2', e5, '']"),
            R"([1e-06,3,{"float":"inf"},{"float":"-inf"},{"float":"nan"},"1_a","1_2","e5",""])");
  EXPECT_EQ(bound("<class 'str'>", "inf"), R"("inf")");
  EXPECT_EQ(bound("typing.Optional[typing.List[str]]", "['1']"), R"(["1"])");
  EXPECT_EQ(bound("strides", "'1'"), "1");
  EXPECT_EQ(bound("dict", "{tensor: 0}"), R"({"dict":{"tensor":0}})");
}

TEST(Binding, GivesHooksInputsAndAttrsByTheProtosNames) {
  const TaskSpec task = task_with_defaults();
  const std::vector<Parameter> golden = {
      tensor("x"), optional_tensor("w"), {"mode", "<class 'str'>"}, {"dim", "", -1}};
  const CaseSpec spec = case_with("[[1], [[1]]]", "x: 0, out: 2e0, mode: 1e0");
  EXPECT_EQ(brief(bind_get_input(task, spec, golden)),
            "{x:t0,y:[t1],z:null,out:2.0,mode:1e0,dim:-1,eps:0.001,skip2_exist:true}");
  EXPECT_EQ(brief(bind_get_output(task, spec, golden)), "{x:0,mode:1e0,dim:-1,eps:0.001}");
  EXPECT_EQ(bind_get_input(task, case_with("[]", "skip2_exist: false"), {})["skip2_exist"], false);
}

TEST(Binding, RefusesACaseThatDoesNotFit) {
  EXPECT_THAT(refusal([] { call_with("[[1]]", {tensor("a"), tensor("b")}); }),
              HasSubstr("op/golden.py: case 7: the case has no input for the parameter 'b'"));
  EXPECT_THAT(refusal([] { call_with("[[1]]", {tensor("a"), {"k"}}); }),
              HasSubstr("no attr for the parameter 'k'"));
  EXPECT_THAT(refusal([] { call_with("[[[1], [1]]]", {tensor("a")}); }),
              HasSubstr("a list of 2 tensors does not fit"));
  EXPECT_THAT(refusal([] { call_with("[[1], [1], [1], [1]]", {tensor("a")}); }),
              HasSubstr("no tensor parameter for input 4"));
}

}  // namespace
}  // namespace kb
