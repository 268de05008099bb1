families:
  - let:
      T: choice(float16, bfloat16, float32)
      C: size(2, 16K)
      target: shape(choice(1, 1, 2, 3, 4), 1M // C, 8M // C)
      logits: choice([-2, 2], [-10, 10])
      reduction: choice('none', 'mean', 'sum')
    require:
      # The sum must be in range.
      - T != float16 or reduction == 'none' or prod(target) <= 1K
    input_shape:
      - target[:1] + [C] + target[1:]
      - target
    dtype: [T, int64]
    attrs:
      reduction: reduction
      ignore_index: choice(-100, int(0, C - 1))
    value_range: [logits, [0, C - 1]]
