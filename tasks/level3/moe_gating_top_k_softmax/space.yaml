families:
  - let:
      T: choice(float16, bfloat16, float32)
      E: size(4, 1024)
      rows: shape(int(1, 2), 64, min(4M // E, 128K))
    input_shape:
      - rows + [E]
      - choice(null, rows)
    dtype: [T, bool]
    attrs:
      k: size(1, min(E, 128))
    value_range:
      - choice([-2, 2], [-8, 8])
      - [0, 1]
