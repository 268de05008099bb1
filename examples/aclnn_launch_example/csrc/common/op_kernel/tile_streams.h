// A tensor's way from global memory into the vector unit, and back, one tile at a time.
// 16-bit floats are computed as float, since the vector unit has no bfloat16 arithmetic.
#pragma once

#include <type_traits>

#include "kernel_operator.h"

constexpr int32_t tile = 4096;

template <typename T>
using Computed = std::conditional_t<sizeof(T) == 2, float, T>;

template <typename T, AscendC::TPosition position>
class TileStream {
 public:
  __aicore__ inline TileStream(AscendC::TPipe& pipe, GM_ADDR address) {
    tensor_.SetGlobalBuffer((__gm__ T*)address);
    pipe.InitBuffer(queue_, 2, tile * sizeof(T));
    pipe.InitBuffer(values_, tile * sizeof(Computed<T>));
  }

  // What load() filled, or what store() will write.
  __aicore__ inline AscendC::LocalTensor<Computed<T>> values() {
    return values_.template Get<Computed<T>>();
  }

  __aicore__ inline void load(int64_t start, int32_t length) {
    AscendC::LocalTensor<T> raw = queue_.template AllocTensor<T>();
    AscendC::DataCopyPad(raw, tensor_[start], bytes_of(length),
                         AscendC::DataCopyPadExtParams<T>(false, 0, 0, 0));
    queue_.EnQue(raw);
    raw = queue_.template DeQue<T>();
    convert(values(), raw, AscendC::RoundMode::CAST_NONE, length);
    queue_.FreeTensor(raw);
  }

  __aicore__ inline void store(int64_t start, int32_t length) {
    AscendC::LocalTensor<T> raw = queue_.template AllocTensor<T>();
    convert(raw, values(), AscendC::RoundMode::CAST_RINT, length);
    queue_.EnQue(raw);
    raw = queue_.template DeQue<T>();
    AscendC::DataCopyPad(tensor_[start], raw, bytes_of(length));
    queue_.FreeTensor(raw);
  }

 private:
  __aicore__ static inline AscendC::DataCopyExtParams bytes_of(int32_t length) {
    return AscendC::DataCopyExtParams(1, length * sizeof(T), 0, 0, 0);
  }

  template <typename To, typename From>
  __aicore__ static inline void convert(const AscendC::LocalTensor<To>& to,
                                        const AscendC::LocalTensor<From>& from,
                                        AscendC::RoundMode rounding, int32_t length) {
    AscendC::PipeBarrier<PIPE_V>();
    if constexpr (sizeof(T) == 2) {
      AscendC::Cast(to, from, rounding, length);
    } else {
      AscendC::Muls(to, from, static_cast<T>(1), length);
    }
    AscendC::PipeBarrier<PIPE_V>();
  }

  AscendC::GlobalTensor<T> tensor_;
  AscendC::TQue<position, 1> queue_;
  AscendC::TBuf<AscendC::TPosition::VECCALC> values_;
};

template <typename T>
using InputStream = TileStream<T, AscendC::TPosition::VECIN>;
template <typename T>
using OutputStream = TileStream<T, AscendC::TPosition::VECOUT>;

// This core's run of elements.
struct Share {
  __aicore__ inline Share(int64_t count, int64_t share)
      : begin(AscendC::GetBlockIdx() * share), end(begin + share < count ? begin + share : count) {}

  __aicore__ inline int32_t length_at(int64_t start) const {
    return end - start < tile ? static_cast<int32_t>(end - start) : tile;
  }

  int64_t begin;
  int64_t end;
};
