families:
  - let:
      C: size(17, 512)
      K: choice(3, 5)
      stride: choice(1, 2)
      rate: choice(1, int(1, 4))
      window: (K - 1) * rate + 1
      x: "[int(1, 4), size(window + 4, 128), size(window + 4, 128), C]"
    require:
      - prod(x) <= 4M
    input_shape: [x, [K, K, C]]
    dtype: float16
    attrs:
      strides: [1, stride, stride, 1]
      rates: [1, rate, rate, 1]
      padding_mode: choice('SAME', 'VALID')
      pads: [0, 0, 0, 0]
      ceil_mode: false
      data_format: "'NHWC'"
    value_range: choice([-1, 1], [-10, 10])
