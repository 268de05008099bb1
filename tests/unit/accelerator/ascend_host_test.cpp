#include "accelerator/ascend_host.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/variables.hpp"

namespace kb {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// As in a container that was given two of a machine's cards, each with two chips.
constexpr std::string_view two_cards = R"(
+--------------------------------------------------------+
| npu-smi 24.1.rc3        Version: 24.1.rc3              |
+------------------+--------------+----------------------+
| NPU   Name       | Health       | Power(W)  Temp(C)    |
| Chip  Phy-ID     | Bus-Id       | AICore(%)            |
+==================+==============+======================+
| 4     Ascend910  | OK           | 150.0     40         |
| 0     8          | 0000:01:00.0 | 0                    |
| 4     Ascend910  | Alarm        | -         41         |
| 1     9          | 0000:02:00.0 | 0                    |
+==================+==============+======================+
| 5     Ascend910  | OK           | 151.0     42         |
| 0     10         | 0000:03:00.0 | 0                    |
| 5     Ascend910  | UNKNOWN      | -         NA         |
| 1     11         | NA           | NA                   |
+------------------+--------------+----------+-----------+
| NPU     Chip     | Process id   | Process name | MB    |
| No running processes found in NPU 4                    |
| 5       0        | 77           | python       | 100   |
)";

class AscendHost : public testing::Test {
 protected:
  AscendHost() {
    for (const char* name : {"ASCEND_RT_VISIBLE_DEVICES", "BENCH_DEVICE_VISIBILITY",
                             "ASCEND_HOME_PATH", "ASCEND_TOOLKIT_HOME"}) {
      set(name, nullptr);
    }
    set("PATH", (root.string() + ":/usr/bin:/bin").c_str());
    install_npu_smi(two_cards);
  }

  ~AscendHost() override {
    for (const auto& [name, value] : before_) assign(name, value ? value->c_str() : nullptr);
  }

  void set(const std::string& name, const char* value) {
    const char* old = std::getenv(name.c_str());
    before_.try_emplace(name, old ? std::optional<std::string>(old) : std::nullopt);
    assign(name, value);
  }

  void install_npu_smi(std::string_view output, int status = 0) const {
    write_file(root / "npu-smi",
               fmt::format("#!/bin/sh\ncat <<'END'\n{}\nEND\nexit {}\n", output, status));
    fs::permissions(root / "npu-smi", fs::perms::owner_all);
  }

  /// The card and chip behind each device number.
  std::vector<std::string> visible(const char* list) {
    set("ASCEND_RT_VISIBLE_DEVICES", list);
    std::vector<std::string> names;
    for (const SmiChip& chip : visible_ascend_chips()) {
      names.push_back(fmt::format("{}.{}", chip.card, chip.chip));
    }
    return names;
  }

  static std::string refusal() {
    try {
      ascend_cards();
    } catch (const InputError& error) {
      return error.what();
    }
    return {};
  }

  TemporaryDirectory directory;
  fs::path root = directory.path();

 private:
  static void assign(const std::string& name, const char* value) {
    value ? setenv(name.c_str(), value, 1) : unsetenv(name.c_str());
  }

  std::map<std::string, std::optional<std::string>> before_;
};

TEST_F(AscendHost, NumbersChipsByPositionAndTrustsOnlyOk) {
  ASSERT_TRUE(has_ascend_driver());
  const std::vector<CardStatus> cards = ascend_cards();
  ASSERT_EQ(cards.size(), 4);
  EXPECT_EQ(cards[2].id, 2);
  EXPECT_EQ(cards[0].problem + cards[2].problem, "");
  EXPECT_THAT(cards[1].problem, AllOf(HasSubstr("Alarm"), HasSubstr("-i 4 -c 1")));
  EXPECT_THAT(cards[3].problem, HasSubstr("UNKNOWN"));
  EXPECT_THAT(visible_ascend_chips()[2].processes, ElementsAre("77"));
}

TEST_F(AscendHost, RenumbersTheVisibleDevices) {
  EXPECT_THAT(visible("1,2"), ElementsAre("4.1", "5.0"));
  EXPECT_EQ(ascend_cards()[1].id, 1);
  EXPECT_NE(ascend_cards()[0].problem, "");
  EXPECT_THAT(visible("0, 2"), ElementsAre("4.0"));
  EXPECT_THAT(visible("0,2,9,3"), ElementsAre("4.0", "5.0"));
  set("BENCH_DEVICE_VISIBILITY", "3");
  EXPECT_THAT(visible("0"), ElementsAre("5.1"));
}

TEST_F(AscendHost, SaysWhyThereIsNoCard) {
  for (const char* list : {"", "4", "-1", "a", "2,1", "0,0"}) {
    set("ASCEND_RT_VISIBLE_DEVICES", list);
    EXPECT_THAT(refusal(), AllOf(HasSubstr("no NPU"), HasSubstr("ASCEND_RT_VISIBLE_DEVICES")));
  }
  install_npu_smi("the driver is not loaded", 187);
  EXPECT_THAT(refusal(), AllOf(HasSubstr("no NPU"), HasSubstr("187"), HasSubstr("not loaded")));
  install_npu_smi("");
  EXPECT_THAT(refusal(), AllOf(HasSubstr("no NPU"), HasSubstr("lists no card")));
}

TEST_F(AscendHost, ReadsTheReleaseAndNotAComponentsVersion) {
  EXPECT_FALSE(ascend_versions().contains("cann"));
  write_file(root / "cann/compiler/version.info", "Version=7.6.0.1\n");
  write_file(root / "cann/aarch64-linux/ascend_toolkit_install.info",
             "innerversion=V100\r\nversion=8.0.RC3\r\n");
  set("ASCEND_TOOLKIT_HOME", (root / "cann").c_str());
  EXPECT_EQ(ascend_versions()["cann"], "8.0.RC3");
  EXPECT_TRUE(ascend_versions().contains("driver"));
}

TEST_F(AscendHost, OpensAToolkitUnderTheHomeButNeverTheHome) {
  set("HOME", "/home/ada");
  set("ASCEND_HOME_PATH", "/home/ada/Ascend/ascend-toolkit/latest/");
  set("ASCEND_TOOLKIT_HOME", "/home/ada/latest");
  set("ASCEND_CUSTOM_OPP_PATH", "/home/ada:/:relative::/home/ada/vendors/x");
  EXPECT_THAT(ascend_toolkit_paths(),
              AllOf(Contains("/home/ada/Ascend/ascend-toolkit"), Contains("/home/ada/latest"),
                    Contains("/home/ada/vendors/x"), Contains(root / "npu-smi"),
                    Not(Contains(testing::AnyOf("/home/ada", "/", "relative", "")))));
}

TEST(AscendChips, GetOnlyThePeaksOfTheirOwnDie) {
  const auto cube_tflops = [](const char* name) {
    const std::optional<Peaks> peaks = identify_ascend(name).peaks;
    return peaks ? peaks->matrix_rates.at(DType::float16) / 1e12 : 0;
  };
  EXPECT_NEAR(cube_tflops("Ascend910B2"), 353.9, 0.1);
  EXPECT_NEAR(cube_tflops("Ascend910B2C"), 353.9, 0.1);
  EXPECT_NEAR(cube_tflops("Ascend910_9362"), 245.8, 0.1);
  EXPECT_NEAR(cube_tflops("Ascend950PR_957b"), 378.5, 0.1);
  for (const char* name : {"Ascend910B", "Ascend910B4-1", "Ascend950PR_9589", "Ascend910"}) {
    EXPECT_EQ(cube_tflops(name), 0) << name;
  }
  EXPECT_EQ(identify_ascend("Ascend910_9362").hardware, "910_9362");
  EXPECT_EQ(identify_ascend("Ascend910B3").hardware, "910b3");
}

TEST(NpuSmi, ReadsAnyPartOfATable) {
  for (size_t size = 0; size < two_cards.size(); ++size) {
    ASSERT_LE(parse_npu_smi(two_cards.substr(0, size)).chips.size(), 4);
    ASSERT_LE(parse_npu_smi(two_cards.substr(size)).chips.size(), 4);
  }
  EXPECT_EQ(parse_npu_smi(two_cards).driver_version, "24.1.rc3");
}

TEST(NpuSmi, ReadsTheRecordedTables) {
  const fs::path recorded = environment_variable("KERNEL_BENCH_RECORDED_PROFILES");
  if (recorded.empty()) GTEST_SKIP() << "KERNEL_BENCH_RECORDED_PROFILES is not set";
  const SmiTable a2 = parse_npu_smi(read_file(recorded / "npu-smi_23.0.2.1_910B2C.txt"));
  ASSERT_EQ(a2.chips.size(), 2);
  EXPECT_EQ(a2.driver_version, "23.0.2.1");
  EXPECT_EQ(a2.chips[1].name + a2.chips[1].health, "910B2COK");
  EXPECT_THAT(a2.chips[0].processes, ElementsAre("124528"));
  EXPECT_THAT(a2.chips[1].processes, IsEmpty());

  const SmiTable a3 = parse_npu_smi(read_file(recorded / "npu-smi_25.2.0_A3.txt"));
  ASSERT_EQ(a3.chips.size(), 4);
  EXPECT_EQ(a3.driver_version, "25.2.0");
  EXPECT_EQ(std::pair(a3.chips[2].card, a3.chips[2].chip), std::pair(1, 0));
  EXPECT_THAT(a3.chips[3].processes, ElementsAre("990711"));
}

}  // namespace
}  // namespace kb
