operator:
  name: Sigmoid
  category: Elementwise
  difficulty: L1
  description: The logistic function, element by element
  schema: "sigmoid(Tensor x) -> Tensor y"
  inputs:
    - name: x
      description: Any shape
      dtype: [float16, bfloat16, float32]
  outputs:
    - name: y
      description: The shape and dtype of x
      dtype: [float16, bfloat16, float32]
