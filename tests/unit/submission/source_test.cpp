#include "submission/source.hpp"

#include <gmock/gmock.h>

#include <set>

#include "base/error.hpp"

namespace kb {
namespace {

class SourceTest : public testing::Test {
 protected:
  void SetUp() override { write_file(root / "build.sh", "true"); }
  Source source() const { return {root, {root / "reports"}}; }

  TemporaryDirectory directory;
  fs::path root = fs::canonical(directory.path()) / "source";
};

TEST_F(SourceTest, LeftoversAreNeitherDigestedNorCopied) {
  const std::string clean = source().digest().hex();
  for (const char* file : {"build/a.o", "dist/cann_bench-0.whl", "a.egg-info/PKG-INFO", ".git/HEAD",
                           "_compile.log", "__pycache__/a.pyc", "reports/run.json"}) {
    write_file(root / file, "");
  }
  EXPECT_EQ(source().digest().hex(), clean);
  source().copy_to(directory.path() / "copy");
  EXPECT_EQ(std::distance(fs::directory_iterator(directory.path() / "copy"), {}), 1);
}

TEST_F(SourceTest, TheDigestCoversNamesContentAndModes) {
  std::set<std::string> digests{source().digest().hex()};
  const auto is_new = [&] { return digests.insert(source().digest().hex()).second; };
  write_file(root / "csrc/build/a", "1");
  EXPECT_TRUE(is_new());
  write_file(root / "csrc/build/a", "2");
  EXPECT_TRUE(is_new());
  fs::rename(root / "csrc/build/a", root / "csrc/build/b");
  EXPECT_TRUE(is_new());
  fs::permissions(root / "csrc/build/b", fs::perms::owner_all);
  EXPECT_TRUE(is_new());
}

TEST_F(SourceTest, OnlyALinkThatLeavesItMakesItUncacheable) {
  fs::create_symlink("build.sh", root / "inside");
  EXPECT_TRUE(source().is_self_contained());
  fs::create_symlink("../elsewhere", root / "outside");
  EXPECT_FALSE(source().is_self_contained());
}

TEST_F(SourceTest, OperatorsAreTheVisibleDirectoriesOfCsrcOps) {
  for (const char* file : {"exp/kernel/a.cpp", "_common/a.h", ".cache/a", "CMakeLists.txt"}) {
    write_file(root / "csrc/ops" / file, "");
  }
  EXPECT_THAT(source().operator_directories(), testing::ElementsAre("exp"));
}

TEST_F(SourceTest, AWrongPathIsToldWhatToNameInstead) {
  const fs::path top = root.parent_path();
  for (const char* file :
       {"source/csrc/ops/a.cpp", "a/b/c/d/1/Build.sh", "a/b/c/d/2/build.sh.txt",
        "a/b/c/d/3/proto.yaml", "a/b/c/d/4/ai_op.py", "a/b/c/d/5/a.whl", "a.ZIP"}) {
    write_file(top / file, "");
  }
  const std::string meant = "did you mean " + root.string() + "?";
  const std::map<std::string, std::string> hints{{".", "source?"},
                                                 {"source/csrc/ops", meant},
                                                 {"source/build.sh", meant},
                                                 {"a.ZIP", "unpack it"},
                                                 {"a/b/c/d/1", "rename Build.sh"},
                                                 {"a/b/c/d/2", "rename build.sh.txt"},
                                                 {"a/b/c/d/3", "--task-dir"},
                                                 {"a/b/c/d/4", "--bench-name stanford"},
                                                 {"a/b/c/d/5", "move the wheel into dist/"},
                                                 {"a/b/c/d/5/a.whl", "DIR/dist/"},
                                                 {"absent", "No such file"}};
  for (const auto& hint : hints) {
    EXPECT_THAT([&] { Source(top / hint.first, {}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(hint.second)));
  }
}

TEST_F(SourceTest, APathThatCannotBeReadIsBadInput) {
  fs::create_symlink("loop", root / "loop");
  EXPECT_THROW(Source(root / "loop", {}), InputError);
}

}  // namespace
}  // namespace kb
