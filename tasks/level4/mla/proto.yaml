operator:
  name: MLA
  category: FusedComposite
  difficulty: L4
  description: Multi-head latent attention, whose queries and keys come in two parts
  schema: "mla(Tensor q_nope, Tensor q_rope, Tensor k_nope, Tensor k_rope, Tensor v, int numKVHeads=1, float scaleValue=-1.0, str inputLayout=\"BSND\", bool is_causal=False) -> Tensor y"
  inputs:
    - name: q_nope
      description: Shape [B, S, Nq, Dn]
      dtype: [float16, bfloat16]
    - name: q_rope
      description: Shape [B, S, Nq, Dr]
      dtype: [float16, bfloat16]
    - name: k_nope
      description: Shape [B, Skv, Nkv, Dn]
      dtype: [float16, bfloat16]
    - name: k_rope
      description: Shape [B, Skv, Nkv, Dr]
      dtype: [float16, bfloat16]
    - name: v
      description: Shape [B, Skv, Nkv, Dn]
      dtype: [float16, bfloat16]
  attrs:
    - name: numKVHeads
      description: Nkv, by default 1
      type: int
      default: 1
    - name: scaleValue
      description: The factor of the scores if positive; the default, -1, means 1 / sqrt(Dn + Dr)
      type: float
      default: -1.0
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
      description: The shape and dtype of q_nope
      dtype: [float16, bfloat16]
