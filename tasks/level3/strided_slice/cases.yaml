cases:
  - operator: StridedSlice
    case_id: 1
    input_shape: [[1024, 1024]]
    dtype: [float32]
    attrs: {begin: [128, 256], end: [896, 768], strides: [1, 1], begin_mask: 0, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-100, 100]]
    note: Small and aligned

  - operator: StridedSlice
    case_id: 2
    input_shape: [[4096, 2048]]
    dtype: [float16]
    attrs: {begin: [0, 0], end: [4096, 2048], strides: [2, 2], begin_mask: 0, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-100, 100]]
    note: Every other row and column

  - operator: StridedSlice
    case_id: 3
    input_shape: [[8, 1024, 4096]]
    dtype: [bfloat16]
    attrs: {begin: [0, 0, 1024], end: [8, 1024, 2048], strides: [1, 1, 1], begin_mask: 0, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-100, 100]]
    note: Largest; the keys of a fused projection

  - operator: StridedSlice
    case_id: 4
    input_shape: [[2, 32, 512, 128]]
    dtype: [float16]
    attrs: {begin: [0, 1], end: [0, 128], strides: [1, 2], begin_mask: 0, end_mask: 0, ellipsis_mask: 1, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-100, 100]]
    note: Odd rotary lanes after an ellipsis

  - operator: StridedSlice
    case_id: 5
    input_shape: [[4, 3, 640, 640]]
    dtype: [float32]
    attrs: {begin: [0, 1, 5], end: [0, 7, 9], strides: [1, 2, 2], begin_mask: 4, end_mask: 6, ellipsis_mask: 1, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-100, 100]]
    note: YOLO focus layer, with open ends

  - operator: StridedSlice
    case_id: 6
    input_shape: [[8, 512, 1024]]
    dtype: [bfloat16]
    attrs: {begin: [3, 511, 7], end: [4, 512, 9], strides: [1, 1, 1], begin_mask: 5, end_mask: 5, ellipsis_mask: 0, shrink_axis_mask: 2, new_axis_mask: 0}
    value_range: [[-100, 100]]
    note: The last token of each sequence

  - operator: StridedSlice
    case_id: 7
    input_shape: [[262147]]
    dtype: [int32]
    attrs: {begin: [5], end: [-1], strides: [3], begin_mask: 0, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-2147483648, 2147483647]]
    note: Smallest, with a negative end

  - operator: StridedSlice
    case_id: 8
    input_shape: [[4194301]]
    dtype: [float16]
    attrs: {begin: [1001], end: [9999999], strides: [4], begin_mask: 0, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-100, 100]]
    note: An end beyond the axis

  - operator: StridedSlice
    case_id: 9
    input_shape: [[1021, 1031]]
    dtype: [int64]
    attrs: {begin: [17, 3], end: [-20, 1000], strides: [3, 1], begin_mask: 0, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-1152921504606846976, 1152921504606846976]]
    note: Prime extents and 64-bit values

  - operator: StridedSlice
    case_id: 10
    input_shape: [[127, 61, 257]]
    dtype: [float32]
    attrs: {begin: [1, 2, 3], end: [126, -2, 250], strides: [2, 3, 4], begin_mask: 0, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-100, 100]]
    note: A different stride on each prime axis

  - operator: StridedSlice
    case_id: 11
    input_shape: [[7, 33, 65, 129]]
    dtype: [int32]
    attrs: {begin: [2, 4], end: [6, 30], strides: [1, 2], begin_mask: 0, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-2147483648, 2147483647]]
    note: Trailing axes are taken whole

  - operator: StridedSlice
    case_id: 12
    input_shape: [[513, 1023]]
    dtype: [bfloat16]
    attrs: {begin: [0, 10, 0, 1], end: [0, 500, 0, 1023], strides: [1, 1, 1, 2], begin_mask: 0, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 5}
    value_range: [[-100, 100]]
    note: Two new axes

  - operator: StridedSlice
    case_id: 13
    input_shape: [[5, 257, 9, 255]]
    dtype: [int64]
    attrs: {begin: [3, 0, 100], end: [4, 0, 101], strides: [1, 1, 1], begin_mask: 0, end_mask: 0, ellipsis_mask: 2, shrink_axis_mask: 5, new_axis_mask: 0}
    value_range: [[-1152921504606846976, 1152921504606846976]]
    note: Shrinks both sides of an ellipsis

  - operator: StridedSlice
    case_id: 14
    input_shape: [[6, 31, 127, 129]]
    dtype: [float16]
    attrs: {begin: [4, 0, 0, 50, 2], end: [5, 0, 0, -3, 7], strides: [1, 1, 1, 2, 3], begin_mask: 8, end_mask: 16, ellipsis_mask: 4, shrink_axis_mask: 1, new_axis_mask: 2}
    value_range: [[-100, 100]]
    note: Every mask at once

  - operator: StridedSlice
    case_id: 15
    input_shape: [[999, 1001]]
    dtype: [float32]
    attrs: {begin: [7, 0, 11], end: [900, 0, 13], strides: [4, 1, 1], begin_mask: 0, end_mask: 4, ellipsis_mask: 2, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-100, 100]]
    note: An ellipsis for no axis

  - operator: StridedSlice
    case_id: 16
    input_shape: [[16, 255, 511]]
    dtype: [int32]
    attrs: {begin: [9, 5, 100], end: [10, 200, 400], strides: [1, 1, 1], begin_mask: 1, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 1, new_axis_mask: 0}
    value_range: [[-2147483648, 2147483647]]
    note: The begin bit moves a shrunk entry to 0

  - operator: StridedSlice
    case_id: 17
    input_shape: [[64, 128, 128]]
    dtype: [int64]
    attrs: {begin: [9, 9, 9], end: [10, 10, 10], strides: [1, 1, 1], begin_mask: 7, end_mask: 7, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-1152921504606846976, 1152921504606846976]]
    note: Open on every axis, so a plain copy

  - operator: StridedSlice
    case_id: 18
    input_shape: [[1031, 1024]]
    dtype: [float16]
    attrs: {begin: [1, 3], end: [1031, -5], strides: [2, 1], begin_mask: 0, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[-.inf, .inf]]
    note: Infinities

  - operator: StridedSlice
    case_id: 19
    input_shape: [[32, 128, 256]]
    dtype: [float32]
    attrs: {begin: [0, 1, 0], end: [32, 128, 256], strides: [1, 2, 3], begin_mask: 0, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[.nan, .nan]]
    note: NaN

  - operator: StridedSlice
    case_id: 20
    input_shape: [[1024, 512]]
    dtype: [bfloat16]
    attrs: {begin: [0, 0], end: [1000, 500], strides: [1, 4], begin_mask: 0, end_mask: 0, ellipsis_mask: 0, shrink_axis_mask: 0, new_axis_mask: 0}
    value_range: [[0, 0]]
    note: All zero
