families:
  - let:
      T: choice(float16, bfloat16, float32, int32, int64)
      Index: choice(int32, int64)
      x: shape(int(1, 5), 1M, 4M)
      dim: int(0, len(x) - 1)
      last: x[dim] - 1
      index: x[:dim] + [choice(x[dim] // 2, int(1, x[dim]))] + x[dim + 1:]
      reduce: choice(null, null, 'add', 'multiply', 'amin', 'amax')
      values: "[-2, 2] if reduce == 'multiply' else [-100, 100]"
    require:
      - last > 0
    input_shape: [x, index, index]
    dtype: [T, Index, T]
    attrs: {dim: dim, reduce: reduce}
    value_range: [values, [0, last], values]
