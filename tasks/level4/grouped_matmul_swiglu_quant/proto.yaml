operator:
  name: GroupedMatmulSwigluQuant
  category: FusedComposite
  difficulty: L4
  description: A grouped int8 matrix product, then SwiGLU, then int8 quantisation of each row
  schema: "grouped_matmul_swiglu_quant(Tensor x, Tensor weight, Tensor weight_scale, Tensor x_scale, int[] group_list) -> (Tensor y, Tensor y_scale)"
  precision_thresholds: {int8: 1, float32: 0.001}
  inputs:
    - name: x
      description: Shape [M, K]
      dtype: [int8]
    - name: weight
      description: Shape [E, K, N] with N even, row-major
      dtype: [int8]
    - name: weight_scale
      description: Positive, shape [E, N]
      dtype: [float32]
    - name: x_scale
      description: Positive, shape [M]
      dtype: [float32]
  attrs:
    - name: group_list
      description: The E cumulative row ends
      type: "int[]"
  outputs:
    - name: y
      description: Shape [M, N / 2]
      dtype: [int8]
    - name: y_scale
      description: Shape [M]
      dtype: [float32]
