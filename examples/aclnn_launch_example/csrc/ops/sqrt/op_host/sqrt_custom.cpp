#include "even_shares.h"
#include "sqrt_custom_tiling.h"

namespace ops {

class SqrtCustom : public OpDef {
 public:
  explicit SqrtCustom(const char* name) : OpDef(name) {
    const std::vector<ge::DataType> dtypes{ge::DT_FLOAT16, ge::DT_BF16, ge::DT_FLOAT};
    takes(Input("x"), dtypes);
    takes(Output("y"), dtypes);
    SetInferShape(infer_same_shape).SetInferDataType(infer_same_dtype);
    AICore().SetTiling(optiling::share_evenly<optiling::SqrtCustomTiling>);
    AICore().AddConfig("ascend910b");
    AICore().AddConfig("ascend910_93");
  }
};

OP_ADD(SqrtCustom);

}  // namespace ops
