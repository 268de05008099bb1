operator:
  name: AdaptiveAvgPool3D
  category: Reduction
  difficulty: L3
  description: Averages a volume over boxes chosen to give a requested output size
  schema: "adaptive_avg_pool_3d(Tensor x, int[] output_size) -> Tensor y"
  inputs:
    - name: x
      description: Volumes, shape [N, C, D, H, W]
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: output_size
      description: Three positive extents, [Do, Ho, Wo]
      type: "int[]"
  outputs:
    - name: y
      description: Shape [N, C, Do, Ho, Wo], in the dtype of x
      dtype: [float16, bfloat16, float32]
