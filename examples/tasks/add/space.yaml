families:
  - let:
      T: choice(float16, bfloat16, float32, int32)
      x: shape(int(1, 3), 1K, 32K)
    input_shape: [x, x]
    dtype: T
    value_range: choice([-10, 10], [-1000, 1000])
