#include "profile/attribution.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <random>

#include "profile/kineto_trace.hpp"

namespace kb {
namespace {

using TaskKind = DeviceTask::Kind;

/// Lays tasks out as a worker does, 10 us each and one after the other.
class Recording {
 public:
  Recording() { call({}); }

  void call(const std::vector<std::string>& kernels) {
    add(TaskKind::transfer, "upload");
    ++step_;
    for (const char* ours : {"mark", "flush"}) add(TaskKind::kernel, ours);
    for (const std::string& name : kernels) add(TaskKind::kernel, name);
    add(TaskKind::kernel, "mark");
    ++step_;
    add(TaskKind::copy, "download");
    walls_us.push_back(10.0 * static_cast<double>(kernels.size()));
  }

  void add(TaskKind kind, const std::string& name) {
    timeline.push_back({kind, name, step_, now_ns_, 10'000});
    now_ns_ += 10'000;
  }

  DeviceTask& last(const std::string& name) {
    return *std::ranges::find(timeline.rbegin(), timeline.rend(), name, &DeviceTask::name);
  }

  std::vector<CallWork> calls() const { return attribute(timeline, walls_us); }

  Timeline timeline;
  std::vector<double> walls_us;

 private:
  int64_t step_ = 0;
  int64_t now_ns_ = 1'700'000'000'000'000'000;
};

std::vector<std::string> task_names(const Timeline& tasks) {
  std::vector<std::string> names;
  for (const DeviceTask& task : tasks) names.push_back(task.name);
  return names;
}

RC_GTEST_PROP(Attribution, GivesEachCallItsKernelsWhateverTheirNamesAndOrder, (unsigned seed)) {
  using Names = std::vector<std::string>;
  const auto launched = *rc::gen::container<std::vector<Names>>(
      rc::gen::container<Names>(rc::gen::element<std::string>("mark", "flush", "upload", "own")));
  Recording recording;
  for (const Names& names : launched) recording.call(names);
  std::ranges::shuffle(recording.timeline, std::mt19937(seed));
  const std::vector<CallWork> calls = recording.calls();
  for (size_t i = 0; i < launched.size(); ++i) {
    RC_ASSERT(calls[i + 1].problem.empty());
    RC_ASSERT(task_names(calls[i + 1].tasks) == launched[i]);
  }
}

TEST(Attribution, PlacesATaskWithoutAStepByItsTime) {
  Recording recording;
  recording.call({"raw"});
  recording.last("raw").step.reset();
  EXPECT_THAT(task_names(recording.calls()[1].tasks), testing::ElementsAre("raw"));
}

TEST(Attribution, ChargesAKernelBetweenCallsToTheEarlierOne) {
  Recording recording;
  recording.call({"own"});
  recording.add(TaskKind::kernel, "late");
  recording.call({"own"});
  const std::vector<CallWork> calls = recording.calls();
  EXPECT_THAT(task_names(calls[1].tasks), testing::ElementsAre("own", "late"));
  EXPECT_EQ(calls[1].within, 1);
  EXPECT_THAT(task_names(calls[2].tasks), testing::ElementsAre("own"));
}

TEST(Attribution, LosesOnlyTheCallWhoseMarkerIsMissing) {
  Recording recording;
  recording.call({"own"});
  recording.call({"own", "own"});
  recording.timeline.resize(recording.timeline.size() - 2);
  const std::vector<CallWork> calls = recording.calls();
  EXPECT_EQ(calls[1].problem, "");
  EXPECT_THAT(calls[2].problem, testing::HasSubstr("marker"));
}

TEST(Attribution, DisbelievesMoreWorkThanTheJudgeWaitedFor) {
  Recording recording;
  recording.call({"own"});
  recording.last("own").duration_ns = 500'000;
  EXPECT_THAT(recording.calls()[1].problem, testing::HasSubstr("500 us of work"));
}

TEST(Attribution, RefusesAProfileOfOtherCalls) {
  Recording recording;
  recording.call({"own"});
  EXPECT_THROW(attribute(recording.timeline, {0}), BadProfile);
  EXPECT_THROW(attribute({}, recording.walls_us), BadProfile);
}

TEST(KinetoTrace, TakesATasksStepFromItsLaunch) {
  const Timeline tasks = parse_kineto_trace(R"({"traceEvents": [
    {"cat": "user_annotation", "name": "ProfilerStep#0", "ts": 100.5, "dur": 99},
    {"cat": "user_annotation", "name": "ProfilerStep#1", "ts": 200, "dur": 99},
    {"cat": "gpu_user_annotation", "name": "ProfilerStep#0", "ts": 205, "dur": 9},
    {"cat": "kernel", "name": "k", "ts": 205.001, "dur": 2.25, "args": {"correlation": 7}},
    {"cat": "cuda_driver", "name": "cuLaunchKernel", "ts": 199, "args": {"correlation": 7}},
    {"cat": "cuda_runtime", "name": "cudaMemcpy", "ts": 210, "args": {"correlation": 8}},
    {"cat": "gpu_memcpy", "name": "Memcpy DtoH", "ts": 211, "dur": 1, "args": {"correlation": 8}},
    {"cat": "gpu_memcpy", "name": "Memcpy DtoD", "ts": 220, "dur": 1, "args": {"correlation": 9}}
  ]})");
  using testing::FieldsAre;
  EXPECT_THAT(tasks,
              testing::ElementsAre(
                  FieldsAre(TaskKind::kernel, "k", 0, 205'001, 2'250, false),
                  FieldsAre(TaskKind::transfer, "Memcpy DtoH", 1, 211'000, 1'000, false),
                  FieldsAre(TaskKind::copy, "Memcpy DtoD", std::nullopt, 220'000, 1'000, false)));
  EXPECT_THROW(parse_kineto_trace(R"({"traceEvents": [{"cat": "kernel", "ts": -1}]})"), BadProfile);
}

}  // namespace
}  // namespace kb
