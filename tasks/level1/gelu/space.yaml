families:
  - input_shape:
      - shape(int(1, 5), 1M, 8M)
    dtype: choice(float16, bfloat16, float32)
    attrs:
      approximate: choice('none', 'tanh')
    value_range: choice([-1, 1], [-3, 3], [-10, 10], [0, 100])
