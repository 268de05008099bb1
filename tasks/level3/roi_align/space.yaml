families:
  - let:
      x: "[int(2, 4), size(127, 512), size(31, 96), size(31, 96)]"
      R: size(50, 256)
      out: choice([7, 7], [size(1, 14), size(1, 14)])
    require:
      - prod(x) <= 4M and R * x[1] * prod(out) <= 2M
    input_shape: [x, [R, 5]]
    dtype: choice(float16, float32)
    attrs:
      outputHeight: out[0]
      outputWidth: out[1]
      spatial_scale: choice(0.0625, 0.125, 0.25, 0.5, 1.0)
      sampling_ratio: choice(-1, 1, 2)
      aligned: choice(false, true)
    value_range: [[-1, 1], [0, 1]]
