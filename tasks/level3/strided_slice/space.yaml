families:
  # One entry for each axis.
  - let:
      x: shape(int(1, 4), 256K, 8M)
      all_bits: prod([2 for n in x]) - 1
      axis_bit: prod([2 for i in range(int(0, len(x) - 1))])
    input_shape: [x]
    dtype: choice(float16, bfloat16, float32, int32, int64)
    attrs:
      begin: "[int(0, n // 4) for n in x]"
      end: "[choice(n - int(0, n // 4), -1 if n > 2 else n) for n in x]"
      strides: "[choice(1, int(1, 4)) for n in x]"
      begin_mask: choice(0, int(0, all_bits))
      end_mask: choice(0, int(0, all_bits))
      ellipsis_mask: 0
      shrink_axis_mask: choice(0, axis_bit) if len(x) > 1 else 0
      new_axis_mask: 0
    value_range: [-1000, 1000]

  # The first axis or a new one, an ellipsis, and the last axis.
  - let:
      x: shape(int(3, 4), 256K, 8M)
    input_shape: [x]
    dtype: choice(float16, bfloat16, float32, int32, int64)
    attrs:
      begin: "[int(0, x[0] // 4), 0, int(0, x[-1] // 4)]"
      end: "[x[0], 0, x[-1] - int(0, x[-1] // 4)]"
      strides: "[int(1, 2), 1, int(1, 4)]"
      begin_mask: choice(0, 4)
      end_mask: choice(0, 4)
      ellipsis_mask: 2
      shrink_axis_mask: 0
      new_axis_mask: choice(0, 1)
    value_range: [-1000, 1000]
