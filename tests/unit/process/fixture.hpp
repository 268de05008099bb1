#pragma once

#include <gmock/gmock.h>

#include <atomic>

#include "process/child.hpp"

namespace kb {

/// What acts share with a test, through the memory file at descriptor 3.
struct SharedPage {
  std::atomic<uint64_t> count;
  std::atomic<uint64_t> private_address;
  std::atomic<uint64_t> shared_address;
};

/// The test program doubles as the child: `test_process --act NAME ARGUMENT...`.
int act(const std::vector<std::string>& words);

inline bool was_forked = false;

fs::path test_program();
std::vector<fs::path> loaded_libraries();

/// Far enough away that only a hang reaches it.
inline Clock::time_point patiently() { return Clock::now() + std::chrono::seconds(30); }

/// Whether `condition` comes true before patience runs out.
bool eventually(const std::function<bool()>& condition);

struct Way {
  Sandbox mechanism;
  /// Whether children are forked from a ForkServer.
  bool forks = false;
};

/// Both ways of starting under each of these.
std::vector<Way> ways(const std::vector<Sandbox>& mechanisms);

/// Runs a test under one mechanism, with a scratch directory and a shared page.
class UnderMechanism : public testing::TestWithParam<Way> {
 protected:
  void SetUp() override;
  void TearDown() override;

  static Sandbox mechanism() { return GetParam().mechanism; }

  Launch program(std::vector<std::string> arguments) const;
  Launch shell(const std::string& script) const { return program({"/bin/sh", "-c", script}); }
  Launch acting(std::vector<std::string> words) const;

  /// The output of a whole run.
  static std::string output_of(const Launch& launch);

  TemporaryDirectory home;
  fs::path scratch = home.path() / "scratch";
  Descriptor memory;
  SharedPage* page = nullptr;
  std::shared_ptr<ForkServer> parent;
};

std::string mechanism_name(const testing::TestParamInfo<Way>& info);

}  // namespace kb
