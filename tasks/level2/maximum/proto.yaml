operator:
  name: Maximum
  category: Broadcast
  difficulty: L2
  description: The larger of two tensors, element by element, with broadcasting
  schema: "maximum(Tensor x1, Tensor x2) -> Tensor y"
  inputs:
    - name: x1
      description: Any shape
      dtype: [float16, bfloat16, float32, int8, int32, int64]
    - name: x2
      description: A shape that broadcasts with that of x1, in its dtype
      dtype: [float16, bfloat16, float32, int8, int32, int64]
  outputs:
    - name: y
      description: The broadcast shape, in the dtype of x1
      dtype: [float16, bfloat16, float32, int8, int32, int64]
