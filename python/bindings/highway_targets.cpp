// For the manylinux wheel only: the two functions that dispatch takes from libhwy. conda-forge's
// libhwy needs the libgcc_s of GCC 12 or later, which would keep the wheel off older hosts.
#include "tensor/simd.hpp"
// After simd.hpp, which selects the targets.
#include <hwy/targets.h>

// NOLINTBEGIN(readability-identifier-naming)
namespace hwy {

int64_t SupportedTargets() {
  int64_t targets = HWY_STATIC_TARGET;
#if HWY_ARCH_X86
  // These levels also test that the kernel saves the wide registers.
  if (__builtin_cpu_supports("x86-64-v3") && __builtin_cpu_supports("aes") &&
      __builtin_cpu_supports("pclmul")) {
    targets |= HWY_AVX2;
    if (__builtin_cpu_supports("x86-64-v4")) targets |= HWY_AVX3;
  }
#endif
  return targets;
}

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

}  // namespace hwy
// NOLINTEND(readability-identifier-naming)
