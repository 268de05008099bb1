families:
  - let:
      Skv: size(128, 2048)
      S: choice(1, 2, size(16, 512), size(16, 512), size(16, 512))
      B: size(1, 32)
      N: size(8, 32)
      D: choice(64, 128, 256)
    require:
      - B * N * S * Skv * D <= 1024M
      - B * Skv * N * D <= 8M
    input_shape: [[B, S, N, D], [B, Skv, N, D], [B, Skv, N, D]]
    dtype: choice(float16, bfloat16)
    attrs:
      scaleValue: choice(-1.0, int(4, 16) / 64)
      is_causal: S <= Skv and choice(false, true)
    value_range: [-1, 1]
