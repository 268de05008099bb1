#include "service/archive.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"

namespace kb {
namespace {

TEST(Archive, CarriesNamesModesAndTheContentOfLinks) {
  const TemporaryDirectory scratch;
  const fs::path source = scratch.path() / "source";
  const fs::path deep = fs::path("源 码") / std::string(200, 'n') / "caf\xe9.txt";
  write_file(source / "build.sh", "true");
  fs::permissions(source / "build.sh", fs::perms::owner_all);
  write_file(source / deep, std::string("a\0b", 3));
  fs::create_directory(source / "empty");
  fs::create_symlink(deep, source / "link");

  const fs::path copy = scratch.path() / "copy";
  unpack_archive(pack_archive(source), {}, copy);
  EXPECT_EQ(read_file(copy / deep), std::string("a\0b", 3));
  EXPECT_EQ(read_file(copy / "link"), read_file(copy / deep));
  EXPECT_TRUE(fs::is_directory(copy / "empty"));
  EXPECT_NE(fs::status(copy / "build.sh").permissions() & fs::perms::owner_exec, fs::perms::none);
}

TEST(Archive, IsNotPackedFromLinksInACircle) {
  const TemporaryDirectory source;
  for (const char* name : {"a", "b"}) fs::create_directory(source.path() / name);
  fs::create_directory_symlink("../b", source.path() / "a/link");
  fs::create_directory_symlink("../a", source.path() / "b/link");
  EXPECT_THROW(pack_archive(source.path()), InputError);
}

}  // namespace
}  // namespace kb
