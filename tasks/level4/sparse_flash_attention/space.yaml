families:
  - let:
      T: choice(float16, bfloat16)
      B: size(1, 8)
      S: choice(1, 2, size(3, 128), size(3, 128))
      Skv: size(1024, 4096)
      Nq: choice(32, 64, 128)
      Nkv: choice(1, 8)
      widths: choice([128, 128], [192, 128], [512, 512], [576, 512])
      topK: choice(512, 1024)
      layout: choice('BSND', 'BNSD')
      queries: "[B, S, Nq] if layout == 'BSND' else [B, Nq, S]"
      keys: "[B, Skv, Nkv] if layout == 'BSND' else [B, Nkv, Skv]"
    require:
      - prod(queries) * topK * widths[0] <= 512M
      - prod(keys) * widths[0] <= 8M
    input_shape:
      - queries + widths[:1]
      - keys + widths[:1]
      - keys + widths[1:]
      - "[B, S, Nkv, topK] if layout == 'BSND' else [B, Nkv, S, topK]"
    dtype: [T, T, T, int32]
    attrs:
      scaleValue: int(4, 12) / 100
      inputLayout: layout
      is_causal: choice(false, true)
    value_range: [[-1, 1], [-1, 1], [-1, 1], [0, Skv - 1]]
