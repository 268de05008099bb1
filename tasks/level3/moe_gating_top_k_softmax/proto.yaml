operator:
  name: MoeGatingTopKSoftmax
  category: LayoutTransform
  difficulty: L3
  description: The k most probable experts of each token under a softmax, with the indices that routing needs
  schema: "moe_gating_top_k_softmax(Tensor x, Tensor? finished=None, int k=1) -> (Tensor y, Tensor expert_idx, Tensor row_idx)"
  inputs:
    - name: x
      description: Finite logits, shape [N, E] or [B, N, E]
      dtype: [float16, bfloat16, float32]
    - name: finished
      description: Marks rows that go to no expert, in the shape of x without its last axis
      dtype: [bool]
      optional: true
  attrs:
    - name: k
      description: How many experts to keep, from 1 (the default) to min(E, 1024)
      type: int
      default: 1
  outputs:
    - name: y
      description: The probabilities, in the shape of x with last extent k and in its dtype
      dtype: [float16, bfloat16, float32]
    - name: expert_idx
      description: The expert of each probability, in the shape of y
      dtype: [int32]
      # Ties make many answers right, so validate_outputs judges the indices.
      compare: false
      validate: true
    - name: row_idx
      description: The place of each entry when they are ordered by slot, in the shape of y
      dtype: [int32]
      compare: false
      validate: true
