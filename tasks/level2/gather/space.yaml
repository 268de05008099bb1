families:
  - let:
      x: shape(int(1, 5), 1M, 8M)
      dim: int(0, len(x) - 1)
      along: size(x[dim] // 8 + 1, 2 * x[dim])
      across: choice(x, x, [int(n // 2 + 1, n) for n in x])
      last: x[dim] - 1
    require:
      - last > 0
    input_shape:
      - x
      - across[:dim] + [along] + across[dim + 1:]
    dtype:
      - choice(float16, bfloat16, float32, int8, int32, int64)
      - choice(int32, int64)
    attrs: {dim: dim}
    value_range: [[-128, 127], [0, last]]
