operator:
  name: GroupNorm
  category: Normalization
  difficulty: L2
  description: Normalises each group of channels in each sample, then scales and shifts each channel
  schema: "group_norm(Tensor x, Tensor gamma, Tensor beta, int num_groups, float epsilon) -> Tensor y"
  inputs:
    - name: x
      description: Shape [N, C, ...], of rank 2 or more
      dtype: [float16, bfloat16, float32]
    - name: gamma
      description: Shape [C], in the dtype of x
      dtype: [float16, bfloat16, float32]
    - name: beta
      description: Shape [C], in the dtype of x
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: num_groups
      description: The number of groups, which divides C
      type: int
    - name: epsilon
      description: Added to the variance, under the root (1e-5 by default)
      type: float
      default: 1.0e-05
  outputs:
    - name: y
      description: The shape and dtype of x
      dtype: [float16, bfloat16, float32]
  precision_thresholds:
    float32: 0.005
    float16: 0.005
    bfloat16: 0.01
