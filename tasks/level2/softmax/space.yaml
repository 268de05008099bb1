families:
  - let:
      x: shape(int(2, 5), 1M, 8M)
      dim: choice(-1, int(-len(x), len(x) - 1))
    require:
      - x[dim] >= 2 and x[dim] <= 8193
    input_shape: [x]
    dtype: choice(float16, bfloat16, float32)
    attrs: {dim: dim}
    value_range: choice([-1, 1], [-5, 5], [-20, 20], [90, 100])
