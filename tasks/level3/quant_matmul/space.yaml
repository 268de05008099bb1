families:
  # To float16, or to bfloat16 with any of the terms.
  - let:
      m: size(1, 1024)
      k: size(256, 4096)
      n: size(512, 4096)
      output: choice(null, 'float16', 'bfloat16', 'bfloat16')
      Bias: choice(int32, bfloat16) if output == 'bfloat16' else int32
      b: 200000 if Bias == int32 else 8
    require:
      - m * k * n <= 1024M
    input_shape:
      - [m, k]
      - [k, n]
      - choice([1], [n], [n])
      - null
      - choice(null, [m])
      - choice(null, [n])
    dtype: [int8, int8, float32, null, float32, Bias]
    attrs: {output_dtype: output}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, [0.001, 0.01], [-b, b]]

  # A bfloat16 scale allows neither a scale per token nor a float bias.
  - let:
      m: size(1, 1024)
      k: size(256, 4096)
      n: size(512, 4096)
      batch: choice([], [], [int(2, 4)])
    require:
      - prod(batch) * m * k * n <= 1024M and prod(batch) * k * n <= 16M
    input_shape:
      - batch + [m, k]
      - batch + [k, n]
      - choice([1], [n], [n])
      - null
      - null
      - choice(null, [n])
    dtype: [int8, int8, bfloat16, null, null, int32]
    attrs: {output_dtype: bfloat16}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.01], null, null, [-200000, 200000]]
