families:
  - let:
      x: shape(int(1, 4), 1M, 8M)
      segments: size(1, 16K)
    require:
      - x[0] >= 2 and x[0] <= 2M
      - segments * prod(x[1:]) <= 8M
    input_shape:
      - x
      - x[:1]
    dtype:
      - choice(float16, bfloat16, float32, int32, int64)
      - choice(int32, int64)
    attrs: {num_segments: segments}
    value_range: [[-10, 10], [0, segments - 1]]
