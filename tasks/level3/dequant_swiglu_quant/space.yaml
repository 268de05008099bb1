families:
  - let:
      H: size(32, 4097)
      R: size(127, min(4M // H, 32K))
    input_shape:
      - [R, 2 * H]
      - [1, 2 * H]
      - [R]
      - choice(null, [1, H])
    dtype: [int32, float32, float32, float32]
    attrs:
      activate_left: choice(false, true)
    value_range:
      - [-128, 128]
      - choice([0.001, 0.05], [-0.05, 0.05])
      - choice([0.1, 1], [-1, 1])
      - [0.5, 2]

  - let:
      T: choice(float16, bfloat16)
      H: size(32, 4097)
      R: size(127, min(4M // H, 32K))
      values: choice([-1, 1], [-8, 8])
    input_shape:
      - [R, 2 * H]
      - null
      - null
      - choice(null, [1, H])
    dtype: [T, null, null, float32]
    attrs:
      activate_left: choice(false, true)
    value_range: [values, null, null, [0.5, 2]]
