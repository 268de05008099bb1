#include "device/host.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "device/cpu.hpp"

namespace kb {
namespace {

class Host : public testing::Test {
 protected:
  Host() { put("proc/meminfo", "MemTotal:   64 kB\nMemAvailable:   10 kB\n"); }
  void put(const std::string& name, std::string_view text) { write_file(root() / name, text); }
  const fs::path& root() const { return directory_.path(); }

 private:
  TemporaryDirectory directory_;
};

TEST_F(Host, HasTheMachinesMemoryWithoutALimit) {
  put("proc/self/cgroup", "0::/job\n");
  put("sys/fs/cgroup/job/memory.max", "max\n");
  EXPECT_EQ(available_memory(root()), 10240);
}

TEST_F(Host, HonoursAnAncestorsLimitInCgroupV2) {
  put("proc/self/cgroup", "0::/a:b/job\n");
  put("sys/fs/cgroup/a:b/job/memory.max", "max\n");
  put("sys/fs/cgroup/a:b/memory.max", "5000\n");
  put("sys/fs/cgroup/a:b/memory.current", "4000\n");
  put("sys/fs/cgroup/a:b/memory.stat", "file 900\ninactive_file 200\nactive_file 30\nshmem 670\n");
  EXPECT_EQ(available_memory(root()), 1230);
  put("sys/fs/cgroup/a:b/memory.current", "6000\n");
  EXPECT_EQ(available_memory(root()), 0);
}

TEST_F(Host, HonoursAContainersLimitInCgroupV1) {
  put("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/docker/unseen\n0::/\n");
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
  put("sys/fs/cgroup/memory/memory.usage_in_bytes", "4000\n");
  put("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 200\n");
  EXPECT_EQ(available_memory(root()), 1200);
}

TEST_F(Host, IsVirtualIfItsProcessorSaysSo) {
  put("proc/cpuinfo", "model name\t: hypervisor\nflags\t\t: fpu avx2\n");
  EXPECT_FALSE(is_virtual_machine(root()));
  put("proc/cpuinfo", "flags\t\t: fpu hypervisor avx2\n");
  EXPECT_TRUE(is_virtual_machine(root()));
}

TEST_F(Host, SumsPrivateCachesAndCountsSharedOnesOnce) {
  for (const int cpu : {0, 1, 2}) {
    const auto cache = [&](int index, const char* level, const char* type, const char* size) {
      const auto name = fmt::format("sys/devices/system/cpu/cpu{}/cache/index{}/", cpu, index);
      put(name + "level", level);
      put(name + "type", type);
      put(name + "size", size);
      put(name + "shared_cpu_list", index == 2 ? "0-2" : std::to_string(cpu));
    };
    cache(0, "1\n", "Instruction\n", "32K\n");
    cache(1, "1\n", "Data\n", "48K\n");
    cache(2, "2\n", "Unified\n", "1024K\n");
  }
  EXPECT_EQ(cache_capacities(root(), {0, 2}), (std::vector<size_t>{96 << 10, 1 << 20}));
}

TEST_F(Host, NamesX86AndArmModels) {
  put("proc/cpuinfo", "cpu family\t: 26\nmodel\t\t: 2\nmodel name\t: AMD EPYC\n");
  EXPECT_EQ(cpu_model(root()), "AMD EPYC (family 26 model 2)");
  put("proc/cpuinfo", "processor\t: 0\nCPU implementer\t: 0x48\nCPU part\t: 0xd01\n");
  EXPECT_EQ(cpu_model(root()), "Arm implementer 0x48 part 0xd01");
}

TEST(Cpu, HasAnIdThatIsAFileName) {
  const std::string id = cpu_hardware_id();
  EXPECT_EQ(id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-"), std::string::npos) << id;
  EXPECT_NE(id.find(fmt::format("-{}-core", usable_cpus().size())), std::string::npos) << id;
}

TEST(Cpu, PeaksCoverTheLibraryAndNeverFavourAWiderDtypeOrALargerLevel) {
  const Peaks peaks = measure_cpu_peaks({{"bfloat16", 1e18}, {"float16", 1.0}});
  EXPECT_GE(peaks.matrix_rates.at(DType::float16), 1e18);
  EXPECT_GE(peaks.matrix_rates.at(DType::int8), peaks.matrix_rates.at(DType::bfloat16));
  EXPECT_GT(peaks.vector_rate, 0);
  ASSERT_GE(peaks.memory.size(), 2);
  for (size_t i = 1; i < peaks.memory.size(); ++i) {
    EXPECT_GE(peaks.memory[i - 1].bytes_per_second, peaks.memory[i].bytes_per_second);
  }
  EXPECT_GT(peaks.memory.back().bytes_per_second, 0);
  EXPECT_TRUE(std::isinf(peaks.memory.back().capacity_bytes));
}

}  // namespace
}  // namespace kb
