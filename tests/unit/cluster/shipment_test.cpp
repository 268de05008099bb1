#include "cluster/shipment.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "process/pipes.hpp"

namespace kb {
namespace {

class Shipping : public testing::Test {
 protected:
  Shipping() {
    settings.installation.root = home;
    settings.cache_dir = home / "my suite/cache";
    resolve_bench(settings, registries);
  }

  void write_task(const fs::path& directory) const {
    write_file(home / directory / "proto.yaml",
               "operator: {name: " + directory.filename().string() +
                   ", inputs: [{name: x}], outputs: [{name: y}]}");
    write_file(home / directory / "cases.yaml",
               "cases: [{case_id: 1, input_shape: [[4]], dtype: [float32], value_range: [0, 1]}]");
    write_file(home / directory / "golden.py", "");
  }

  Selection select(const Settings& chosen) const {
    return select_tasks(chosen.filter, chosen.bench, registries, chosen.installation);
  }

  /// The settings that the node comes to.
  Settings ship(const std::optional<Source>& source = {}) {
    const Shipment shipment(settings, registries.plugins, select(settings), source,
                            Digest().add("secret"));
    auto [ours, theirs] = open_socket_pair();
    NodeLink driver(std::move(ours));
    NodeLink node(std::move(theirs));
    shipment.send(driver, "cpu");
    const std::jthread sender([&] { driver.flush(); });
    return delivery.emplace(node, there.path()).settings({}, registries);
  }

  TemporaryDirectory here;
  TemporaryDirectory there;
  fs::path home = fs::canonical(here.path());
  Registries registries = builtin_registries();
  Settings settings;
  std::optional<Delivery> delivery;
};

TEST_F(Shipping, GivesANodeTheSameTasksAndAnchors) {
  write_task("my suite/算子/add");
  write_task("elsewhere/linked");
  fs::create_directory_symlink(home / "elsewhere", home / "my suite/more");
  fs::create_directory_symlink("算子/add", home / "my suite/twin");
  write_file(home / "metadata/910b2.json", "{}");
  write_file(settings.cache_dir / "entry", "");
  settings.filter.task_dir = home / "my suite";
  settings.filter.operators = {home / "my suite/算子/add", "linked"};

  const Settings arrived = ship();
  const Selection selection = select(arrived);
  EXPECT_EQ(selection.suite.size(), 2);
  ASSERT_EQ(selection.tasks.size(), 2);
  EXPECT_EQ(selection.tasks[0].spec.id, "more/linked");
  EXPECT_EQ(selection.tasks[1].spec.id, "算子/add");
  EXPECT_TRUE(fs::exists(selection.root / "twin/golden.py"));
  EXPECT_TRUE(fs::exists(selection.root / "metadata/910b2.json"));
  EXPECT_FALSE(fs::exists(selection.root / "cache"));
  EXPECT_EQ(arrived.key.value().hex(), Digest().add("secret").hex());

  std::string message = "see " + (selection.root / "a.py").string();
  delivery->restore_paths(message);
  EXPECT_EQ(message, "see " + (home / "my suite/a.py").string());
}

TEST_F(Shipping, KeepsThePartOfASuiteThatWasAskedFor) {
  write_task("tasks/level1/add");
  write_task("tasks/level2/mul");
  settings.filter.task_dir = home / "tasks/level2";
  const Selection selection = select(ship());
  EXPECT_EQ(selection.suite.size(), 2);
  ASSERT_EQ(selection.tasks.size(), 1);
  EXPECT_EQ(selection.tasks[0].spec.id, "level2/mul");
}

TEST_F(Shipping, GivesANodeTheSameSubmissionAndReadsThroughNoLink) {
  write_task("tasks/add");
  write_file(home / "source/build.sh", "");
  fs::permissions(home / "source/build.sh", fs::perms::owner_all);
  write_file(home / "source/.hidden/large \xff.bin", std::string(3 << 20, 'x'));
  fs::create_directory(home / "source/empty");
  fs::create_symlink(home / "tasks/add/golden.py", home / "source/peek");
  settings.source_dir = home / "source";
  const Source source(settings.source_dir, {});

  const Settings arrived = ship(source);
  EXPECT_EQ(Source(arrived.source_dir, {}).digest().hex(), source.digest().hex());
  EXPECT_TRUE(fs::is_symlink(arrived.source_dir / "peek"));
  EXPECT_TRUE(arrived.filter.task_dir.empty());
  EXPECT_TRUE(is_within(select(arrived).root, there.path()));
}

TEST_F(Shipping, FollowsNoLinkOfASubmissionThatLiesAmongTheTasks) {
  write_task("tasks/add");
  write_file(home / "secrets/key", "");
  write_file(home / "tasks/build.sh", "");
  fs::create_symlink(home / "secrets/key", home / "tasks/file");
  fs::create_directory_symlink(home / "secrets", home / "tasks/directory");
  settings.source_dir = home / "tasks";
  const Settings arrived = ship(Source(settings.source_dir, {home / "tasks/add"}));
  EXPECT_EQ(select(arrived).root, arrived.source_dir);
  EXPECT_TRUE(fs::is_symlink(arrived.source_dir / "file"));
  EXPECT_TRUE(fs::is_symlink(arrived.source_dir / "directory"));
}

TEST_F(Shipping, TakesAPluginAndWhatItImportedButNotItsWholeDirectory) {
  write_task("tasks/add");
  for (const char* file : {"bench.py", "helpers/__init__.py", "diary"}) write_file(home / file, "");
  registries.plugins = {.names = {home / "bench.py", "installed"},
                        .private_paths = {home, home / "bench.py", home / "helpers",
                                          "/absent/site-packages/installed.py"}};
  ship();
  const std::vector<std::string> plugins = delivery->plugins();
  EXPECT_EQ(plugins.at(1), "installed");
  const fs::path beside = fs::canonical(plugins.at(0)).parent_path();
  EXPECT_TRUE(is_within(beside, there.path()));
  EXPECT_TRUE(fs::exists(beside / "helpers/__init__.py"));
  EXPECT_FALSE(fs::exists(beside / "diary"));
}

}  // namespace
}  // namespace kb
