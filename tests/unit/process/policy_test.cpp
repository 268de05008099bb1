#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/error.hpp"
#include "process/environment.hpp"
#include "process/paths.hpp"

namespace kb {
namespace {

/// Sets a variable for one test.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* before = getenv(name)) before_ = before;
    setenv(name, value.c_str(), 1);
  }
  ~ScopedVariable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

TEST(Environment, PassesSettingsButNoCredentials) {
  for (const char* name : {"PATH", "LC_ALL", "CXXFLAGS", "CMAKE_PREFIX_PATH", "PYTHONPATH",
                           "ASCEND_RT_VISIBLE_DEVICES", "TORCHINDUCTOR_COMPILE_THREADS"}) {
    EXPECT_TRUE(is_safe_variable(name, "/a@1/b")) << name;
  }
  for (const char* name :
       {"OPENAI_API_KEY", "SSH_AUTH_SOCK", "HTTPS_PROXY", "MY_PATH", "TRITON_API_KEY",
        "ASCEND_token", "CMAKE_DB_PASSWORD", "TRITON_CACHE_DIR"}) {
    EXPECT_FALSE(is_safe_variable(name, "1")) << name;
  }
  EXPECT_FALSE(is_safe_variable("TORCH_MIRROR", "https://user:word@example.invalid/"));
}

TEST(Paths, OpenTheSystemButNotItsSecrets) {
  const PathPolicy policy({});
  EXPECT_EQ(policy.access_to("/usr/include/stdio.h"), Access::read);
  EXPECT_EQ(policy.access_to("/dev/null"), Access::device);
  for (const char* path : {"/", "/tmp", "/root", "/home", "/run", "/var", "/dev/tty"}) {
    EXPECT_EQ(policy.access_to(path), Access::hidden) << path;
  }
  for (const char* path : {"/etc/shadow", "/etc/ssh"}) {
    if (!fs::exists(path)) continue;
    EXPECT_EQ(policy.access_to(path), Access::hidden) << path;
  }
}

TEST(Paths, HideTheHomeInAReadableDirectory) {
  const TemporaryDirectory directory;
  const fs::path toolkit = fs::canonical(directory.path());
  fs::create_directory(toolkit / "home");
  const ScopedVariable home("HOME", toolkit / "home");
  const PathPolicy policy({.readable = {toolkit}});
  EXPECT_EQ(policy.access_to(toolkit / "lib64"), Access::read);
  EXPECT_EQ(policy.access_to(toolkit / "home/notes"), Access::hidden);
}

TEST(Paths, RefuseTheWholeFileSystem) { EXPECT_THROW(PathPolicy({.readable = {"/"}}), InputError); }

RC_GTEST_PROP(Paths, FollowTheClosestNamedDirectory, ()) {
  const TemporaryDirectory directory;
  fs::path path = fs::canonical(directory.path());
  Confinement confinement;
  std::map<fs::path, Access> expected;
  Access access = Access::hidden;
  for (int depth = 0; depth < 5; ++depth) {
    fs::create_directory(path /= "d");
    const int named = *rc::gen::resize(100, rc::gen::inRange(0, 8));
    if (named & 1) confinement.readable.push_back(path);
    if (named & 2) confinement.hidden.push_back(path / "." / "");
    if (named & 4) confinement.writable.push_back(path / ".." / "d");
    if (named == 1 && access != Access::write) access = Access::read;
    if (named & 2) access = Access::hidden;
    if (named & 4) access = Access::write;
    expected[path / "d-sibling"] = access;
  }
  const PathPolicy policy(confinement);
  for (const auto& [file, wanted] : expected) RC_ASSERT(policy.access_to(file) == wanted);
}

TEST(PickSandbox, RefusesAnUnknownName) {
  const ScopedVariable insisted("KERNEL_BENCH_SANDBOX", "chroot");
  EXPECT_THAT(pick_sandbox, testing::ThrowsMessage<InputError>(testing::HasSubstr("'chroot'")));
}

}  // namespace
}  // namespace kb
