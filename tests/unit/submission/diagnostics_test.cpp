#include "submission/diagnostics.hpp"

#include <gmock/gmock.h>

namespace kb {
namespace {

constexpr std::string_view two_failures = R"(running build_ext
csrc/ops/exp/exp.cpp:1:1: warning: unused
csrc/ops/exp2/exp2.cpp:3:5: error: first
    3 | source
csrc/ops/exp/exp.cpp:7:1: fatal error: second
one
two
three
four
error: command 'g++' failed)";

TEST(Diagnostics, AreTheOperatorsOwnWithThreeLinesEach) {
  EXPECT_EQ(diagnostics_for(two_failures, "exp"),
            "csrc/ops/exp/exp.cpp:7:1: fatal error: second\none\ntwo\nthree");
  EXPECT_EQ(diagnostics_for(two_failures, "exp2"),
            "csrc/ops/exp2/exp2.cpp:3:5: error: first\n    3 | source");
}

TEST(Diagnostics, AreAnyOthersIfTheOperatorHasNone) {
  EXPECT_THAT(diagnostics_for(two_failures, "add"),
              testing::AllOf(testing::StartsWith("csrc/ops/exp2"), testing::HasSubstr("second")));
}

TEST(Diagnostics, AreTheFirstThree) {
  EXPECT_EQ(diagnostics_for("a: error: 1\nb: error: 2\nc: undefined reference\nd: error: 4", "add"),
            "a: error: 1\nb: error: 2\nc: undefined reference");
}

TEST(Diagnostics, AreTheLinkersOwnWordsAndNotItsDrivers) {
  constexpr std::string_view driver = "\ncollect2: error: ld returned 1 exit status";
  for (const std::string line : {"/bin/ld: cannot find -lm2", "b.o: multiple definition of `f'"}) {
    EXPECT_THAT(diagnostics_for(line + std::string(driver), "a"), testing::StartsWith(line));
  }
  // The end of the log is shown then.
  EXPECT_EQ(diagnostics_for("ld: something else" + std::string(driver), "a"), "");
}

TEST(Diagnostics, AreFoundInALogWithColours) {
  EXPECT_EQ(
      diagnostics_for("\x1b[01m\x1b[Ka.cpp:1:\x1b[m\x1b[K \x1b[01;31m\x1b[Kerror: \x1b[mno", "a"),
      "a.cpp:1: error: no");
}

TEST(Diagnostics, CutLongLines) {
  EXPECT_LT(diagnostics_for("a: error: " + std::string(1 << 20, 'x'), "add").size(), 1000);
}

TEST(Diagnostics, AreEmptyIfNoCompilerComplained) {
  EXPECT_EQ(diagnostics_for("error: subprocess-exited-with-error\n", "add"), "");
}

}  // namespace
}  // namespace kb
