families:
  - let:
      T: choice(float16, bfloat16, float32)
      C: size(7, 512)
      x: "[int(2, 8), C, size(13, 128), size(13, 128)]"
      K: choice(1, 3, 3, 5)
      stride: choice(1, 1, 2)
      dilation: choice(1, int(1, 3))
      pad: choice(0, dilation * (K // 2))
      # Small sums, so that the order of summation decides no verdict.
      gain: 0.1 if T == float32 else 1
      w: gain / sqrt(C * K * K)
      b: gain / 2
    require:
      - prod(x) >= 32K and prod(x) <= 4M
      - prod(x) * C * K * K <= 1024M
    input_shape: [x, [C, C, K, K], [C]]
    dtype: T
    attrs:
      strides: [stride, stride]
      pads: [pad, pad, pad, pad]
      dilations: [dilation, dilation]
    value_range: [[-1, 1], [-w, w], [-b, b]]
