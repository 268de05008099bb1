operator:
  name: Transpose
  category: LayoutTransform
  difficulty: L3
  description: Copies a tensor with its axes in another order
  schema: "transpose(Tensor x, int[] perm) -> Tensor y"
  inputs:
    - name: x
      description: Rank 8 at most
      dtype: [float16, bfloat16, float32, int8, int16, int32, int64]
  attrs:
    - name: perm
      description: For each output axis, the input axis that it comes from
      type: "int[]"
  outputs:
    - name: y
      description: The permuted shape and the dtype of x
      dtype: [float16, bfloat16, float32, int8, int16, int32, int64]
