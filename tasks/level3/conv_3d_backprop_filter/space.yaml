families:
  - let:
      groups: choice(1, 1, 2)
      Ci: groups * size(7, 64 // groups)
      Co: groups * size(14, 128 // groups)
      N: int(2, 5)
      sides: "[int(4, 17), size(13, 64), size(13, 64)]"
      K: choice(1, 3, 3, 5)
      stride: choice(1, 1, 2)
      pad: choice(0, K // 2)
      out: "[(n + 2 * pad - K) // stride + 1 for n in sides]"
      # Small sums, so that the order of summation decides no verdict.
      g: 0.6 / sqrt(max(N * prod(out), 1))
    require:
      - out[0] >= 1
      - N * prod(out) * Ci * Co * K * K * K <= 512M
    input_shape:
      - "[N, Ci] + sides"
      - "[N, Co] + out"
    dtype: choice(float16, bfloat16)
    attrs:
      strides: [stride, stride, stride]
      pads: [pad, pad, pad, pad, pad, pad]
      dilations: [1, 1, 1]
      groups: groups
      filter_size: [Co, Ci // groups, K, K, K]
    value_range: [[-1, 1], [-g, g]]
