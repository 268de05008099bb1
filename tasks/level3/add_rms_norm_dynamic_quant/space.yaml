families:
  - let:
      N: size(128, 16K)
      rows: size(256, 8M // N)
      values: choice([-1, 1], [-10, 10], [-2, 6])
    input_shape: [[rows, N], [rows, N], [N]]
    dtype: choice(float16, bfloat16)
    attrs:
      epsilon: choice(1e-6, 1e-5, 1e-3)
    value_range: [values, values, [0.5, 1.5]]
