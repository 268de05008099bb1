families:
  - let:
      x: shape(int(1, 5), 1M, 8M)
      dim: int(-len(x), len(x) - 1)
    require:
      - x[dim] >= 2
    input_shape: [x]
    dtype: choice(float16, bfloat16, float32, int32)
    attrs: {dim: dim}
    value_range: choice([-100, 100], [-10000, 10000], [1, 1000])
