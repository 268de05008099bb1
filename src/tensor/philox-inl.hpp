// Philox4x32-10, in the layout of tensor/philox.hpp. Included once per SIMD target.

#if defined(KB_PHILOX_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KB_PHILOX_INL
#undef KB_PHILOX_INL
#else
#define KB_PHILOX_INL
#endif

#include "tensor/float_lanes-inl.hpp"
#include "tensor/philox.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {

class Philox {
 public:
  explicit Philox(Stream stream) : id_(stream.id) {
    for (int half = 0; half < 2; ++half) {
      auto key = static_cast<uint32_t>(stream.key >> (32 * half));
      for (int round = 0; round < rounds; ++round, key += key_steps[half]) {
        keys_[round][half] = Set(u64, round == rounds - 1 ? uint64_t{key} << 32 : key);
      }
    }
  }

  HWY_INLINE void fill_page(uint64_t page, uint64_t* words) const {
    const uint64_t counter = page * philox_page_blocks;
    for (size_t j = 0; j < philox_page_blocks; j += chains * Lanes(u64)) {
      Blocks blocks[chains];
#pragma GCC unroll 4
      for (size_t c = 0; c < chains; ++c) {
        blocks[c] = {Add(Set(u64, counter + j), Iota(u64, c * Lanes(u64))), Set(u64, counter >> 32),
                     Set(u64, id_), Set(u64, id_ >> 32)};
      }
#pragma GCC unroll 9
      for (int round = 0; round < rounds - 1; ++round) {
#pragma GCC unroll 4
        for (Blocks& chain : blocks) chain = next_round(chain, keys_[round]);
      }
#pragma GCC unroll 4
      for (size_t c = 0; c < chains; ++c) {
        store_last_round(blocks[c], keys_[rounds - 1], words + j + c * Lanes(u64));
      }
    }
  }

 private:
  using Wide = hn::Vec<hn::ScalableTag<uint64_t>>;

  static constexpr int rounds = 10;
  static constexpr uint32_t multipliers[2] = {0xD2511F53, 0xCD9E8D57};
  static constexpr uint32_t key_steps[2] = {0x9E3779B9, 0xBB67AE85};

  // A round is one chain of dependent steps, so several run side by side: as many as fit the
  // registers.
  static constexpr size_t chains = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3 ? 2 : 4;

  /// Each word sits in the low half of a 64-bit lane. The multiplication ignores the high half, so
  /// nothing is ever masked.
  struct Blocks {
    // GCC compiles an implicit constructor for the wrong target on Arm.
    Blocks() : Blocks(Zero(u64), Zero(u64), Zero(u64), Zero(u64)) {}
    Blocks(Wide x0, Wide x1, Wide x2, Wide x3) : x0(x0), x1(x1), x2(x2), x3(x3) {}

    Wide x0, x1, x2, x3;
  };

  static HWY_INLINE Wide product(Wide word, int which) {
    return MulEven(BitCast(u32, word), Set(u32, multipliers[which]));
  }

  static HWY_INLINE Blocks next_round(const Blocks& in, const Wide (&key)[2]) {
    const Wide first = product(in.x0, 0);
    const Wide second = product(in.x2, 1);
    return {Xor3(hn::ShiftRight<32>(second), in.x1, key[0]), second,
            Xor3(hn::ShiftRight<32>(first), in.x3, key[1]), first};
  }

  /// Leaves the halves of each product where they are, which packs the words for free.
  static HWY_INLINE void store_last_round(const Blocks& in, const Wide (&high_key)[2],
                                          uint64_t* words) {
    StoreU(Xor3(product(in.x2, 1), hn::ShiftLeft<32>(in.x1), high_key[0]), u64, words);
    StoreU(Xor3(product(in.x0, 0), hn::ShiftLeft<32>(in.x3), high_key[1]), u64,
           words + philox_page_blocks);
  }

  /// The last round's are in the high halves.
  Wide keys_[rounds][2];
  uint64_t id_;
};

}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
