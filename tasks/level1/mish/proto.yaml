operator:
  name: Mish
  category: Elementwise
  difficulty: L1
  description: Gates each element by the tanh of its softplus
  schema: "mish(Tensor x) -> Tensor y"
  inputs:
    - name: x
      description: Any shape
      dtype: [float16, bfloat16, float32]
  outputs:
    - name: y
      description: The shape and dtype of x
      dtype: [float16, bfloat16, float32]
