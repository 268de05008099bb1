families:
  - input_shape:
      - shape(int(1, 5), 1M, 8M)
    dtype: choice(float16, bfloat16, float32)
    attrs:
      base: choice(-1.0, -1.0, 2.0, 10.0)
      scale: choice(1.0, int(-12, 12) / 8)
      shift: choice(0.0, int(-8, 8) / 8)
    value_range: choice([-1, 1], [-2, 2], [-2, 0])
