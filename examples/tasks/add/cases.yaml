cases:
  - operator: Add
    case_id: 1
    input_shape: [[64, 64], [64, 64]]
    dtype: [float32, float32]
    attrs: {}
    value_range: [[-1, 1], [-1, 1]]
    note: Aligned

  - operator: Add
    case_id: 2
    input_shape: [[128, 256], [128, 256]]
    dtype: [float16, float16]
    attrs: {}
    value_range: [[-10, 10], [-10, 10]]
    note: Half precision

  - operator: Add
    case_id: 3
    input_shape: [[7, 31, 33], [7, 31, 33]]
    dtype: [bfloat16, bfloat16]
    attrs: {}
    value_range: [[-10, 10], [-10, 10]]
    note: Odd extents

  - operator: Add
    case_id: 4
    input_shape: [[1009], [1009]]
    dtype: [int32, int32]
    attrs: {}
    value_range: [[-1000, 1000], [-1000, 1000]]
    note: Integers, prime length

  - operator: Add
    case_id: 5
    input_shape: [[32, 32], [32, 32]]
    dtype: [float32, float32]
    attrs: {}
    value_range: [[.nan, .nan], [.nan, .nan]]
    note: NaN
