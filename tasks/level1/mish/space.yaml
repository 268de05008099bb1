families:
  - input_shape:
      - shape(int(1, 5), 1M, 8M)
    dtype: choice(float16, bfloat16, float32)
    value_range: choice([-1, 1], [-5, 5], [-20, 20], [0, 100])
