operator:
  name: Sqrt
  category: Elementwise
  difficulty: L1
  description: The square root, element by element
  schema: "sqrt(Tensor x) -> Tensor y"
  inputs:
    - name: x
      description: Any shape
      dtype: [float16, bfloat16, float32]
  outputs:
    - name: y
      description: The shape and dtype of x
      dtype: [float16, bfloat16, float32]
