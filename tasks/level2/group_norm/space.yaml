families:
  - let:
      groups: size(1, 32)
      C: groups * size(30 // groups + 1, 513 // groups)
      rest: shape(int(1, 4), 256K // C, 4M // C)
    require:
      # A group of a few values has next to no variance.
      - C // groups * prod(rest[1:]) >= 8
    input_shape:
      - rest[:1] + [C] + rest[1:]
      - [C]
      - [C]
    dtype: choice(float16, bfloat16, float32)
    attrs:
      num_groups: groups
      epsilon: choice(1e-6, 1e-5, 1e-3)
    value_range:
      - choice([-1, 1], [-10, 10], [0, 4])
      - [0.5, 1.5]
      - [-1, 1]
