families:
  - input_shape:
      - shape(int(1, 3), 1K, 32K)
    dtype: choice(float16, bfloat16, float32)
    value_range: choice([0, 10], [0, 1000], [-4, 4])
