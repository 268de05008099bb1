families:
  - let:
      B: size(1, 16)
      S: size(16, 4096)
      N: int(1, 31)
      D: choice(64, 128)
      layout: int(0, 1)
      x: "[B, S, N, D] if layout == 0 else [B, N, S, D]"
      table: [S, D // 2]
    require:
      - prod(x) >= 128K and prod(x) <= 4M
    input_shape: [x, x, table, table]
    dtype: choice(float16, bfloat16, float32)
    attrs:
      layout: layout
      rotaryMode: choice('half', 'interleaved')
    value_range:
      - choice([-1, 1], [-10, 10])
      - choice([-1, 1], [-10, 10])
      - [-1, 1]
      - [-1, 1]
