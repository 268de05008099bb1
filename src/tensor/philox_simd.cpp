#include "tensor/philox.hpp"

#include "tensor/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tensor/philox_simd.cpp"
#include <hwy/foreach_target.h>

#include "tensor/philox-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {
namespace {

PhiloxPage one_page(Stream stream, uint64_t page) {
  PhiloxPage words;
  Philox(stream).fill_page(page, words.data());
  return words;
}

}  // namespace
}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kb {

HWY_EXPORT(one_page);

PhiloxPage philox_page(Stream stream, uint64_t page) {
  return HWY_DYNAMIC_DISPATCH(one_page)(stream, page);
}

}  // namespace kb
#endif
