#pragma once

#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(SqrtCustomTiling)
TILING_DATA_FIELD_DEF(int64_t, count);
TILING_DATA_FIELD_DEF(int64_t, share);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(SqrtCustom, SqrtCustomTiling)

}  // namespace optiling
