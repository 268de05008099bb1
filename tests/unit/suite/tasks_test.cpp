#include <sys/fsuid.h>
#include <sys/stat.h>

#include "scratch_suite.hpp"

namespace kb {
namespace {

std::string task_ids(const std::vector<TaskSpec>& tasks) {
  std::vector<std::string> ids;
  ids.reserve(tasks.size());
  for (const TaskSpec& task : tasks) ids.push_back(task.id + (task.error.empty() ? "" : "!"));
  return join(ids, " ");
}

TEST(Discovery, FindsTasksAtAnyDepthInOrderOfPath) {
  const ScratchSuite suite;
  for (const char* id : {"b/x", "a-b", "a/y/z", "a/y", "bb/x", ".git/x"}) suite.add_task(id);
  EXPECT_EQ(task_ids(suite.tasks()), "a/y a/y/z a-b b/x bb/x");
  EXPECT_EQ(task_ids(suite.tasks("b")), "b/x");
  EXPECT_EQ(task_ids(suite.tasks("c")), "");
  const std::vector<TaskSpec> alone = Loaders().tasks({suite.root() / "b/x/", ""});
  EXPECT_EQ(Loaders().cases(alone.at(0)).at(0).id, "._1");
}

TEST(Discovery, LocatesTheBenchRoot) {
  const ScratchSuite suite;
  for (const auto& [path, split] : std::initializer_list<Example>{
           {"tasks/level1/exp/", "tasks + level1/exp"},
           {"tasks/level1/..", "tasks + "},
           {"tasks/a/tasks/b", "tasks/a/tasks + b"},
           {"bench_lab/mine/level1", "bench_lab/mine + level1"},
           {"tasks/bench_lab/mine", "tasks + bench_lab/mine"},
           {"bench_lab", "bench_lab + "},
           {"mine/exp", "mine/exp + "},
       }) {
    fs::create_directories(suite.root() / path);
    const SuitePath found = locate_suite(suite.root() / path);
    EXPECT_EQ(found.root.lexically_relative(suite.root()).string() + " + " + found.filter, split);
  }
  EXPECT_THAT(refusal([&] { locate_suite(suite.root() / "nowhere"); }), HasSubstr("nowhere"));
}

TEST(Discovery, FollowsLinksButNotLoops) {
  const ScratchSuite suite;
  const ScratchSuite elsewhere;
  suite.add_task("tasks/real");
  suite.add_task("outside");
  elsewhere.add_task("op");
  const fs::path root = suite.root() / "tasks";
  fs::create_symlink("real", root / "alias");
  fs::create_symlink("..", root / "up");
  fs::create_symlink("self", root / "self");
  fs::create_symlink("gone", root / "dangling");
  fs::create_symlink(elsewhere.root(), root / "linked");
  fs::create_symlink(root, elsewhere.root() / "back");
  EXPECT_EQ(task_ids(Loaders().tasks({root, ""})), "linked/op real");
}

TEST(Discovery, ReportsAnUnreadableDirectory) {
  const ScratchSuite suite;
  suite.add_task("closed/op");
  suite.add_task("open");
  for (const auto& entry : fs::recursive_directory_iterator(suite.root())) {
    chmod(entry.path().c_str(), 0755);
  }
  chmod(suite.root().c_str(), 0755);
  chmod((suite.root() / "closed").c_str(), 0);
  // Root reads everything, so it reads as nobody. For other users this does nothing.
  const int user = setfsuid(65534);
  const std::vector<TaskSpec> tasks = suite.tasks();
  setfsuid(user);
  chmod((suite.root() / "closed").c_str(), 0700);
  EXPECT_EQ(task_ids(tasks), "closed! open");
  EXPECT_THAT(tasks.at(0).error, HasSubstr("closed: cannot list the directory"));
}

TEST(Discovery, ReportsEachIncompleteTask) {
  const ScratchSuite suite;
  for (const std::string file : {"cases.csv", "golden.py", "proto.yaml"}) {
    suite.add_task("no_" + file);
    fs::remove(suite.root() / ("no_" + file) / file);
  }
  suite.add_task("pipe");
  fs::remove(suite.root() / "pipe/proto.yaml");
  mkfifo((suite.root() / "pipe/proto.yaml").c_str(), 0600);
  suite.add_task("whole");
  const std::vector<TaskSpec> tasks = suite.tasks();
  ASSERT_EQ(task_ids(tasks), "no_cases.csv! no_golden.py! no_proto.yaml! pipe! whole");
  EXPECT_THAT(tasks[0].error, HasSubstr("neither cases.yaml nor cases.csv"));
  EXPECT_THAT(tasks[1].error, HasSubstr("has no golden.py"));
  EXPECT_THAT(tasks[2].error, HasSubstr("proto.yaml: No such file"));
  EXPECT_THAT(tasks[3].error, HasSubstr("not a regular file"));
  EXPECT_EQ(tasks[1].name, "Op");
  EXPECT_EQ(tasks[2].name, "no_proto.yaml");
  EXPECT_EQ(refusal([&] { Loaders().cases(tasks[1]); }), tasks[1].error);
}

TEST(Discovery, ReportsFilesThatAreAlmostNamedRight) {
  for (const auto& [file, right] : std::initializer_list<Example>{
           {"Cases.YAML", "cases.yaml"},
           {"cases.yml", "cases.yaml"},
           {"cases.csv.csv", "cases.csv"},
           {"Golden.py", "golden.py"},
           {"proto.yaml.txt", "proto.yaml"},
           {"space.yml", "space.yaml"},
       }) {
    const ScratchSuite suite;
    suite.add_task("op");
    fs::remove(suite.root() / "op" / right);
    write_file(suite.root() / "op" / file, "");
    const TaskSpec task = suite.tasks().at(0);
    EXPECT_THAT(
        right == "space.yaml" ? join(task.warnings) : task.error,
        HasSubstr(fmt::format("op/{}: is not read under this name; rename it to {}", file, right)));
  }
}

TEST(Proto, TakesKeysAndDtypesHoweverTheyAreSpelt) {
  const TaskSpec task = task_from(R"(Operator:
  NAME: Op
  Category: 归约
  Attrs: [{Name: dim, Default: 2}]
  Outputs: [{Name: y, Compare: FALSE}]
  Precision_Thresholds: {FP16: 1.00E-03, Int8: 1, ATOL: 2}
outputs: [])");
  ASSERT_EQ(task.error, "");
  EXPECT_EQ(task.category + to_text(task.attr_defaults) + to_text(task.thresholds),
            R"(归约{"dim":2}{"atol":2.0,"float16":0.001,"int8":1.0})");
  EXPECT_FALSE(task.outputs.at(0).compare);
  EXPECT_THAT(join(task.warnings), HasSubstr("proto.yaml:7: outputs is ignored; indent it"));
}

TEST(Proto, ReadsWhatMattersAndIgnoresTheRest) {
  const TaskSpec task = task_from(R"(
precision: {mode: int8_three_tier}
operator:
  name: CumMin
  category: Scan
  difficulty: l4
  formula: [anything]
  runner_attrs: {a: 1}
  implementation_schema: other(x)
  schema: |
    cann_bench::cum_min (Tensor x,
      int dim) -> (Tensor, Tensor)
  inputs: [{name: x, dtype: [int4], optional: true, is_list: false}, {name: y}]
  attrs:
    - {name: dim, type: int64_t, default: -1}
    - {name: eps, default: 1e-6}
    - {name: scale, default: None}
    - {name: mode}
  outputs:
    - {name: values, dtype: [Float16, float4_e2m1, int8]}
    - {name: indices, dtype: int64, compare: False,
       index_gather: {input: x, value_output: values, prefix: yes}}
    - {name: best, index_gather: {input: y, dim_attr: axis, value_reduce: amin,
                                  keepdim_attr: keep, distinct: true}}
    - {name: bare, index_gather: true}
    - {name: plain, index_gather: false}
  precision_thresholds: {float16: 1e-3, int8: 1, int4: 0, atol: 0.5}
)");
  ASSERT_EQ(task.error, "");
  EXPECT_EQ(fmt::format("{} {} {} {}", task.name, task.function_name, task.category, task.level),
            "CumMin cum_min Scan 4");
  EXPECT_EQ(join(task.input_names), "x, y");
  EXPECT_EQ(to_text(task.attr_defaults), R"({"dim":-1,"eps":"1e-6","scale":null})");
  EXPECT_TRUE(task.thresholds == (std::map<std::string, double>{
                                     {"float16", 1e-3}, {"int8", 1}, {"int4", 0}, {"atol", 0.5}}));
  std::vector<std::string> outputs;
  for (const OutputSpec& output : task.outputs) {
    std::string text = fmt::format("{} {}", output.name, output.compare);
    for (const DType dtype : output.dtypes) text += fmt::format(" {}", name_of(dtype));
    if (const auto& rule = output.index_rule) {
      text += fmt::format(" {}/{}/{}/{}/{}/{}/{}", rule->input, rule->dim_attr, rule->value_output,
                          rule->value_reduce, rule->keepdim_attr, rule->distinct, rule->prefix);
    }
    outputs.push_back(text);
  }
  EXPECT_EQ(join(outputs),
            "values true float16 int8, indices false int64 x/dim/values///false/true, "
            "best true y/axis//amin/keep/true/false, bare false, plain true");
}

TEST(Proto, NeedsOnlyAName) {
  const TaskSpec task = task_from("operator: {name: ROIAlign, difficulty: L6}");
  EXPECT_EQ(task.error, "");
  EXPECT_EQ(task.function_name, "roialign");
  EXPECT_EQ(task.level, 1);
}

TEST(Proto, NamesTheLineAndTheCause) {
  for (const auto& [key, cause] : std::initializer_list<Example>{
           {"schema: (Tensor x)", "schema must begin with"},
           {"inputs: x", "inputs must be a list, not 'x'"},
           {"inputs: [{dtype: int8}]", "name is missing"},
           {"inputs: [{name: x}, {name: x}]", "the name 'x' is given twice"},
           {"output: []", "unknown key 'output'; did you mean 'outputs'?"},
           {"outputs: [{name: y, compare: flase}]", "compare must be true or false"},
           {"outputs: [{name: y, comapre: false}]", "unknown key 'comapre'"},
           {"outputs: [{name: y, index_gather: {input: x}}]", "index_gather needs exactly one"},
           {"outputs: [{name: y, index_gather: {input: x, value_output: v}}]", "value_output 'v'"},
           {"outputs: [{name: y, index_gather: {input: x, value_reduce: max}}]", "value_reduce"},
           {"precision_thresholds: {float16: tight}", "the threshold for float16"},
           {"precision_thresholds: {float16: .nan}", "the threshold for float16"},
           {"precision_thresholds: {flaot16: 1}", "unknown key 'flaot16'"},
           {"precision_thresholds: {fp16: 1, half: 2}", "the threshold for float16 is given twice"},
           {"outputs: [{name: y, compare：false}]", "'compare：false' needs a plain space"},
           {"name: Other", "the key 'name' is given twice"},
       }) {
    EXPECT_THAT(task_from(fmt::format("operator:\n  name: Op\n  {}", key)).error,
                HasSubstr(fmt::format("op/proto.yaml:3: {}", cause)));
  }
  EXPECT_THAT(task_from("").error, HasSubstr("proto.yaml:1: expected a mapping"));
}

}  // namespace
}  // namespace kb
