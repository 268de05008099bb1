// The device's side of an element-wise operator: tiles move in, are computed, and move out.
#pragma once

#include "common/launch.h"
#include "kernel_operator.h"

namespace cann_bench {

// `Operation::apply(result, operands, count)` finds its second operand at `operands[tile]`.
template <typename T, typename Operation, int32_t arity>
class Elementwise {
 public:
  __aicore__ inline Elementwise(AscendC::TPipe& pipe, GM_ADDR first, GM_ADDR second, GM_ADDR y) {
    inputs_[0].SetGlobalBuffer((__gm__ T*)first);
    inputs_[1].SetGlobalBuffer((__gm__ T*)second);
    output_.SetGlobalBuffer((__gm__ T*)y);
    // With two buffers each, one tile moves while another is computed.
    pipe.InitBuffer(loaded_, 2, arity * tile * sizeof(T));
    pipe.InitBuffer(computed_, 2, tile * sizeof(T));
    pipe.InitBuffer(widened_, arity * tile * sizeof(float));
  }

  __aicore__ inline void run(int64_t count) {
    const int64_t stride = AscendC::GetBlockNum() * tile;
    for (int64_t start = AscendC::GetBlockIdx() * tile; start < count; start += stride) {
      const int32_t length = count - start < tile ? static_cast<int32_t>(count - start) : tile;
      // DataCopyPad counts bytes, so the last tile need not fill a 32-byte block.
      const AscendC::DataCopyExtParams extent(1, length * sizeof(T), 0, 0, 0);
      copy_in(start, extent);
      compute(length);
      copy_out(start, extent);
    }
  }

 private:
  __aicore__ inline void copy_in(int64_t start, const AscendC::DataCopyExtParams& extent) {
    AscendC::LocalTensor<T> operands = loaded_.AllocTensor<T>();
    const AscendC::DataCopyPadExtParams<T> no_padding(false, 0, 0, 0);
    for (int32_t i = 0; i < arity; ++i) {
      AscendC::DataCopyPad(operands[i * tile], inputs_[i][start], extent, no_padding);
    }
    loaded_.EnQue(operands);
  }

  __aicore__ inline void compute(int32_t length) {
    AscendC::LocalTensor<T> operands = loaded_.DeQue<T>();
    AscendC::LocalTensor<T> result = computed_.AllocTensor<T>();
    if constexpr (sizeof(T) == 2) {
      // The vector unit has no bfloat16 arithmetic, and float16 gains accuracy this way.
      AscendC::LocalTensor<float> wide = widened_.Get<float>();
      AscendC::Cast(wide, operands, AscendC::RoundMode::CAST_NONE, (arity - 1) * tile + length);
      AscendC::PipeBarrier<PIPE_V>();
      Operation::apply(wide, wide, length);
      AscendC::PipeBarrier<PIPE_V>();
      AscendC::Cast(result, wide, AscendC::RoundMode::CAST_RINT, length);
      AscendC::PipeBarrier<PIPE_V>();
    } else {
      Operation::apply(result, operands, length);
    }
    computed_.EnQue(result);
    loaded_.FreeTensor(operands);
  }

  __aicore__ inline void copy_out(int64_t start, const AscendC::DataCopyExtParams& extent) {
    AscendC::LocalTensor<T> result = computed_.DeQue<T>();
    AscendC::DataCopyPad(output_[start], result, extent);
    computed_.FreeTensor(result);
  }

  AscendC::GlobalTensor<T> inputs_[2];
  AscendC::GlobalTensor<T> output_;
  AscendC::TQue<AscendC::TPosition::VECIN, 1> loaded_;
  AscendC::TQue<AscendC::TPosition::VECOUT, 1> computed_;
  AscendC::TBuf<AscendC::TPosition::VECCALC> widened_;
};

}  // namespace cann_bench
