families:
  - let:
      Skv: size(128, 2048)
      S: choice(1, 2, 4, size(16, 512), size(16, 512), size(16, 512))
      B: size(2, 32)
      Nq: choice(32, 32, 64, 128)
      Nkv: choice(1, 2, 4, 8, 8, 8, 32)
      D: choice(128, 128, 256)
    require:
      - B * Nq * S * Skv * D <= 1024M
      - B * Skv * Nkv * D <= 8M
    input_shape: [[B, S, Nq, D], [B, Skv, Nkv, D], [B, Skv, Nkv, D]]
    dtype: choice(float16, bfloat16)
    attrs:
      scaleValue: choice(-1.0, int(4, 16) / 64)
      is_causal: S <= Skv and choice(false, true)
    value_range: [-1, 1]
