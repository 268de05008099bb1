operator:
  name: MoeFinalizeRouting
  category: FusedComposite
  difficulty: L3
  description: Gathers the outputs of each token's experts and sums them with weights, biases and residuals
  schema: "moe_finalize_routing(Tensor expanded_permuted_rows, Tensor expanded_src_to_dst_row, Tensor? skip1=None, Tensor? skip2=None, Tensor? bias=None, Tensor? scales=None, Tensor? expert_for_source_row=None, int drop_pad_mode=0) -> Tensor out"
  inputs:
    - name: expanded_permuted_rows
      description: The experts' outputs in dtype T, shape [R*K, H] in modes 0 and 2, or [E, C, H] in modes 1 and 3
      dtype: [float16, bfloat16, float32]
    - name: expanded_src_to_dst_row
      description: The row for each token and slot, shape [R*K]
      dtype: [int32]
    - name: skip1
      description: A residual, shape [R, H], in T
      dtype: [float16, bfloat16, float32]
      optional: true
    - name: skip2
      description: Another residual, shape [R, H], in T; only with skip1
      dtype: [float16, bfloat16, float32]
      optional: true
    - name: bias
      description: One row per expert, shape [E, H], in T; only with expert_for_source_row
      dtype: [float16, bfloat16, float32]
      optional: true
    - name: scales
      description: Weights, shape [R, K], in T, or in float32 if T is bfloat16
      dtype: [float16, bfloat16, float32]
      optional: true
    - name: expert_for_source_row
      description: The expert of each token and slot, shape [R, K]
      dtype: [int32]
      optional: true
  attrs:
    - name: drop_pad_mode
      description: The layout of the map and whether it may drop entries, 0 (the default) to 3
      type: int
      default: 0
  outputs:
    - name: out
      description: Shape [R, H], in T
      dtype: [float16, bfloat16, float32]
