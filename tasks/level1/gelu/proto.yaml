operator:
  name: Gelu
  category: Elementwise
  difficulty: L1
  description: The Gaussian error linear unit, exact or approximated with tanh
  schema: "gelu(Tensor x, str approximate=\"none\") -> Tensor y"
  inputs:
    - name: x
      description: Any shape
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: approximate
      description: Either "none" or "tanh"
      type: str
      default: none
  outputs:
    - name: y
      description: The shape and dtype of x
      dtype: [float16, bfloat16, float32]
