#include "profile/ascend_timeline.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <algorithm>

#include "profile/file_tree.hpp"

namespace kb {
namespace {

using testing::ElementsAre;

/// A profile of three steps, which begin at 1000, 2000 and 3000 us on the host.
class AscendProfile : public testing::Test {
 protected:
  AscendProfile() {
    events_.push_back({{"ph", "M"},
                       {"name", "process_name"},
                       {"pid", 9},
                       {"args", {{"name", "Ascend Hardware"}}}});
    for (int step = 0; step < 3; ++step) {
      span(fmt::format("ProfilerStep#{}", step), 1000 * (step + 1), 999, 1)["cat"] = "cpu_op";
    }
  }

  Json& span(const std::string& name, int start, double us, int process = 9) {
    return events_.emplace_back(Json{{"ph", "X"},
                                     {"name", name},
                                     {"pid", process},
                                     {"tid", 2},
                                     {"ts", fmt::format("{}.000", start)},
                                     {"dur", us}});
  }

  Json& task(const std::string& name, const std::string& type, int start, double us) {
    return span(name, start, us)["args"] = {{"Task Type", type}};
  }

  void row(const std::string& name, int start, double us, std::string_view rest = "N/A,N/A,N/A") {
    table_ += fmt::format("{},{}\t,{},{}\n", name, start, us, rest);
  }

  void kernel(const std::string& name, int start, double us, std::optional<int> launch = {}) {
    task(name, "AI_VECTOR_CORE", start, us);
    row(name, start, us);
    if (!launch) return;
    events_.push_back({{"ph", "s"}, {"cat", "HostToDevice"}, {"id", start}, {"ts", *launch}});
    events_.push_back({{"ph", "f"},
                       {"cat", "HostToDevice"},
                       {"id", start},
                       {"pid", 9},
                       {"tid", 2},
                       {"ts", start}});
  }

  void save() {
    write_file(output_ / "trace_view.json", events_.dump());
    write_file(output_ / "kernel_details.csv", table_);
  }

  Timeline reread(const char* strategy = "kernel_details") {
    const BuiltInOperators built_ins({"Add", "Exp", "Sqrt", "ZerosLike"}, site_);
    Timeline timeline = read_ascend_timeline(profile_, strategy, built_ins);
    std::ranges::stable_sort(timeline, {}, &DeviceTask::start_ns);
    return timeline;
  }

  /// Each as "step kind name nanoseconds", with a "!" if it is the vendor's.
  std::vector<std::string> tasks(const char* strategy = "kernel_details") {
    save();
    std::vector<std::string> lines;
    for (const DeviceTask& it : reread(strategy)) {
      const std::array kinds{"kernel", "copy", "transfer"};
      lines.push_back(fmt::format("{} {} {} {}{}", it.step.value_or(-1),
                                  kinds.at(static_cast<size_t>(it.kind)), it.name, it.duration_ns,
                                  it.is_vendors ? "!" : ""));
    }
    return lines;
  }

  void expect_refusal(const char* cause) {
    EXPECT_THAT([&] { reread(); }, testing::ThrowsMessage<BadProfile>(testing::HasSubstr(cause)));
  }

  TemporaryDirectory directory_;
  fs::path profile_ = directory_.path() / "profile";
  fs::path site_ = directory_.path() / "site";
  fs::path output_ = profile_ / "host_1_2_ascend_pt/ASCEND_PROFILER_OUTPUT";
  Json events_ = Json::array();
  std::string table_ = "Name,Start Time(us),Duration(us),Type,Input Shapes,Input Data Types\n";
};

TEST_F(AscendProfile, HasKernelsCopiesAndTransfersButNoWaits) {
  kernel("add", 2100, 1.5);
  task("MEMCPY_ASYNC", "SDMA_SQE", 2200, 2);
  task("MEMCPY_ASYNC", "PCIE_DMA_SQE", 2300, 3);
  task("MEMCPY_ASYNC", "SDMA_SQE", 2400, 4)["operation"] = "device to host";
  task("EVENT_WAIT", "EVENT_WAIT_SQE", 2500, 5);
  span("add", 2100, 1.5, 7)["args"] = {{"Task Type", "AI_CORE"}};
  span("AscendCL@aclrtMemcpyAsync", 2600, 6, 2);
  span("AscendCL@aclrtMemset", 2700, 7, 2);
  span("AscendCL@aclrtMemcpy", 3100, 8, 2);
  for (const char* strategy : {"kernel_details", "trace_view", "msprof_summary"}) {
    EXPECT_THAT(
        tasks(strategy),
        ElementsAre("1 kernel add 1500", "1 copy MEMCPY_ASYNC 2000", "1 transfer MEMCPY_ASYNC 3000",
                    "1 transfer MEMCPY_ASYNC 4000", "1 copy AscendCL@aclrtMemset 7000",
                    "2 transfer AscendCL@aclrtMemcpy 8000"));
  }
}

TEST_F(AscendProfile, GoesByTheLaunchWhereTheClocksDiffer) {
  kernel("first", 7100, 1, 2100);
  kernel("untraced_launch", 7200, 1);
  row("untraced", 7300, 1);
  span("AscendCL@aclrtMemcpy", 2400, 1, 2);
  kernel("last", 7500, 1, 2500);
  EXPECT_THAT(tasks(), ElementsAre("1 kernel first 1000", "1 kernel untraced_launch 1000",
                                   "1 kernel untraced 1000", "1 transfer AscendCL@aclrtMemcpy 1000",
                                   "1 kernel last 1000"));
}

TEST_F(AscendProfile, TheTraceStrategyCountsASteeringTaskOnlyBeyondItsKernels) {
  task("run", "KERNEL_AICPU", 2100, 100);
  task("PYPTO_main", "KERNEL_AICORE", 2110, 70);
  row("unknown_kind", 2300, 5);
  EXPECT_THAT(tasks("trace_view"),
              ElementsAre("1 kernel run (AI CPU) 30000", "1 kernel PYPTO_main 70000",
                          "1 kernel unknown_kind 5000"));

  std::vector<Timeline> calls(3, reread("trace_view"));
  calls[1][1].duration_ns = 80'000;
  calls[2][1].duration_ns = 295'000;
  const Json figures{{"aicore_e2e", 80}, {"aicpukernel_gap", 30}, {"aicore_e2e_jitter", 3}};
  EXPECT_EQ(trace_view_figures(calls), figures);
}

TEST_F(AscendProfile, AccusesOnlyABuiltInKernelThatWorkedOnData) {
  write_file(site_ / ".opp/vendors/own/config/aic-ascend910b-ops-info.json", R"({"Exp": {}})");
  write_file(site_ / "cann_bench/kernels.py", "@triton.jit\ndef Sqrt(x, y):\n");
  row("built_in", 2100, 1, R"(Add,"""1;33,32""",INT8;FLOAT)");
  row("aclnnSqrt", 2150, 1, R"(Sqrt,"""2049""",DT_BF16)");
  row("parameters", 2200, 1, R"(Add,"""32,32;4096""",FLOAT;FLOAT8_E4M3FN)");
  row("Add", 2300, 1, "Add,N/A,N/A");
  for (const std::string type : {"Exp", "Sqrt", "ZerosLike", "AddCustom"}) {
    row(type, 2400, 1, type + R"(,"""9999""",FLOAT)");
  }
  for (const char* strategy : {"kernel_details", "trace_view"}) {
    std::vector<std::string> accused = tasks(strategy);
    std::erase_if(accused, [](const std::string& line) { return !line.ends_with('!'); });
    EXPECT_THAT(accused, ElementsAre("1 kernel built_in 1000!", "1 kernel aclnnSqrt 1000!"));
  }
}

TEST_F(AscendProfile, IsLostIfAPartIsMissing) {
  kernel("add", 2100, 1);
  save();
  fs::resize_file(output_ / "trace_view.json", 100);
  expect_refusal("trace_view.json: it is cut short");

  task("rowless", "AI_CORE", 2200, 1);
  save();
  expect_refusal("the table of kernels lacks");

  events_.erase(2);
  save();
  expect_refusal("step 1 is missing");
}

TEST_F(AscendProfile, FollowsNoLinkOpensNoPipeAndReadsNothingHuge) {
  kernel("add", 2100, 1);
  const fs::path trace = output_ / "trace_view.json";
  const fs::path elsewhere = directory_.path() / "elsewhere";
  for (const fs::path& linked : {trace, output_, profile_}) {
    save();
    fs::rename(linked, elsewhere);
    fs::create_symlink(elsewhere, linked);
    expect_refusal(linked == profile_ ? "profile: " : "found 0");
    EXPECT_THROW(FileTree(profile_).read(trace.lexically_relative(profile_)), BadProfile);
    fs::remove(linked);
    fs::remove_all(elsewhere);
  }

  save();
  fs::resize_file(trace, max_profile_file_bytes + 1);
  expect_refusal("larger than the limit");

  fs::remove(trace);
  ASSERT_EQ(mkfifo(trace.c_str(), 0600), 0);
  expect_refusal("found 0");
  EXPECT_THROW(FileTree(output_).read("trace_view.json"), BadProfile);
}

}  // namespace
}  // namespace kb
