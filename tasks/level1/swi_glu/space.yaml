families:
  - let:
      rank: int(2, 5)
      dim: int(-rank, rank - 1)
      half: shape(rank, 256K, 4M)
    input_shape:
      - "[half[i] * (2 if i == dim % rank else 1) for i in range(rank)]"
    dtype: choice(float16, bfloat16, float32)
    attrs: {dim: dim}
    value_range: choice([-1, 1], [-5, 5], [-20, 20])
