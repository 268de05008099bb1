families:
  - let:
      N: int(1, 4)
      C: size(7, 128)
      mode: choice('bilinear', 'bilinear', 'nearest')
      aligned: choice(false, true)
      # These scale a coordinate exactly, so that no rounding picks another nearest voxel.
      exact: "[choice(8, 16, 32, 64) + (1 if aligned else 0) for axis in range(3)]"
      x: "[N, C] + (exact if mode == 'nearest' else [size(8, 64) for axis in range(3)])"
      out: "[size(8, 48) for axis in range(3)]"
    require:
      - prod(x) >= 92K and prod(x) <= 8M
      - N * C * prod(out) <= 4M
    input_shape:
      - x
      - "[N] + out + [3]"
    dtype: choice(float16, float32)
    attrs:
      interpolation_mode: mode
      padding_mode: choice('zeros', 'border', 'reflection')
      align_corners: aligned
    value_range:
      - choice([-1, 1], [0, 10])
      - [-1, 1]
