operator:
  name: MoeReRouting
  category: LayoutTransform
  difficulty: L3
  description: Regroups tokens that arrived rank by rank so that each expert's tokens are together
  schema: "moe_re_routing(Tensor tokens, Tensor expert_token_num_per_rank, Tensor? per_token_scales=None, int expert_token_num_type=1, int idx_type=0) -> (Tensor permute_tokens, Tensor permute_per_token_scales, Tensor permute_token_idx, Tensor expert_token_num)"
  inputs:
    - name: tokens
      description: Shape [A, H], with H below 16384
      dtype: [float16, bfloat16, int8]
    - name: expert_token_num_per_rank
      description: Positive counts by rank and expert that sum to A, shape [N, E]
      dtype: [int32, int64]
    - name: per_token_scales
      description: Shape [A]
      dtype: [float32]
      optional: true
  attrs:
    - name: expert_token_num_type
      description: Always 1, for plain counts
      type: int
      default: 1
    - name: idx_type
      description: Always 0, for indices that gather
      type: int
      default: 0
  outputs:
    - name: permute_tokens
      description: The regrouped tokens, in the shape and dtype of tokens
      dtype: [float16, bfloat16, int8]
    - name: permute_per_token_scales
      description: The regrouped scales, shape [A]
      dtype: [float32]
    - name: permute_token_idx
      description: The source row of each output row, shape [A]
      dtype: [int32]
    - name: expert_token_num
      description: Tokens per expert, shape [E]; int64 in the reference, and either dtype is accepted
      dtype: [int32, int64]
