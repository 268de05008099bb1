#include "tile_streams.h"

// Compiled once for each dtype, which the DTYPE_ macros name.
extern "C" __global__ __aicore__ void add_custom(GM_ADDR x1, GM_ADDR x2, GM_ADDR y,
                                                 GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(plan, tiling);
  AscendC::TPipe pipe;
  InputStream<DTYPE_X1> first(pipe, x1);
  InputStream<DTYPE_X2> second(pipe, x2);
  OutputStream<DTYPE_Y> sum(pipe, y);
  const Share share(plan.count, plan.share);
  for (int64_t start = share.begin; start < share.end; start += tile) {
    const int32_t length = share.length_at(start);
    first.load(start, length);
    second.load(start, length);
    AscendC::Add(sum.values(), first.values(), second.values(), length);
    sum.store(start, length);
  }
}
