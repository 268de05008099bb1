#include "pipeline/converter.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "pipeline/reply.hpp"

namespace kb {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Assignment cpu_assignment() {
  return {.task = {.spec = {.function_name = "add"}}, .target = &find_target("CPU C++")};
}

Draft converted(std::string_view reply, FileSet current = {}) {
  return convert_reply(reply, cpu_assignment(), std::move(current));
}

TEST(Converter, FindsThePathWhereverModelsPutIt) {
  const FileSet expected{{"csrc/k.cpp", {"int x;\n"}}};
  for (const char* reply : {
           "### csrc/k.cpp\n```cpp\nint x;\n```",
           "### 1. `csrc/k.cpp`\n\nThis is the kernel.\n\n```cpp\nint x;\n```\nDone.",
           "**File: ./csrc/k.cpp**\r\n```c++\r\nint x;\r\n```\r\n",
           "Here is the new `csrc/k.cpp`:\n~~~\nint x;\n~~~",
           "文件：csrc/k.cpp\n```cpp\nint x;\n```",
           "```cpp:csrc/k.cpp\nint x;\n```",
           "```cpp title=\"csrc/k.cpp\"\nint x;\n```",
           "1. csrc/k.cpp\n   ```cpp\n   int x;\n   ```",
           "<think>\n### draft.cpp\n```\nno\n</think>\n### csrc/k.cpp\n```\nint x;\n```",
           "### csrc/k.cpp\n```\nint first;\n```\n### csrc/k.cpp\n```\nint x;\n```",
           "### csrc/k.cpp\n```\nint x;\n```\nIt does the work of torch.add:\n```\na + b\n```",
       }) {
    const Draft draft = converted(reply);
    EXPECT_EQ(draft.files, expected) << reply;
    EXPECT_THAT(draft.problems, ElementsAre()) << reply;
  }
  EXPECT_TRUE(converted("```cpp\n// csrc/k.cpp\nint x;\n```").files.contains("csrc/k.cpp"));
}

TEST(Converter, PlacesUnnamedBlocksByTheirLanguage) {
  EXPECT_EQ(converted("```cpp\nint x;\n```\n```python\ndef add(): pass\n```\n```python\nadd()\n```")
                .files,
            (FileSet{{"csrc/ops/add/kernel.cpp", {"int x;\n"}},
                     {"cann_bench/__init__.py", {"def add(): pass\n"}}}));
}

TEST(Converter, KeepsFilesThatAReplyLeavesOutAndRemovesEmptyOnes) {
  const FileSet before{{"cann_bench/__init__.py", {"kept"}}, {"old.cpp", {"gone"}}};
  EXPECT_EQ(converted("### old.cpp\n```\n```\nTry it so.\n```python\nadd()\n```", before).files,
            (FileSet{{"cann_bench/__init__.py", {"kept"}}}));
}

TEST(Converter, ReportsAllProblemsAtOnceAndKeepsNoPathThatLeadsOutside) {
  const Draft draft = converted(
      "### ../up.py\n```\nx\n```\n### /etc/root.py\n```\nx\n```\n### dist/x.whl\n```\nx\n```\n"
      "### a.py\n```\nx\n```\n### a.py/b.py\n```\nx\n```\n### open.py\n```\nx\n");
  EXPECT_THAT(draft.problems,
              ElementsAre(HasSubstr("'../up.py' is not a path inside"), HasSubstr("'/etc/root.py'"),
                          HasSubstr("'dist/x.whl' is where the build"), HasSubstr("cannot both be"),
                          HasSubstr("open.py is never closed")));
  EXPECT_EQ(draft.files, (FileSet{{"a.py", {"x\n"}}}));
  EXPECT_THAT(layout_problems(draft.files, cpu_assignment()),
              ElementsAre("build.sh is missing", "cann_bench/__init__.py is missing",
                          "there is no .cpp file in csrc/ops/add/"));
  EXPECT_THAT(converted(" \n").problems, ElementsAre("the reply is empty"));
  EXPECT_THAT(converted("I cannot.").problems, ElementsAre("the reply has no fenced code block"));
}

TEST(Converter, MakesAnAiOpFileForAModel) {
  Assignment assignment = cpu_assignment();
  assignment.is_model = true;
  const Draft draft = convert_reply("```python\nclass Model: pass\n```", assignment, {});
  EXPECT_THAT(layout_problems(draft.files, assignment),
              ElementsAre("ai_op.py defines no class ModelNew"));
}

TEST(Converter, JoinsAContinuationHoweverItBegins) {
  const std::string cut = "### a.py\n```\nA\n```\n### b.py\n```python\none\ntwo\nthr";
  for (const char* rest :
       {"three\n```", "```python\nthree\n```", "Going on:\n### b.py\n```py\nthree\n```",
        "### b.py\n```python\none\ntwo\nthree\n```", "```python\none\ntwo\nthree\n```"}) {
    EXPECT_EQ(converted(join_continuation(without_cut_line(cut), rest)).files,
              (FileSet{{"a.py", {"A\n"}}, {"b.py", {"one\ntwo\nthree\n"}}}))
        << rest;
  }
}

TEST(Converter, KeepsUnnamedBlocksWhenAContinuationStartsAnew) {
  EXPECT_EQ(join_continuation("```cpp\nint x;\n```\n```python\none\n", "```python\none\ntwo\n```"),
            "```cpp\nint x;\n```\n```python\none\ntwo\n```");
}

std::string any_markdown() {
  return join(
      *rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
          "```", "````py", "~~~", "\n", "\n", " ", "### ", "a.py", "../", "/", "x", "\xff")),
      "");
}

RC_GTEST_PROP(ConverterProperty, ReadsBackAnyFileThatAPromptShows, ()) {
  const std::string content = "x" + any_markdown() + "\n";
  RC_ASSERT(converted(file_as_markdown("k.py", content)).files.at("k.py").content == content);
}

RC_GTEST_PROP(ConverterProperty, GivesSafeFilesOrAProblem, ()) {
  const Draft draft = converted(join_continuation(any_markdown(), any_markdown()));
  for (const auto& [path, file] : draft.files) {
    RC_ASSERT(is_within(("/root" / fs::path(path)).lexically_normal(), "/root"));
  }
}

}  // namespace
}  // namespace kb
