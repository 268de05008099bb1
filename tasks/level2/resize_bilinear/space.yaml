families:
  - let:
      x: "[int(1, 4), size(3, 64), size(32, 512), size(32, 512)]"
      out: "[size(64, 768), size(64, 768)]"
    require:
      - prod(x) >= 150K and prod(x) <= 8M
      - prod(x[:2] + out) <= 8M
    input_shape: [x]
    dtype: choice(float16, bfloat16, float32)
    attrs:
      output_size: out
      align_corners: choice(false, true)
    value_range: choice([-1, 1], [0, 255])

  - let:
      factor: choice(0.5, 2.0)
      sides: "[size(128, 1024) if factor < 1 else size(32, 256) for axis in range(2)]"
      x: "[int(1, 4), size(3, 64)] + sides"
    require:
      - prod(x) >= 150K and prod(x) * max(factor * factor, 1) <= 8M
    input_shape: [x]
    dtype: choice(float16, bfloat16, float32)
    attrs:
      scale_factor: [factor, factor]
      align_corners: choice(false, true)
    value_range: choice([-1, 1], [0, 255])
