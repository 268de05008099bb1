families:
  - let:
      N: size(1, 64)
      E: size(1, 64)
      H: size(32, 2048)
      A: size(max(64, N * E), 8M // H)
    input_shape:
      - [A, H]
      - [N, E]
      - choice(null, [A])
    dtype:
      - choice(float16, bfloat16, int8)
      - choice(int32, int64)
      - float32
    attrs: {expert_token_num_type: 1, idx_type: 0}
    value_range: [[-100, 100], [1, 1], [0.001, 1]]
