families:
  - let:
      M: size(32, 1024)
      K: 32 * size(8, 128)
      N: 64 * size(8, 64)
      E: size(1, 16)
      # Keeps the gate where SiLU is not linear.
      scale: 0.064 / sqrt(K)
    require:
      - M * K * N <= 1024M and E * K * N <= 32M
    input_shape: [[M, K], [E, K, N], [E, N], [M]]
    dtype: [int8, int8, float32, float32]
    attrs:
      group_list: splits(M, E)
    value_range: [[-128, 127], [-128, 127], [scale / 4, scale], [0.002, 0.02]]
