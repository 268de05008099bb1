families:
  - let:
      x: shape(int(1, 5), 1M, 8M)
    input_shape:
      - x
      - choice(x, [choice(n, 1) for n in x], x[int(0, len(x) - 1):])
    dtype: choice(float16, bfloat16, float32, int8, int32, int64)
    value_range: choice([-10, 10], [-128, 127])
