families:
  - let:
      D: size(67, 16K)
    input_shape:
      - shape(int(1, 3), 1M // D, 8M // D) + [D]
    dtype: choice(float16, bfloat16)
    value_range: choice([-1, 1], [-100, 100], [0, 10], [-8, 1])
