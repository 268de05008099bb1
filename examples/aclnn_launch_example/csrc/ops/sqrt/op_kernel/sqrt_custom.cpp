#include "tile_streams.h"

extern "C" __global__ __aicore__ void sqrt_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                  GM_ADDR tiling) {
  GET_TILING_DATA(plan, tiling);
  AscendC::TPipe pipe;
  InputStream<DTYPE_X> input(pipe, x);
  OutputStream<DTYPE_Y> root(pipe, y);
  const Share share(plan.count, plan.share);
  for (int64_t start = share.begin; start < share.end; start += tile) {
    const int32_t length = share.length_at(start);
    input.load(start, length);
    AscendC::Sqrt(root.values(), input.values(), length);
    root.store(start, length);
  }
}
