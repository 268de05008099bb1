operator:
  name: GQA
  category: FusedComposite
  difficulty: L4
  description: Grouped-query attention, in which several query heads share a key and value head
  schema: "gqa(Tensor query, Tensor key, Tensor value, float scaleValue=-1.0, bool is_causal=False) -> Tensor y"
  inputs:
    - name: query
      description: Shape [B, S, Nq, D]
      dtype: [float16, bfloat16]
    - name: key
      description: Shape [B, Skv, Nkv, D], in the dtype of query
      dtype: [float16, bfloat16]
    - name: value
      description: Shape [B, Skv, Nkv, D], in the dtype of query
      dtype: [float16, bfloat16]
  attrs:
    - name: scaleValue
      description: The factor of the scores if positive; the default, -1, means 1 / sqrt(D)
      type: float
      default: -1.0
    - name: is_causal
      description: Whether later keys are hidden, by default false
      type: bool
      default: false
  outputs:
    - name: y
      description: The shape and dtype of query
      dtype: [float16, bfloat16]
