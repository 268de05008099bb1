#include "submission/wheel.hpp"

#include <gmock/gmock.h>

#include <vector>

#include "base/failure.hpp"
#include "submission/zip_of.hpp"

namespace kb {
namespace {

std::string refusal_of(const std::string& wheel) {
  const TemporaryDirectory parent;
  try {
    install_wheel(wheel, parent.path() / "site", 1 << 20);
  } catch (const CaseError& error) {
    EXPECT_EQ(error.failure().fault, Fault::candidate);
    return error.what();
  }
  return "";
}

const Member package{"cann_bench/__init__.py", "answer = 42"};

TEST(Wheel, UnpacksFilesWhereTheyAreImportedFrom) {
  const TemporaryDirectory site;
  install_wheel(zip_of({{"cann_bench/", "", S_IFDIR | 0755},
                        package,
                        {"cann_bench/bin/tool", "#!", S_IFREG | 04755},
                        {"cann_bench-1.0.data/platlib/cann_bench/_C.so", "code"}}),
                site.path());
  EXPECT_EQ(read_file(site.path() / package.name), package.content);
  EXPECT_EQ(read_file(site.path() / "cann_bench/_C.so"), "code");
  EXPECT_EQ(fs::status(site.path() / "cann_bench/bin/tool").permissions() &
                (fs::perms::owner_exec | fs::perms::set_uid),
            fs::perms::owner_exec);
}

TEST(Wheel, MayHoldASingleModule) { EXPECT_EQ(refusal_of(zip_of({{"cann_bench.py"}})), ""); }

TEST(Wheel, RefusesMembersThatAreNotPlainFilesInsideIt) {
  const std::vector<std::pair<Member, std::string>> table{
      {{"../beside.py"}, "not a plain path"},
      {{"cann_bench/../../beside.py"}, "not a plain path"},
      {{"cann_bench/link", "", S_IFLNK | 0777}, "is a link"},
      {package, "cann_bench/__init__.py"},
      {{"cann_bench/__init__.py/below"}, "below"},
      {{"cann_bench/" + std::string(300, 'n')}, "nnn"},
      {{"cann_bench/zeros", std::string(2 << 20, '\0')}, "expands past 1 MiB"}};
  for (const auto& [member, cause] : table) {
    EXPECT_THAT(refusal_of(zip_of({package, member})), testing::HasSubstr(cause)) << member.name;
  }
}

TEST(Wheel, RefusesOneWithoutThePackage) {
  EXPECT_THAT(refusal_of(zip_of({{"other/__init__.py"}, {"cann_bench.egg-info/PKG-INFO"}})),
              testing::HasSubstr("no package named cann_bench"));
}

TEST(Wheel, RefusesEveryTruncation) {
  const std::string whole = zip_of({package});
  for (size_t size = 0; size < whole.size(); ++size) {
    EXPECT_NE(refusal_of(whole.substr(0, size)), "") << size;
  }
}

}  // namespace
}  // namespace kb
