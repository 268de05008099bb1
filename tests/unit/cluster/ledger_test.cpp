#include "cluster/ledger.hpp"

#include <gmock/gmock.h>

namespace kb {
namespace {

class Ledgering : public testing::Test, public Progress {
 protected:
  void note(std::string_view /*text*/) override {}
  void planned(size_t /*cases*/) override {}
  void finished(const CaseRecord& record) override { told.push_back(record.id); }

  Ledger open_ledger() {
    RunRecord plan{.operators = {{.cases = {{.id = "a"}, {.id = "b"}}}}};
    return {std::move(plan), {"a", "b"}, settings, journal, *this};
  }

  static CaseRecord failed(const std::string& id, Fault fault) {
    return {.id = id, .failure = Failure{.fault = fault, .message = "it failed"}};
  }

  TemporaryDirectory directory;
  Settings settings;
  Journal journal{directory.path(), {{"source", ""}}, false};
  std::vector<std::string> told;
};

TEST_F(Ledgering, CountsOnlyTheRecordOfTheNodeThatHoldsTheCase) {
  Ledger ledger = open_ledger();
  ledger.take(0);
  ledger.take(0);
  ledger.enter(0, {.id = "b"});
  ledger.enter(0, {.id = "b"});
  ledger.leave(0, true);
  ASSERT_EQ(ledger.take(1), "a");
  ledger.enter(0, failed("a", Fault::candidate));
  ledger.enter(1, {.id = "a"});
  EXPECT_THAT(told, testing::ElementsAre("b", "a"));
  EXPECT_FALSE(ledger.close({}).operators[0].cases[0].failure);
}

TEST_F(Ledgering, TriesElsewhereWhatTheHarnessLost) {
  Ledger ledger = open_ledger();
  for (int i = 0; i < 2; ++i) ledger.enter(0, failed(ledger.take(0).value(), Fault::harness));
  ledger.settle({0, 1});
  EXPECT_THAT(told, testing::IsEmpty());
  ledger.enter(1, {.id = ledger.take(1).value()});
  ledger.enter(1, failed(ledger.take(1).value(), Fault::harness));
  ledger.settle({0, 1});
  EXPECT_TRUE(ledger.is_done());
  const std::vector<CaseRecord> cases = ledger.close({}).operators[0].cases;
  EXPECT_FALSE(cases[0].failure);
  EXPECT_EQ(cases[1].failure.value().message, "it failed");
}

TEST_F(Ledgering, StopsAtTheFirstFailureIfAsked) {
  settings.stops_at_first_failure = true;
  Ledger ledger = open_ledger();
  ledger.take(0);
  ledger.take(1);
  ledger.enter(0, failed("a", Fault::candidate));
  ledger.enter(1, {.id = "b"});
  EXPECT_TRUE(ledger.is_done());
  EXPECT_EQ(ledger.close({}).operators[0].cases[1].failure.value().fault, Fault::candidate);
}

}  // namespace
}  // namespace kb
