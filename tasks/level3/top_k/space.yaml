families:
  - let:
      T: choice(float16, bfloat16, float32, int8, uint8, int32, int64)
      x: shape(int(1, 5), 1M, 8M)
      dim: choice(-1, int(-len(x), len(x) - 1))
    require:
      - x[dim] <= 1M
    input_shape: [x]
    dtype: T
    attrs:
      k: size(7, min(x[dim], 2000))
      dim: dim
      largest: choice(false, true)
    value_range: "[0, 255] if T == uint8 else [-128, 127] if T == int8 else [-10000, 10000]"
