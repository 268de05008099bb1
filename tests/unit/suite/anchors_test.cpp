#include "suite/anchors.hpp"

#include "scratch_suite.hpp"

namespace kb {
namespace {

/// "baseline t_hw file", with -1 for a missing time.
std::string anchors_of(const AnchorTable& table, const std::string& id, int64_t number = 1) {
  const Anchors anchors = table.find({.id = id, .directory = "/suite/exp"}, {.number = number});
  return fmt::format("{} {} {}", anchors.baseline_us.value_or(-1), anchors.t_hw_us.value_or(-1),
                     anchors.file.filename().string());
}

TEST(Anchors, NamesHardware) {
  for (const auto& [device, id] : std::initializer_list<Example>{
           {"Ascend910_9362", "910b2"},
           {"Ascend910B2C", "910b2"},
           {"Atlas-A2 800T", "910b2"},
           {"Ascend910_9361", "910b1"},
           {"Ascend910B1", "910b1"},
           {"Ascend310P3", "310p"},
           {"Ascend950PR_9599", "950pr"},
           {"910b2x", "910b2"},
           {"Ascend910B3", "910b3"},
           {"Xeon w/ AMX", "Xeon w_ AMX"},
       }) {
    EXPECT_EQ(hardware_id(device), id);
  }
}

TEST(Anchors, ReadsEveryFormOfEntry) {
  const ScratchSuite suite;
  write_file(suite.root() / "metadata/910b3.json", R"({
    "_metadata": {"1": {"t_hw_us": "text"}}, "version": 2,
    "level1": {"exp": {
      "1": {"baseline_perf_us": 12.5, "t_hw_us": 1e-1, "source": "x"},
      "2": {"baseline_perf_us": null, "t_hw_us": 3},
      "3": {"baseline_perf_us": 0, "t_hw_us": NaN},
      "4": {"baseline_perf_us": {"910b2": 5, "910b3": 6}, "t_hw_us": {"910b2": 1}}}},
    "exp": {"1": {"t_hw_us": 7}}})");
  const AnchorTable table(suite.root(), suite.root(), "Ascend910B3");
  EXPECT_EQ(anchors_of(table, "level1/exp"), "12.5 0.1 910b3.json");
  EXPECT_EQ(anchors_of(table, "level1/exp", 2), "-1 3 910b3.json");
  EXPECT_EQ(anchors_of(table, "level1/exp", 3), "-1 -1 ");
  EXPECT_EQ(anchors_of(table, "level1/exp", 4), "6 -1 910b3.json");
  EXPECT_EQ(anchors_of(table, "level1/exp", 5), "-1 -1 ");
  EXPECT_EQ(anchors_of(table, "level2/exp"), "-1 7 910b3.json");
  EXPECT_EQ(anchors_of(table, "."), "-1 7 910b3.json");
  EXPECT_EQ(anchors_of(table, "other/exp"), "-1 -1 ");
}

TEST(Anchors, TakesTheNearestDirectoryAndOnlyThisHardware) {
  const ScratchSuite project;
  const auto ship = [&](const std::string& file, int time) {
    write_file(project.root() / file, fmt::format(R"({{"op": {{"1": {{"t_hw_us": {}}}}}}})", time));
  };
  const auto found = [&](const std::string& top, const std::string& hardware) {
    return anchors_of({project.root() / "lab/suite", project.root() / top, hardware}, "op");
  };
  ship("metadata/910b2.json", 1);
  EXPECT_EQ(found("", "Ascend910B2C"), "-1 1 910b2.json");
  EXPECT_EQ(found("", "910b3"), "-1 -1 ");
  EXPECT_EQ(found("lab", "910b2"), "-1 -1 ");
  EXPECT_EQ(found("elsewhere", "910b2"), "-1 -1 ");
  ship("lab/metadata/910b2c.json", 2);
  EXPECT_EQ(found("", "910b2"), "-1 -1 ");
  ship("lab/metadata/910b2.json", 3);
  EXPECT_EQ(found("", "Ascend910B2C"), "-1 2 910b2c.json");
}

TEST(Anchors, IgnoresLetterCaseAndLeadingZeros) {
  const ScratchSuite suite;
  const fs::path file = suite.root() / "Metadata/910B2.JSON";
  write_file(file, "\xEF\xBB\xBF{\"Level1\": {\"EXP\": {\"01\": {\"T_HW_US\": 2.00E+00}}}}\r\n");
  EXPECT_EQ(anchors_of({suite.root(), suite.root(), "Ascend910B2"}, "level1/Exp"),
            "-1 2 910B2.JSON");
  EXPECT_EQ(anchor_file(suite.root(), suite.root(), "Ascend910B2"), file);
}

TEST(Anchors, RefusesABrokenFile) {
  const ScratchSuite suite;
  for (const auto& [text, message] : std::initializer_list<Example>{
           {"{\n\"op\": {", "cpu.json:2: expected a value, but the text ends"},
           {"[]", "cpu.json:1: expected a mapping"},
           {R"({"op": {"1": {"t_hw_us": "fast"}}})", "cpu.json:1: case 1: t_hw_us must be"},
           {R"({"op": {"1": {"t_hw_ms": 1}}})", "cpu.json:1: unknown key 't_hw_ms'"},
           {R"({"op": {"1": {}, "1": {}}})", "cpu.json:1: the key '1' is given twice"},
       }) {
    write_file(suite.root() / "metadata/cpu.json", text);
    EXPECT_THAT(refusal([&] { AnchorTable(suite.root(), suite.root(), "cpu"); }),
                HasSubstr(std::string(message)));
  }
}

}  // namespace
}  // namespace kb
