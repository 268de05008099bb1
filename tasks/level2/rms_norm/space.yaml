families:
  - let:
      D: choice(size(2, 767), size(768, 8K), size(768, 8K))
    input_shape:
      - shape(int(1, 3), 256K // D, 8M // D) + [D]
      - [D]
    dtype: choice(float16, bfloat16, float32)
    attrs:
      epsilon: choice(1e-12, 1e-6, 1e-5, 1e-3)
    value_range:
      - choice([-0.05, 0.05], [-1, 1], [-10, 10], [-1000, 1000])
      - choice([0.5, 1.5], [-2, 2])
