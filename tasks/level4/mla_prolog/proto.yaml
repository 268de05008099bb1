operator:
  name: MlaProlog
  category: FusedComposite
  difficulty: L4
  description: The projections, norms and rotations that prepare multi-head latent attention
  schema: "mla_prolog(Tensor token_x, Tensor w_dq, Tensor w_uq_qr, Tensor w_uk, Tensor w_dkv_kr, Tensor rmsnorm_gamma_cq, Tensor rmsnorm_gamma_ckv, Tensor rope_sin, Tensor rope_cos, int n_heads, float rmsnorm_epsilon_cq=1e-5, float rmsnorm_epsilon_ckv=1e-5) -> (Tensor query, Tensor query_rope, Tensor c_kv, Tensor k_rope)"
  inputs:
    - name: token_x
      description: Shape [B, S, He]
      dtype: [bfloat16]
    - name: w_dq
      description: Shape [He, Cq]
      dtype: [bfloat16]
    - name: w_uq_qr
      description: Shape [Cq, N * (D + Dr)]
      dtype: [bfloat16]
    - name: w_uk
      description: Shape [N, D, Ck]
      dtype: [bfloat16]
    - name: w_dkv_kr
      description: Shape [He, Ck + Dr]
      dtype: [bfloat16]
    - name: rmsnorm_gamma_cq
      description: Shape [Cq]
      dtype: [bfloat16]
    - name: rmsnorm_gamma_ckv
      description: Shape [Ck]
      dtype: [bfloat16]
    - name: rope_sin
      description: Shape [B, S, Dr]
      dtype: [bfloat16]
    - name: rope_cos
      description: Shape [B, S, Dr]
      dtype: [bfloat16]
  attrs:
    - name: n_heads
      description: N
      type: int
    - name: rmsnorm_epsilon_cq
      description: The epsilon of the query norm, by default 1e-5
      type: float
      default: 1.0e-05
    - name: rmsnorm_epsilon_ckv
      description: The epsilon of the key norm, by default 1e-5
      type: float
      default: 1.0e-05
  outputs:
    - name: query
      description: Shape [B, S, N, Ck]
      dtype: [bfloat16]
    - name: query_rope
      description: Shape [B, S, N, Dr]
      dtype: [bfloat16]
    - name: c_kv
      description: Shape [B, S, Ck]
      dtype: [bfloat16]
    - name: k_rope
      description: Shape [B, S, Dr]
      dtype: [bfloat16]
