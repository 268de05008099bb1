#include "profile/kernel_table.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "profile/decimal.hpp"
#include "profile/timeline.hpp"

namespace kb {
namespace {

using NamedDurations = std::vector<std::pair<std::string, int64_t>>;

NamedDurations durations_in(std::string_view text) {
  NamedDurations rows;
  for (KernelTable table(text); table.next();) {
    rows.emplace_back(table[KernelTable::name], table.duration_ps());
  }
  return rows;
}

TEST(Decimal, IsExactRoundsAndRefusesWhatIsNoNumber) {
  EXPECT_EQ(parse_decimal("1736405443881410.321", 3), 1736405443881410321);
  EXPECT_EQ(parse_decimal("1.2345", 3), 1235);
  EXPECT_EQ(parse_decimal("1.23449", 3), 1234);
  EXPECT_EQ(parse_decimal("-.5", 1), -5);
  EXPECT_EQ(parse_decimal("5e-05", 6), 50);
  EXPECT_EQ(parse_decimal("9e-9", 3), 0);
  EXPECT_EQ(parse_decimal("1.5E+3", 0), 1500);
  for (const char* text : {"", ".", "-", "1,5", "1.2.3", "nan", "1e", "e1", "1e999", "1e19"}) {
    EXPECT_EQ(parse_decimal(text, 0), std::nullopt) << text;
  }
}

RC_GTEST_PROP(Decimal, ReadsBackAnyTimestamp, ()) {
  const int64_t ns = *rc::gen::nonNegative<int64_t>();
  RC_ASSERT(parse_decimal(fmt::format("{}.{:03}", ns / 1000, ns % 1000), 3) == ns);
}

TEST(KernelTable, FindsColumnsByNameAndSeesThroughTheQuirks) {
  KernelTable table(
      "Step Id,Input Shapes,Name,Type,Start Time(us),Duration(us),Block Num\r\n"
      R"(,"""32,3;4""",add,N/A,1736405443881410.320)"
      "\t,496.8508,0\r\n");
  ASSERT_TRUE(table.next());
  EXPECT_EQ(table[KernelTable::in_shapes], "32,3;4");
  EXPECT_EQ(table[KernelTable::name], "add");
  EXPECT_EQ(table[KernelTable::type], "");
  EXPECT_EQ(table[KernelTable::core], "");
  EXPECT_EQ(table.start_ns(), 1736405443881410320);
  EXPECT_EQ(table.duration_ps(), 496'850'800);
  EXPECT_FALSE(table.next());
}

TEST(KernelTable, GivesTheSameRowsHoweverItWasSaved) {
  for (const char* text : {
           "Name,Duration(us)\na,1\nb,0",
           "Name;Duration(us)\na;1\n;\nb;0",
           "sep=;\r\n性能数据, 第一次\r\nName;Duration(us);;\r\na;1,00E+00;;\r\nb;0,0;;\r\n",
           "Name,Duration(us)\na,1\nName,Duration(us)\nb,0",
           "Name\tDuration(us)\na\t1\nb\t0",
           "\xEF\xBB\xBFName,Duration(us)\r\na,1\r\nb,N/A\r\n",
           "Name,Duration(us)\ra,1\rb,-3\r",
           "\n NAME , duration(us) \n\n,\n\"a\", \"1.0\"\n \nb,\n",
           "Note,Op Name,Task Duration(us)\n\"x\ny,\",a,1\n,b,0\n",
       }) {
    EXPECT_EQ(durations_in(text), (NamedDurations{{"a", 1'000'000}, {"b", 0}})) << text;
  }
}

TEST(KernelTable, NamesTheLineAndTheCauseOfARefusal) {
  const std::vector<std::pair<std::string, std::string>> causes{
      {"", "empty"},
      {"Title\nName,Duration(ms)\n", "no row near its top has the headings"},
      {"Name,Start Time(us),Duration(us)\nTotal,,3\n", "line 2: the row has no start time"},
      {"Name,Duration(us),Wait\na,1,0\nb,2", "line 3: the row is cut short"},
      {"Name,Duration(us)\n\"a,1\n", "line 2: a quote"},
      {"Name;Duration(us)\na;1.234,5\n", "line 2: '1.234,5' is no duration"},
      {"Name,Duration(us)\na,\"1,234\"\n", "line 2: '1,234' is no duration"},
      {"Name,Duration(us)\na,1e12\n", "line 2: '1e12' is no duration"},
  };
  for (const auto& it : causes) {
    EXPECT_THAT([&] { durations_in(it.first); },
                testing::ThrowsMessage<BadProfile>(testing::HasSubstr(it.second)));
  }
}

}  // namespace
}  // namespace kb
