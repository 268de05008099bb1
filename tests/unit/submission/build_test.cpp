#include "submission/build.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/variables.hpp"
#include "submission/run_package.hpp"
#include "submission/zip_of.hpp"

namespace kb {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// Does what the installers of CANN's operator projects do.
constexpr std::string_view usual_package = R"(#!/bin/bash
[[ $1 == --quiet && $2 == --install-path=/* ]] || exit 9
vendor=${2#*=}/vendors/custom_ops
mkdir -p "$vendor"/{bin,op_api/lib,op_impl/ai_core/tbe/op_tiling}
echo "export ASCEND_CUSTOM_OPP_PATH=$vendor:\$ASCEND_CUSTOM_OPP_PATH MY_TILING='a b'" \
  >"$vendor/bin/set_env.bash"
echo installed
)";

class AscendBuild : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    setenv("KERNEL_BENCH_SANDBOX", GetParam(), 1);
    try {
      setup.confinement.mechanism = pick_sandbox();
    } catch (const InputError& error) {
      GTEST_SKIP() << error.what();
    }
    write_file(source / "made.whl", zip_of({{"cann_bench/__init__.py", ""}}));
    write_file(source / "build.sh",
               "echo \"for $KERNEL_BENCH_CHIP with $# arguments\"; mkdir dist\n"
               "cp made.whl dist/cann_bench-1.whl; cp made.run dist/cann_bench_1.run\n");
    write_file(source / "made.run", usual_package);
    write_file(cann / "compiler/version.info", "Version=8.5.0\n");
    setenv("ASCEND_HOME_PATH", cann.c_str(), 1);
  }

  void TearDown() override {
    unsetenv("KERNEL_BENCH_SANDBOX");
    unsetenv("ASCEND_HOME_PATH");
  }

  BuildResult build() {
    site.emplace();
    vendor = site->path() / private_opp / "vendors/custom_ops";
    return build_and_install(Source(source, {}), setup, cache, site->path());
  }

  BuildResult build_with_package_ending(std::string_view lines) {
    write_file(source / "made.run", std::string(usual_package).append(lines));
    return build();
  }

  TemporaryDirectory home;
  fs::path source = home.path() / "my kernels";
  fs::path cann = home.path() / "Ascend/cann";
  Cache cache{home.path() / "cache", 1 << 20};
  BuildSetup setup{.installation = {.python = "/usr/bin/python3"},
                   .confinement = {.readable = {cann}},
                   .timeout_seconds = 60,
                   .chip = "Ascend910B3"};
  std::optional<TemporaryDirectory> site;
  fs::path vendor;
};

TEST_P(AscendBuild, MakesScriptsExecutableAndLogsPathsAsTheAuthorKnowsThem) {
  write_file(source / "build.sh", "\xEF\xBB\xBF./step.sh\r\n");
  write_file(source / "step.sh", "#!/bin/sh\r\necho \"$PWD/a.cpp: failed\"\r\nexit 4\r\n");
  const BuildResult result = build();
  EXPECT_EQ(result.failure, "build.sh exited with status 4");
  EXPECT_EQ(result.log, "a.cpp: failed\n");

  write_file(source / "build.sh", std::string_view("\xFF\xFE:\0", 4));
  EXPECT_THAT(build().failure, HasSubstr("save it as UTF-8"));
}

TEST_P(AscendBuild, InstallsThePackageIntoEachSiteAlsoFromTheCache) {
  for (const bool cached : {false, true}) {
    BuildResult result = build();
    ASSERT_EQ(result.failure, "");
    EXPECT_EQ(result.cached, cached);
    EXPECT_EQ(result.log, "for Ascend910B3 with 0 arguments\ninstalled\n");
    EXPECT_THAT(result.warnings, testing::IsEmpty());
    EXPECT_EQ(result.environment.size(), 3);
    EXPECT_EQ(result.environment["MY_TILING"], "a b");
    EXPECT_EQ(split(result.environment["ASCEND_CUSTOM_OPP_PATH"], ':').front(), vendor.native());
    EXPECT_THAT(result.environment["LD_LIBRARY_PATH"],
                StartsWith(fmt::format("{0}/op_api/lib:{0}/op_impl/ai_core/tbe/op_tiling",
                                       vendor.c_str())));
    EXPECT_TRUE(fs::exists(site->path() / "cann_bench/__init__.py"));
  }
}

TEST_P(AscendBuild, BuildsAgainForAnotherChipOrToolkit) {
  EXPECT_FALSE(build().cached);
  setup.chip = "Ascend910_9362";
  EXPECT_FALSE(build().cached);
  write_file(cann / "compiler/version.info", "Version=9.1.0\n");
  EXPECT_FALSE(build().cached);
  setup.installation.import_paths = {home.path()};
  write_file(home.path() / "torch_npu/version.py", "__version__ = '2.10.0.post4'\n");
  EXPECT_FALSE(build().cached);
  write_file(cann / "compiler/version.info", "Version=9.1.0\n");
  EXPECT_TRUE(build().cached);
}

TEST_P(AscendBuild, RunsScriptsThatWereSavedOnWindows) {
  const std::string script = "\xEF\xBB\xBF#!/bin/bash\r\nset -eu\r\n\r\n./more/steps.sh\r\n";
  write_file(source / "build.sh", script);
  write_file(source / "more/steps.sh",
             "#!/bin/sh\r\nmkdir dist\r\ncp made.whl \\\r\n dist/cann_bench-1.whl\r\n");
  fs::permissions(source / "more/steps.sh", fs::perms::owner_all);
  const BuildResult result = build();
  EXPECT_EQ(result.failure + result.log, "");
  EXPECT_EQ(read_file(source / "build.sh"), script);
}

TEST_P(AscendBuild, InstallsAPrebuiltPackage) {
  fs::remove(source / "build.sh");
  fs::create_directory(source / "dist");
  fs::rename(source / "made.whl", source / "dist/cann_bench-1.whl");
  fs::create_symlink(source / "made.run", source / "dist/cann_bench_0.run");
  EXPECT_THAT(build().environment, testing::IsEmpty());
  fs::copy_file(source / "made.run", source / "dist/cann_bench_1.run");
  EXPECT_EQ(build().environment["MY_TILING"], "a b");
}

TEST_P(AscendBuild, LetsThePackageReadTheToolkitAndWriteOnlyItsOwnPlace) {
  const BuildResult result = build_with_package_ending(R"(
cat "$ASCEND_HOME_PATH/compiler/version.info"
touch "$ASCEND_OPP_PATH/by_variable" "$ASCEND_HOME_PATH/planted" "$ASCEND_OPP_PATH/../planted"
exit 0)");
  EXPECT_THAT(result.log, HasSubstr("8.5.0"));
  EXPECT_TRUE(fs::exists(site->path() / private_opp / "by_variable"));
  EXPECT_FALSE(fs::exists(cann / "planted") || fs::exists(site->path() / "planted"));
}

TEST_P(AscendBuild, ForcesOnlyAPackageThatOffersIt) {
  write_file(source / "made.run", "#!/bin/sh\necho \"got $3.\"; exit 4\n");
  BuildResult result = build();
  EXPECT_THAT(result.failure, StartsWith("the .run package exited with status 4\ngot ."));
  EXPECT_THAT(read_file(source / "_compile.log"), testing::EndsWith("arguments\ngot .\n"));

  write_file(source / "made.run", "#!/bin/sh\necho usage: --force; [ \"$3\" = --force ]\n");
  result = build();
  EXPECT_EQ(result.failure, "");
  EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("installed nothing")));
}

TEST_P(AscendBuild, KeepsThePackageFromChoosingTheWorkersCardOrCode) {
  const BuildResult result = build_with_package_ending(
      "echo 'export PYTHONPATH=/x ASCEND_RT_VISIBLE_DEVICES=7 PATH=/x' >>$vendor/bin/set_env.bash");
  EXPECT_EQ(result.environment.size(), 3);
  EXPECT_THAT(result.warnings,
              ElementsAre(HasSubstr("ASCEND_RT_VISIBLE_DEVICES, PATH, PYTHONPATH")));
  EXPECT_THAT(
      build_with_package_ending("echo 'printf -v A %40000s; export A' >$vendor/bin/set_env.bash")
          .failure,
      AllOf(HasSubstr("set_env.bash"), HasSubstr("32 KiB")));
}

INSTANTIATE_TEST_SUITE_P(Sandboxes, AscendBuild, testing::Values("namespaces", "landlock"));

}  // namespace
}  // namespace kb
