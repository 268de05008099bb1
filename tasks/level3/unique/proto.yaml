operator:
  name: Unique
  category: SortSelect
  difficulty: L3
  description: The distinct values of a tensor in ascending order, and optionally where each element went
  schema: "unique(Tensor x, bool return_inverse) -> (Tensor y, Tensor inverse)"
  inputs:
    - name: x
      description: Any shape, without NaN
      dtype: [float16, bfloat16, float32, int8, uint8, int32, int64]
  attrs:
    - name: return_inverse
      description: Whether to return inverse too; false by default
      type: bool
      default: false
  outputs:
    - name: y
      description: The distinct values in the dtype of x; rank 1, of a length that depends on the data
      dtype: [float16, bfloat16, float32, int8, uint8, int32, int64]
    - name: inverse
      description: The position in y of each element, in the shape of x; only with return_inverse
      dtype: [int64]
  precision_thresholds:
    float16: 0
    bfloat16: 0
    float32: 0
    int8: 0
    uint8: 0
    int32: 0
    int64: 0
