families:
  - let:
      members: "[shape(int(1, 4), 1M, 3M) for i in range(int(1, 4))]"
      values: choice([0, 1], [-1, 1], [-10, 10])
      divisors: choice([0.5, 2], [1, 10], [-4, -0.25])
    input_shape: [members, members, members]
    dtype: choice(float16, bfloat16, float32)
    attrs:
      scalar: choice(-1, 1) * int(1, 40) / 16
    value_range: [values, values, divisors]
