// A submission's C++ operators. They call the framework through the dispatcher's C interface,
// whose headers compile in a second.
#include <torch/csrc/inductor/aoti_torch/c/shim.h>

#include <array>
#include <cstdint>
#include <stdexcept>
#include <thread>

namespace {

using Value = uint64_t;

void forward(Value* stack, uint64_t /*arguments*/, uint64_t /*results*/) {
  if (aoti_torch_call_dispatcher("aten::exp", "", stack) != 0) throw std::runtime_error("exp");
}

void forward_on_thread(Value* stack, uint64_t /*arguments*/, uint64_t /*results*/) {
  AOTITorchError error = 0;
  std::thread([&] { error = aoti_torch_call_dispatcher("aten::exp", "", stack); }).join();
  if (error != 0) throw std::runtime_error("exp");
}

void allocate(Value* stack, uint64_t /*arguments*/, uint64_t /*results*/) {
  // The input, then the five optional arguments left out.
  std::array<Value, 6> call{stack[0]};
  if (aoti_torch_call_dispatcher("aten::zeros_like", "", call.data()) != 0) {
    throw std::runtime_error("zeros_like");
  }
  stack[0] = call[0];
}

}  // namespace

extern "C" void register_operators() {
  TorchLibraryHandle schemas = nullptr;
  TorchLibraryHandle kernels = nullptr;
  aoti_torch_library_init_def("native", __FILE__, __LINE__, &schemas);
  aoti_torch_library_def(schemas, "forward(Tensor x) -> Tensor");
  aoti_torch_library_def(schemas, "forward_on_thread(Tensor x) -> Tensor");
  aoti_torch_library_def(schemas, "allocate(Tensor x) -> Tensor");
  aoti_torch_library_init_impl("native", "CPU", __FILE__, __LINE__, &kernels);
  aoti_torch_library_impl(kernels, "forward", &forward);
  aoti_torch_library_impl(kernels, "forward_on_thread", &forward_on_thread);
  aoti_torch_library_impl(kernels, "allocate", &allocate);
}

extern "C" void add(const float* x, const float* y, float* out, int64_t count) {
  for (int64_t i = 0; i < count; ++i) out[i] = x[i] + y[i];
}
