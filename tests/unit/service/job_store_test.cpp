#include "service/job_store.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "service/queue.hpp"
#include "service/refusal.hpp"

namespace kb {
namespace {

class StoredJobs : public testing::Test {
 protected:
  TemporaryDirectory directory;
  fs::path file = directory.path() / "jobs.sqlite";
  const JobEnding finished{"finished", {{"reward", 1}}, "{}"};

  static NewBatch batch_of(size_t jobs, size_t archive_bytes = 1) {
    return {std::vector(jobs, NewJob{.archive = std::string(archive_bytes, '\0')})};
  }
};

TEST_F(StoredJobs, EndOnce) {
  JobStore store(file);
  store.add(batch_of(1));
  const std::string id = store.start_next()->id;
  EXPECT_TRUE(store.end(id, ended_by_cancelling()));
  EXPECT_FALSE(store.end(id, finished));
  store.requeue(id);
  EXPECT_EQ(store.job(id)->state, "cancelled");
  EXPECT_EQ(store.report(id), "");
  EXPECT_FALSE(store.start_next());
}

TEST_F(StoredJobs, OneThatKeepsKillingTheServerMakesWayForTheNext) {
  const std::string batch = JobStore(file).add(batch_of(2));
  const std::vector<StoredJob> jobs = JobStore(file).batch(batch);
  for (int stop = 0; stop < 2 * most_crashes_per_job; ++stop) {
    JobStore store(file);
    store.requeue(store.start_next()->id);
  }
  for (int crash = 0; crash < most_crashes_per_job; ++crash) {
    EXPECT_EQ(JobStore(file).start_next()->id, jobs[0].id);
  }
  JobStore store(file);
  EXPECT_EQ(store.start_next()->id, jobs[1].id);
  EXPECT_EQ(store.job(jobs[0].id)->result["fault"], "harness");
  EXPECT_FALSE(store.job(jobs[0].id)->result.contains("reward"));
}

TEST_F(StoredJobs, RefuseAFileThatIsNotTheirs) {
  const auto refusal = [](const char* cause) {
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(cause));
  };
  const auto open = [&] { return JobStore(file).open_ids(); };
  Database(file).execute("CREATE TABLE other (x)");
  EXPECT_THAT(open, refusal("another program's"));
  Database(file).execute("PRAGMA user_version = 99");
  EXPECT_THAT(open, refusal("schema version is 99"));
  write_file(file, std::string(4096, 'x'));
  EXPECT_THAT(open, refusal("not a database"));
}

TEST_F(StoredJobs, ShrinkWithoutLosingBoardsOpenJobsOrFreshResults) {
  constexpr size_t large = 1 << 20;
  JobStore store(file);
  const auto run = [&](const std::string& summary) {
    std::string id = store.start_next()->id;
    store.end(id, {"finished", {}, std::string(large, ' '), summary});
    return id;
  };
  store.add(batch_of(1, large));
  const std::string ranked = run("{}");
  store.add(batch_of(1, large));
  const std::string unranked = run("");
  const std::string half_done = store.add(batch_of(2, large));
  run("");
  EXPECT_TRUE(store.shrink_to(6 * large, 0));
  EXPECT_EQ(store.archive(ranked).size(), large);
  EXPECT_EQ(store.archive(unranked), "");

  EXPECT_FALSE(store.shrink_to(0, 3600));
  EXPECT_TRUE(store.job(unranked));
  EXPECT_FALSE(store.shrink_to(0, 0));
  EXPECT_FALSE(store.job(unranked));
  EXPECT_EQ(store.report(ranked).size(), large);
  EXPECT_EQ(store.archive(ranked), "");
  ASSERT_EQ(store.batch(half_done).size(), 2);
  EXPECT_EQ(store.archive(store.batch(half_done)[1].id).size(), large);
}

TEST_F(StoredJobs, AreRefusedWhenThereIsNoRoom) {
  ServiceQueue queue(file, {.stored_bytes = 1});
  EXPECT_THAT([&] { queue.submit(batch_of(1)); }, testing::Throws<RequestRefused>(testing::Property(
                                                      &RequestRefused::status, http_no_room)));
}

}  // namespace
}  // namespace kb
