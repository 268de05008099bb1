#include "worker/arguments.hpp"

#include "base/parallel.hpp"
#include "tensor/convert.hpp"

namespace kb {

void InputTensor::write(DType stored_as, std::byte* destination) const {
  if (!held_) return generate(recipe_, distribution_, stream_, stored_as, destination);
  parallel_for(count(), 1 << 17, [&](size_t begin, size_t end) {
    convert(dtype(), held_->data + begin * size_of(dtype()), stored_as,
            destination + begin * size_of(stored_as), end - begin);
  });
}

DType widened(DType dtype) {
  switch (kind_of(dtype)) {
    case Kind::floating: return DType::float64;
    case Kind::complex: return DType::complex128;
    default: return dtype;
  }
}

}  // namespace kb
