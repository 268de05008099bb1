operator:
  name: Softmax
  category: Normalization
  difficulty: L2
  description: Turns each slice along one axis into a probability distribution
  schema: "softmax(Tensor x, int dim=-1) -> Tensor y"
  inputs:
    - name: x
      description: Any shape
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: dim
      description: The axis to normalise, counted from the end if negative
      type: int
      default: -1
  outputs:
    - name: y
      description: The shape and dtype of x
      dtype: [float16, bfloat16, float32]
