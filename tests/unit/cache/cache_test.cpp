#include "cache/cache.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <set>

namespace kb {
namespace {

class CacheTest : public testing::Test {
 protected:
  static Digest key(std::string_view name) { return Digest().add(name); }

  void store(std::string_view name, double seconds, const std::string& payload) {
    Cache(directory.path(), capacity)
        .store(key(name), {{"name", name}}, seconds, std::as_bytes(std::span(payload)));
  }

  std::optional<std::string> load(std::string_view name) {
    std::string payload;
    const auto facts = Cache(directory.path(), capacity).load(key(name), [&](size_t bytes) {
      payload.resize(bytes);
      return reinterpret_cast<std::byte*>(payload.data());
    });
    if (!facts) return std::nullopt;
    EXPECT_EQ(facts->at("name").get<std::string>(), name);
    return payload;
  }

  fs::path file_of(std::string_view name) const {
    return fs::directory_iterator(directory.path())->path() / key(name).hex();
  }

  /// Those of the entries "a" to "e" that are there.
  std::string kept() const {
    std::string names;
    for (const char* name : {"a", "b", "c", "d", "e"})
      names += fs::exists(file_of(name)) ? name : "";
    return names;
  }

  static void age(const fs::path& file, int days) {
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::days(days));
  }

  TemporaryDirectory directory;
  /// Three entries of this payload fit.
  uint64_t capacity = 56'000;
  const std::string payload_16k = std::string(16'000, 'x');
};

TEST_F(CacheTest, GivesBackPayloadsOfAnySize) {
  capacity = 1 << 24;
  for (const size_t size : {size_t{0}, checksum_piece_bytes, 3 * checksum_piece_bytes + 1}) {
    std::string payload(size, '\0');
    for (size_t i = 0; i < size; ++i) payload[i] = static_cast<char>(i % 251);
    store("a", 1, payload);
    EXPECT_TRUE(load("a") == payload) << size;
  }
  EXPECT_FALSE(load("b"));
}

TEST_F(CacheTest, NeverGivesDamagedContent) {
  store("a", 1, "payload");
  const std::string whole = read_file(file_of("a"));
  size_t misses = 0;
  for (size_t i = 0; i < whole.size(); ++i) {
    std::string damaged = whole;
    damaged[i] ^= 0x40;
    write_file(file_of("a"), damaged);
    misses += load("a") ? 0 : 1;
    EXPECT_EQ(load("a").value_or("payload"), "payload") << i;
  }
  // The seconds that an entry saves only decide when it is evicted.
  EXPECT_GE(misses, whole.size() - sizeof(double));
}

TEST_F(CacheTest, AnEntryOfAnotherLengthIsAMissUntilStoredAgain) {
  store("a", 1, "payload");
  const std::string longer = read_file(file_of("a")) + "!";
  for (size_t size = 0; size <= longer.size(); ++size) {
    write_file(file_of("a"), longer.substr(0, size));
    EXPECT_EQ(load("a").has_value(), size == longer.size() - 1) << size;
  }
  store("a", 1, "again");
  EXPECT_EQ(load("a"), "again");
}

TEST_F(CacheTest, AnEntryUnderAnotherNameIsAMiss) {
  store("a", 1, "payload");
  fs::copy_file(file_of("a"), file_of("b"));
  EXPECT_FALSE(load("b"));
}

TEST_F(CacheTest, EvictsWhatSavesTheFewestSecondsPerByte) {
  store("a", 3, payload_16k + payload_16k);
  store("b", 2, payload_16k);
  store("c", 4, payload_16k);
  EXPECT_EQ(kept(), "bc");
  store("d", 5, payload_16k);
  store("e", 3, payload_16k);
  EXPECT_EQ(kept(), "cde");
}

TEST_F(CacheTest, EvictsNothingForAnEntryThatIsWorthLessOrCannotFit) {
  for (const char* name : {"a", "b", "c"}) store(name, 2, payload_16k);
  store("d", 1, payload_16k);
  store("e", 1000, std::string(capacity, 'x'));
  EXPECT_EQ(kept(), "abc");
}

TEST_F(CacheTest, UnusedEntriesLoseWorthAndUseRestoresIt) {
  store("a", 3, payload_16k);
  store("b", 4, payload_16k);
  store("c", 1, payload_16k);
  age(file_of("a"), 365);
  age(file_of("b"), 365);
  load("a");
  store("d", 2, payload_16k);
  EXPECT_EQ(kept(), "acd");
}

TEST_F(CacheTest, ALoweredCapIsKeptEvenIfTheNewEntryIsRefused) {
  store("a", 2, payload_16k);
  store("b", 4, payload_16k);
  store("c", 3, payload_16k);
  capacity = 24'000;
  store("d", 1, payload_16k);
  EXPECT_EQ(kept(), "b");
}

TEST_F(CacheTest, RemovesOnlyTheDraftsThatWereAbandoned) {
  store("a", 1, "");
  const std::string stem = file_of("b");
  write_file(stem + ".old.tmp", "");
  write_file(stem + ".new.tmp", "");
  age(stem + ".old.tmp", 1);
  fs::remove(file_of("a").replace_filename("usage"));
  store("c", 1, "");
  EXPECT_FALSE(fs::exists(stem + ".old.tmp"));
  EXPECT_TRUE(fs::exists(stem + ".new.tmp"));
}

TEST_F(CacheTest, ASmallEntryCountsAsTheBlockThatItTakes) {
  capacity = 10'000;
  for (const char* name : {"a", "b", "c"}) store(name, 1, "");
  EXPECT_EQ(kept(), "ab");
}

TEST_F(CacheTest, StoresWithoutListingTheEntriesWhileThereIsRoomOrNothingToEvict) {
  store("a", 2, payload_16k);
  // A listing would remove it.
  const std::string draft = file_of("e").string() + ".old.tmp";
  write_file(draft, "");
  age(draft, 1);
  for (const char* name : {"b", "c"}) store(name, 2, payload_16k);
  store("d", 1, payload_16k);
  EXPECT_EQ(kept(), "abc");
  EXPECT_TRUE(fs::exists(draft));
}

TEST_F(CacheTest, ADamagedOrStaleCountIsMadeAgain) {
  for (const char* name : {"a", "b", "c"}) store(name, 1, payload_16k);
  write_file(file_of("a").replace_filename("usage"), std::string(24, '\xff'));
  store("d", 1, payload_16k);
  EXPECT_EQ(kept(), "abc");
  fs::remove(file_of("b"));
  store("e", 2, payload_16k);
  EXPECT_EQ(kept(), "ace");
}

TEST_F(CacheTest, WorksWithoutADirectory) {
  write_file(directory.path() / "file", "");
  Cache cache(directory.path() / "file", capacity);
  cache.store(key("a"), 1, 1);
  EXPECT_FALSE(cache.load(key("a")));
}

TEST(Digest, TellsFieldsAndTheirOrderApart) {
  const std::set<std::string> digests{Digest().add("ab").hex(), Digest().add("a").add("b").hex(),
                                      Digest().add("b").add("a").hex(),
                                      Digest().add("ab").add("").hex()};
  EXPECT_EQ(digests.size(), 4);
}

}  // namespace
}  // namespace kb
