cases:
  - operator: Sqrt
    case_id: 1
    input_shape: [[64, 64]]
    dtype: [float32]
    attrs: {}
    value_range: [[0, 100]]
    note: Aligned

  - operator: Sqrt
    case_id: 2
    input_shape: [[128, 256]]
    dtype: [float16]
    attrs: {}
    value_range: [[0, 1000]]
    note: Half precision

  - operator: Sqrt
    case_id: 3
    input_shape: [[7, 31, 33]]
    dtype: [bfloat16]
    attrs: {}
    value_range: [[0, 10]]
    note: Odd extents

  - operator: Sqrt
    case_id: 4
    input_shape: [[1009]]
    dtype: [float32]
    attrs: {}
    value_range: [[-4, 4]]
    note: Negative values give NaN
