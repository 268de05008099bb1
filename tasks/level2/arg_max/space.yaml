families:
  - let:
      x: shape(int(1, 5), 1M, 8M)
      dim: int(-len(x), len(x) - 1)
    require:
      - x[dim] >= 7 and x[dim] <= 1M
    input_shape: [x]
    dtype: choice(float16, bfloat16, float32, int32, int64)
    attrs: {dim: dim, keepdim: false}
    value_range: choice([-100, 100], [-10000, 10000], [-1000, -1])
