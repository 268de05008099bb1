families:
  - let:
      T: choice(float16, bfloat16, float32, int8, int16, int32, int64)
      rank: int(2, 5)
      perm: permutation(rank)
    require:
      - perm != range(rank)
    input_shape:
      - shape(rank, 1M, 8M)
    dtype: T
    attrs: {perm: perm}
    value_range: "[-128, 127] if T == int8 else [-10000, 10000]"
