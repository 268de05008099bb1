operator:
  name: MhcSinkhorn
  category: VVFusion
  difficulty: L3
  description: Sinkhorn iterations that bring small square matrices close to doubly stochastic
  schema: "mhc_sinkhorn(Tensor comb, int iter_step=20, float eps=1e-6) -> Tensor comb_out"
  inputs:
    - name: comb
      description: Logits, shape [B, n, n]
      dtype: [float32]
  attrs:
    - name: iter_step
      description: How many times the columns are normalised, at least 1 and by default 20
      type: int
      default: 20
    - name: eps
      description: Added to the softmax and to every divisor, by default 1e-6
      type: float
      default: 1.0e-06
  outputs:
    - name: comb_out
      description: Shape [B, n, n]
      dtype: [float32]
