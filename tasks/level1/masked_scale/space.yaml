families:
  - let:
      T: choice(float16, bfloat16, float32)
      Mask: choice(int8, uint8, float16, bfloat16, float32)
      x: shape(int(1, 5), 1M, 8M)
      values: choice([-1, 1], [-10, 10])
      mask: choice([0, 1], [0, 255] if Mask == uint8 else [0, 127])
    input_shape: [x, x]
    dtype: [T, Mask]
    attrs:
      scale: choice(1.0, int(1, 40) / 10, -0.5)
    value_range: [values, mask]
