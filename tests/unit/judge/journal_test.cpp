#include "judge/journal.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <limits>
#include <random>

#include "base/error.hpp"
#include "judge/record_codec.hpp"
#include "record_equality.hpp"

namespace kb {
namespace {

/// Every member is set, and the optional ones now and then.
CaseRecord random_record(uint64_t seed, const std::string& bytes) {
  std::mt19937_64 draw(seed);
  const auto text = [&] { return bytes + std::to_string(draw()); };
  const auto real = [&] {
    return draw() % 8 == 0 ? std::numeric_limits<double>::infinity()
                           : static_cast<double>(draw()) / 7;
  };
  const auto flag = [&] { return draw() % 2 == 0; };
  const auto maybe = [&](auto value) { return flag() ? std::optional(value) : std::nullopt; };
  const auto failure = [&] { return maybe(Failure{Fault::task, FailureType::timeout, text()}); };
  const auto region = [&] { return RegionResult{draw(), draw(), maybe(draw()), flag()}; };
  const OutputResult result{flag(),
                            text(),
                            maybe(WorstElement{{2, 3}, text(), text()}),
                            draw(),
                            draw(),
                            real(),
                            real(),
                            real(),
                            real(),
                            real(),
                            maybe(Regions{region(), region(), region()}),
                            maybe(real()),
                            maybe(real())};
  return {
      text(),
      -1,
      text(),
      text(),
      text(),
      flag(),
      std::chrono::system_clock::now(),
      failure(),
      {{draw(), text(), DType::bfloat16, result}},
      maybe(Timing{real(), real(), real(), real(), real(), {real(), real()}, {text()}, {text()}}),
      failure(),
      {maybe(real()), maybe(real()), maybe(real()), text(), text()},
      {text()}};
}

RC_GTEST_PROP(RecordCodec, KeepsEveryMember, (uint64_t seed, const std::string& bytes)) {
  const CaseRecord record = random_record(seed, bytes);
  const bool same = decode_record(encode_record(record)) == record;
  RC_ASSERT(same);
}

class JournalTest : public testing::Test {
 protected:
  Journal resume(const Json& settings) const { return {directory.path(), settings, true}; }

  /// Gives the file of a run that ended after the cases "a" and "b".
  fs::path interrupted_run() const {
    Journal journal(directory.path(), run, false);
    journal.append({.id = "a"});
    journal.append({.id = "b"});
    return journal.file();
  }

  TemporaryDirectory directory;
  const Json run{{"source", "caf\xe9"}, {"repeat", 5}};
};

TEST_F(JournalTest, ACutAnywhereLosesOnlyWhatFollowsIt) {
  const fs::path file = interrupted_run();
  const std::string whole = read_file(file);
  std::vector<int> found;
  for (size_t size = 0; size <= whole.size(); ++size) {
    fs::remove_all(directory.path());
    write_file(file, whole.substr(0, size));
    resume(run).append({.id = "c"});
    const Journal journal = resume(run);
    EXPECT_TRUE(journal.find("c")) << size;
    found.push_back((journal.find("a") ? 1 : 0) + (journal.find("b") ? 1 : 0));
  }
  EXPECT_TRUE(std::ranges::is_sorted(found));
  EXPECT_THAT(std::vector(found.end() - 2, found.end()), testing::ElementsAre(1, 2));
}

TEST_F(JournalTest, ADamagedRecordIsNotBelieved) {
  const fs::path file = interrupted_run();
  std::string content = read_file(file);
  content.back() ^= 1;
  write_file(file, content);
  EXPECT_TRUE(resume(run).find("a"));
  EXPECT_FALSE(resume(run).find("b"));
}

TEST_F(JournalTest, OnlyTheSameRunResumes) {
  interrupted_run();
  EXPECT_TRUE(Journal(directory.path(), {{"source", "other"}}, true).is_empty());
  Json changed = run;
  changed["repeat"] = 6;
  EXPECT_THAT([&] { resume(changed); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("repeat")));
  EXPECT_TRUE(Journal(directory.path(), run, false).is_empty());
}

TEST_F(JournalTest, ARunningRunKeepsItsJournalToItself) {
  interrupted_run();
  const Journal running = resume(run);
  EXPECT_TRUE(running.find("b"));
  EXPECT_TRUE(resume(run).is_empty());
}

}  // namespace
}  // namespace kb
