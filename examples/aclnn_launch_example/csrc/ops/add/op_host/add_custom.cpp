#include "add_custom_tiling.h"
#include "even_shares.h"

namespace ops {

class AddCustom : public OpDef {
 public:
  explicit AddCustom(const char* name) : OpDef(name) {
    const std::vector<ge::DataType> dtypes{ge::DT_FLOAT16, ge::DT_BF16, ge::DT_FLOAT, ge::DT_INT32};
    takes(Input("x1"), dtypes);
    takes(Input("x2"), dtypes);
    takes(Output("y"), dtypes);
    SetInferShape(infer_same_shape).SetInferDataType(infer_same_dtype);
    AICore().SetTiling(optiling::share_evenly<optiling::AddCustomTiling>);
    AICore().AddConfig("ascend910b");
    AICore().AddConfig("ascend910_93");
  }
};

OP_ADD(AddCustom);

}  // namespace ops
