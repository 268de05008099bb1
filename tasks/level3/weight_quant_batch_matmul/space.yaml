families:
  - let:
      T: choice(float16, bfloat16)
      M: size(1, 128)
      K: size(2048, 8192)
      N: size(1408, 8192)
      scale: choice(0.01, 0.1)
      # Small sums, so that the order of summation decides no verdict.
      x: 0.05 / scale / sqrt(K)
    require:
      - K * N <= 16M
    input_shape:
      - [M, K]
      - [K, N]
      - [N]
      - choice(null, [N])
      - choice(null, [N])
    dtype: [T, int8, T, T, float32 if T == bfloat16 else T]
    value_range: [[-x, x], [-128, 127], [scale / 10, scale], [-8, 8], [-1, 1]]
