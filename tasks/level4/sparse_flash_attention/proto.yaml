operator:
  name: SparseFlashAttention
  category: FusedComposite
  difficulty: L4
  description: Attention in which each query sees only a listed set of keys
  schema: "sparse_flash_attention(Tensor query, Tensor key, Tensor value, Tensor sparseIndices, float scaleValue, str inputLayout=\"BSND\", bool is_causal=False) -> Tensor y"
  inputs:
    - name: query
      description: Shape [B, S, Nq, Dk]
      dtype: [float16, bfloat16]
    - name: key
      description: Shape [B, Skv, Nkv, Dk], in the dtype of query
      dtype: [float16, bfloat16]
    - name: value
      description: Shape [B, Skv, Nkv, Dv] with Dv <= Dk, in the dtype of query
      dtype: [float16, bfloat16]
    - name: sparseIndices
      description: Key positions, shape [B, S, Nkv, topK]
      dtype: [int32]
  attrs:
    - name: scaleValue
      description: The factor of the scores, used as given
      type: float
    - name: inputLayout
      description: '"BSND" (the default) or "BNSD"'
      type: str
      default: BSND
    - name: is_causal
      description: Whether later keys are hidden, by default false
      type: bool
      default: false
  outputs:
    - name: y
      description: Shape [B, S, Nq, Dv], in the dtype of query
      dtype: [float16, bfloat16]
