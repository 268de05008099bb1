families:
  - let:
      T: choice(float16, bfloat16, float32)
      R: size(64, 8K)
      K: size(1, 16)
      H: size(32, 2048)
      E: size(8, 64)
      skips: int(0, 2)
      biased: choice(false, true)
    require:
      - R * K * H <= 8M
    input_shape:
      - [R * K, H]
      - [R * K]
      - "[R, H] if skips > 0 else null"
      - "[R, H] if skips > 1 else null"
      - "[E, H] if biased else null"
      - "[R, K] if K > 1 else choice([R, K], null)"
      - "[R, K] if biased else null"
    dtype:
      - T
      - int32
      - T
      - T
      - T
      - choice(T, float32) if T == bfloat16 else T
      - int32
    attrs:
      drop_pad_mode: choice(0, 2)
    value_range: [[-1, 1], [0, R * K - 1], [-1, 1], [-1, 1], [-1, 1], [0, 1], [0, E - 1]]

  # With a capacity of C rows for each expert, and dropped entries.
  - let:
      T: choice(float16, bfloat16, float32)
      E: size(8, 64)
      C: int(20, 40)
      K: size(1, 8)
      R: size(64, 2 * E * C // K)
      H: size(32, 2048)
      skips: int(0, 2)
    input_shape:
      - [E, C, H]
      - [R * K]
      - "[R, H] if skips > 0 else null"
      - "[R, H] if skips > 1 else null"
      - choice([E, H], null)
      - [R, K]
      - [R, K]
    dtype: [T, int32, T, T, T, T, int32]
    attrs:
      drop_pad_mode: choice(1, 3)
    value_range: [[-1, 1], [-1, E * C - 1], [-1, 1], [-1, 1], [-1, 1], [0, 1], [0, E - 1]]
