cases:
  - operator: Maximum
    case_id: 1
    input_shape: [[1024, 1024], [1024, 1024]]
    dtype: [float16, float16]
    attrs: {}
    value_range: [[-4, 4], [-4, 4]]
    note: Small and aligned

  - operator: Maximum
    case_id: 2
    input_shape: [[2048, 2048], [2048, 2048]]
    dtype: [float32, float32]
    attrs: {}
    value_range: [[-10, 10], [-10, 10]]
    note: Aligned

  - operator: Maximum
    case_id: 3
    input_shape: [[8192, 4096], [4096]]
    dtype: [bfloat16, bfloat16]
    attrs: {}
    value_range: [[-3, 3], [-3, 3]]
    note: Largest, one row for all

  - operator: Maximum
    case_id: 4
    input_shape: [[8, 256, 56, 56], [1, 256, 1, 1]]
    dtype: [float16, float16]
    attrs: {}
    value_range: [[-2, 2], [-1, 1]]
    note: A floor per channel

  - operator: Maximum
    case_id: 5
    input_shape: [[2, 12, 512, 512], [2, 1, 1, 512]]
    dtype: [bfloat16, bfloat16]
    attrs: {}
    value_range: [[-8, 8], [-8, 8]]
    note: Attention scores against a floor per key

  - operator: Maximum
    case_id: 6
    input_shape: [[2048, 2048], [2048, 1]]
    dtype: [float32, float32]
    attrs: {}
    value_range: [[-5, 5], [-5, 5]]
    note: One value per row

  - operator: Maximum
    case_id: 7
    input_shape: [[4194319], [1]]
    dtype: [float16, float16]
    attrs: {}
    value_range: [[-6, 6], [0, 0]]
    note: Prime length, as a ReLU

  - operator: Maximum
    case_id: 8
    input_shape: [[4096, 2048], [4096, 2048]]
    dtype: [int8, int8]
    attrs: {}
    value_range: [[-128, 127], [-128, 127]]
    note: The whole int8 range

  - operator: Maximum
    case_id: 9
    input_shape: [[1021, 1031], [1021, 1031]]
    dtype: [int32, int32]
    attrs: {}
    value_range: [[-2147483648, 2147483647], [-2147483648, 2147483647]]
    note: Prime extents, the whole int32 range

  - operator: Maximum
    case_id: 10
    input_shape: [[127, 129, 131], [127, 1, 131]]
    dtype: [int64, int64]
    attrs: {}
    value_range: [[-1000000000000000, 1000000000000000], [-1000000000000000, 1000000000000000]]
    note: Odd extents, values beyond 32 bits

  - operator: Maximum
    case_id: 11
    input_shape: [[3, 7, 13, 61, 67], [7, 1, 61, 1]]
    dtype: [float32, float32]
    attrs: {}
    value_range: [[-1, 1], [-1, 1]]
    note: Rank 5 with rank 4

  - operator: Maximum
    case_id: 12
    input_shape: [[1025, 1025], [1025, 1025]]
    dtype: [int64, int64]
    attrs: {}
    value_range: [[1152921504606846976, 1152921504606851072], [1152921504606846976, 1152921504606851072]]
    note: Neighbours that float64 cannot tell apart

  - operator: Maximum
    case_id: 13
    input_shape: [[2047, 1025], [1025]]
    dtype: [int32, int32]
    attrs: {}
    value_range: [[-1000, -1], [-1000, -1]]
    note: Negative integers

  - operator: Maximum
    case_id: 14
    input_shape: [[349529, 3], [349529, 1]]
    dtype: [int8, int8]
    attrs: {}
    value_range: [[-100, 100], [-100, 100]]
    note: Short last axis

  - operator: Maximum
    case_id: 15
    input_shape: [[2, 777, 999], [777, 999]]
    dtype: [bfloat16, bfloat16]
    attrs: {}
    value_range: [[-1.0e+30, -1], [-1.0e+30, -1]]
    note: Negative values beyond float16

  - operator: Maximum
    case_id: 16
    input_shape: [[1023, 1027], [1023, 1027]]
    dtype: [float16, float16]
    attrs: {}
    value_range: [[-65504, 65504], [-65504, 65504]]
    note: The whole float16 range

  - operator: Maximum
    case_id: 17
    input_shape: [[1049, 1051], [1051]]
    dtype: [float32, float32]
    attrs: {}
    value_range: [[-1, 1], [.nan, .nan]]
    note: NaN in the repeated side

  - operator: Maximum
    case_id: 18
    input_shape: [[1024, 1024], [1024]]
    dtype: [float32, float32]
    attrs: {}
    value_range: [[-.inf, .inf], [-.inf, .inf]]
    note: Infinities

  - operator: Maximum
    case_id: 19
    input_shape: [[1031, 1033], [1031, 1033]]
    dtype: [bfloat16, bfloat16]
    attrs: {}
    value_range: [[.nan, .nan], [.nan, .nan]]
    note: NaN on either side

  - operator: Maximum
    case_id: 20
    input_shape: [[1024, 1024], [1024, 1024]]
    dtype: [float16, float16]
    attrs: {}
    value_range: [[0, 0], [0, 0]]
    note: All zero
