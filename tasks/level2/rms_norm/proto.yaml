operator:
  name: RmsNorm
  category: Normalization
  difficulty: L2
  description: Divides each row by its root mean square and weights each column
  schema: "rms_norm(Tensor x, Tensor gamma, float epsilon=1e-6) -> Tensor y"
  inputs:
    - name: x
      description: Shape [..., D]
      dtype: [float16, bfloat16, float32]
    - name: gamma
      description: Shape [D], in the dtype of x
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: epsilon
      description: Added to the mean square, under the root
      type: float
      default: 1.0e-6
  outputs:
    - name: y
      description: The shape and dtype of x
      dtype: [float16, bfloat16, float32]
