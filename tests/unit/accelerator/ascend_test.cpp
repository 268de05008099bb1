#include <gtest/gtest.h>

#include "accelerator/accelerator.hpp"

namespace kb {
namespace {

TEST(AscendFaults, AreToldByTheRuntimesCode) {
  const auto ascend = make_ascend();
  for (const char* fault :
       {"NPU function error: AclrtSynchronizeDeviceWithTimeout, error code is 507015\n[ERROR]",
        "NPU error,NPU error code is:507035", "error code is 161002; then error code is 507899",
        "The Inner error is reported as above. The process exits for this inner error"}) {
    EXPECT_TRUE(ascend->is_device_fault(fault)) << fault;
  }
  for (const char* other : {"NPU out of memory, error code is 207001", "507015 elements differ",
                            "error code is 5070150", "error code is"}) {
    EXPECT_FALSE(ascend->is_device_fault(other)) << other;
  }
}

}  // namespace
}  // namespace kb
