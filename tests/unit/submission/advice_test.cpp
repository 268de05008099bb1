#include "submission/advice.hpp"

#include <gmock/gmock.h>

namespace kb {
namespace {

TEST(Advice, KeepsTheSubmissionsFramesAndWhatItPrinted) {
  constexpr std::string_view message = R"(it raised ValueError: no
  File "/python/importlib.py", line 9, in import_module
    return load(name)
  File "/site/cann_bench/a.py", line 2, in f
    g()
  File "<frozen runpy>", line 88 in _run_code
its last words
Extension modules: numpy, torch)";
  EXPECT_EQ(advise(message, "/site"), R"(it raised ValueError: no
  File "cann_bench/a.py", line 2, in f
    g()
its last words)");
  EXPECT_EQ(advise(message, {}), message);
}

TEST(Advice, FollowsTheCauseAndGoesByItAlone) {
  EXPECT_THAT(advise("f timed out\nstep 3", "/site"),
              testing::MatchesRegex("f timed out\nFix: .*timeout-per-operator.*\nstep 3"));
  EXPECT_EQ(advise("f raised Error\nit timed out", "/site"), "f raised Error\nit timed out");
}

}  // namespace
}  // namespace kb
