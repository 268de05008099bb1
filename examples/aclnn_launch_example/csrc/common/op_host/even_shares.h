// The host's side of an element-wise operator, whose output is like its first input.
#pragma once

#include <algorithm>
#include <vector>

#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

// Gives each vector core one run of elements. `Tiling` has the fields `count` and `share`.
template <typename Tiling>
ge::graphStatus share_evenly(gert::TilingContext* context) {
  // Shares begin on 512-byte lines, where copies are quickest.
  constexpr int64_t grain = 256;
  const int64_t count = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
  const int64_t cores =
      platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
  const int64_t share = std::max<int64_t>(1, (count + cores * grain - 1) / (cores * grain)) * grain;
  context->SetBlockDim(std::max<int64_t>(1, (count + share - 1) / share));
  context->GetWorkspaceSizes(1)[0] = 0;

  Tiling tiling;
  tiling.set_count(count);
  tiling.set_share(share);
  auto* bytes = context->GetRawTilingData();
  tiling.SaveToBuffer(bytes->GetData(), bytes->GetCapacity());
  bytes->SetDataSize(tiling.GetDataSize());
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

inline ge::graphStatus infer_same_shape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

inline ge::graphStatus infer_same_dtype(gert::InferDataTypeContext* context) {
  return context->SetOutputDataType(0, context->GetInputDataType(0));
}

// A kernel is compiled for each position in the list.
inline void takes(OpParamDef& parameter, const std::vector<ge::DataType>& dtypes) {
  const std::vector<ge::Format> formats(dtypes.size(), ge::FORMAT_ND);
  parameter.ParamType(REQUIRED).DataType(dtypes).Format(formats).UnknownShapeFormat(formats);
}

}  // namespace ops
