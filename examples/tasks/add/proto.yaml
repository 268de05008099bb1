operator:
  name: Add
  category: Elementwise
  difficulty: L1
  description: Adds two tensors, element by element
  schema: "add(Tensor x1, Tensor x2) -> Tensor y"
  inputs:
    - name: x1
      description: Any shape
      dtype: [float16, bfloat16, float32, int32]
    - name: x2
      description: The shape and dtype of x1
      dtype: [float16, bfloat16, float32, int32]
  outputs:
    - name: y
      description: The shape and dtype of x1
      dtype: [float16, bfloat16, float32, int32]
