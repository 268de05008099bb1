families:
  - let:
      x: "[int(1, 4), size(7, 256), size(4, 64), size(8, 96), size(8, 96)]"
      out: "[size(1, min(n + 4, 64)) for n in x[2:]]"
    require:
      - prod(x) >= 92K and prod(x) <= 8M
    input_shape: [x]
    dtype: choice(float16, bfloat16, float32)
    attrs: {output_size: out}
    value_range: choice([-1, 1], [-10, 10], [0, 4])
