families:
  - let:
      T: choice(float16, bfloat16, float32)
      M: size(64, 4096)
      K: size(32, 1040)
      N: size(32, 2048)
      E: int(1, 8)
      transposed: choice(false, true)
      # Small sums, so that the order of summation decides no verdict.
      gain: 0.1 if T == float32 else 1
      w: gain / sqrt(K)
      b: gain / 2
    require:
      - M * K * N <= 1024M
    input_shape:
      - [M, K]
      - "[E, N, K] if transposed else [E, K, N]"
      - choice(null, [E, N])
    dtype: [T, T, float32 if T == bfloat16 else T]
    attrs:
      group_list: splits(M, E)
      split_item: choice(0, 2, 3)
      transpose_weight: transposed
    value_range: [[-1, 1], [-w, w], [-b, b]]
