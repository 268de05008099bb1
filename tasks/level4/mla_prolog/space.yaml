families:
  - let:
      B: size(1, 64)
      S: size(1, 16)
      He: choice(6144, 7168)
      Cq: 1536
      Ck: 512
      N: 128
      D: 128
      Dr: 64
    require:
      - B * S <= 128
    input_shape:
      - [B, S, He]
      - [He, Cq]
      - [Cq, N * (D + Dr)]
      - [N, D, Ck]
      - [He, Ck + Dr]
      - [Cq]
      - [Ck]
      - [B, S, Dr]
      - [B, S, Dr]
    dtype: bfloat16
    attrs:
      n_heads: N
      rmsnorm_epsilon_cq: choice(1e-5, 1e-6)
      rmsnorm_epsilon_ckv: choice(1e-5, 1e-6)
    value_range:
      - [-1, 1]
      - [-0.02, 0.02]
      - [-0.05, 0.05]
      - [-0.1, 0.1]
      - [-0.02, 0.02]
      - [0.5, 1]
      - [0.5, 1]
      - [-1, 1]
      - [-1, 1]
