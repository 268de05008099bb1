families:
  - let:
      T: choice(float16, bfloat16, float32)
      p: choice(1.0, 2.0, inf, -1.0, int(3, 10) / 2)
      members: "[shape(int(1, 4), 1M, 4M) for i in range(int(1, 4))]"
    require:
      # In float16 these norms are out of range, whatever the values.
      - T != float16 or p > 1
    input_shape: [members]
    dtype: T
    attrs: {scalar: p}
    value_range: "[0.5, 4] if p < 0 else [0, int(2, 16) / 16]"
