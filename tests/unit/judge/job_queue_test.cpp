#include "judge/job_queue.hpp"

#include <gtest/gtest.h>

namespace kb {
namespace {

class UnseenProgress : public Progress {
  void note(std::string_view /*text*/) override {}
  void planned(size_t /*cases*/) override {}
  void finished(const CaseRecord& /*record*/) override {}
};

class TwoCardQueue : public testing::Test {
 protected:
  std::vector<Job> make_jobs() {
    std::vector<Job> jobs;
    jobs.reserve(records.size());
    for (CaseRecord& record : records) jobs.push_back({nullptr, &spec, &record});
    return jobs;
  }

  Job& fault_on(const Card& card) {
    Job& job = *queue.take(&card);
    job.record->failure = {Fault::candidate, FailureType::compile_runtime_error, "507035"};
    queue.seek_second_opinion(job, &card);
    return job;
  }

  TemporaryDirectory directory;
  Journal journal{directory.path(), {{"source", ""}}, false};
  UnseenProgress progress;
  Settings settings;
  CaseSpec spec;
  std::array<CaseRecord, 3> records;
  Card one;
  Card other;
  JobQueue queue{make_jobs(), settings, {&one, &other}, journal, progress, nullptr};
};

TEST_F(TwoCardQueue, ASecondOpinionThatWasNeverGivenIsNoPass) {
  Job& job = fault_on(one);
  ASSERT_EQ(queue.take(&other), &job);
  // As preparing it does.
  job.record->failure.reset();
  queue.set_aside(&other, "it is dead");
  queue.give_back(job);
  EXPECT_EQ(queue.take(&one), &job);
  EXPECT_FALSE(job.is_finished);
}

TEST_F(TwoCardQueue, AFaultIsFinalOnTheSecondCardOrTheLast) {
  Job& job = fault_on(one);
  EXPECT_FALSE(job.is_finished);
  EXPECT_EQ(&fault_on(other), &job);
  EXPECT_TRUE(job.is_finished);
  queue.set_aside(&other, "it is dead");
  EXPECT_TRUE(fault_on(one).is_finished);
}

TEST_F(TwoCardQueue, FaultsThatASubmissionCanFeignNeverCostTheLastCard) {
  std::vector<Job*> moved;
  for (size_t i = 0; i < records.size(); ++i) {
    fault_on(one);
    moved.push_back(queue.take(&other));
  }
  queue.set_aside(&other, "it is dead");
  for (const Job* job : moved) queue.note_pass(*job, &other);
  EXPECT_FALSE(queue.is_retired(&one));
}

TEST_F(TwoCardQueue, ACardIsTriedOnlyBeforeItsFirstCase) {
  queue.try_card(&one, [] { return ""; });
  queue.try_card(&one, [] { return "another process has its memory"; });
  queue.try_card(&other, [] { return "it is dead"; });
  EXPECT_FALSE(queue.is_retired(&one));
  EXPECT_TRUE(queue.is_retired(&other));
}

}  // namespace
}  // namespace kb
