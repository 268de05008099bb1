families:
  - let:
      Skv: size(128, 2048)
      S: choice(1, 2, size(3, 128), size(3, 128))
      B: size(1, 32)
      Nq: choice(64, 128)
      Dn: choice(448, 512)
      layout: choice('BSND', 'BNSD')
      queries: "[B, S, Nq] if layout == 'BSND' else [B, Nq, S]"
      keys: "[B, Skv, 1] if layout == 'BSND' else [B, 1, Skv]"
    require:
      - prod(queries) * Skv * Dn <= 1024M
      - prod(keys) * Dn <= 8M
    input_shape:
      - queries + [Dn]
      - queries + [64]
      - keys + [Dn]
      - keys + [64]
      - keys + [Dn]
    dtype: choice(float16, bfloat16)
    attrs:
      numKVHeads: 1
      scaleValue: -1.0
      inputLayout: layout
      is_causal: choice(false, true)
    value_range: [-1, 1]
