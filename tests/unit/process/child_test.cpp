#include "process/child.hpp"

#include <gtest/gtest.h>

namespace kb {

TEST(Child, StopsAndResumes) {
  const auto deadline = Clock::now() + std::chrono::seconds(20);
  Child child({.arguments = {"/bin/sh", "-c", "sleep 99 & echo a; kill -STOP $$; echo b; exit 3"}});
  ASSERT_TRUE(child.wait_for_stop(deadline));
  EXPECT_EQ(child.output(), "a\n");
  ASSERT_TRUE(child.resume());
  EXPECT_EQ(describe(child.wait_for_end(deadline)), "exited with status 3");
  EXPECT_EQ(child.output(), "a\nb\n");
}

}  // namespace kb
