cases:
  - operator: Cummin
    case_id: 1
    input_shape: [[1024, 1024]]
    dtype: [float32]
    attrs: {dim: -1}
    value_range: [[-5, 5]]
    note: Small and aligned

  - operator: Cummin
    case_id: 2
    input_shape: [[2048, 1024]]
    dtype: [float16]
    attrs: {dim: 1}
    value_range: [[0, 100]]
    note: Positive values, whose minimum keeps falling

  - operator: Cummin
    case_id: 3
    input_shape: [[4096, 4096]]
    dtype: [bfloat16]
    attrs: {dim: -1}
    value_range: [[0, 1000]]
    note: Largest

  - operator: Cummin
    case_id: 4
    input_shape: [[1024, 1024]]
    dtype: [float32]
    attrs: {dim: 0}
    value_range: [[0, 1]]
    note: First axis

  - operator: Cummin
    case_id: 5
    input_shape: [[8, 512, 768]]
    dtype: [float16]
    attrs: {dim: 1}
    value_range: [[0, 10]]
    note: Along a sequence of hidden states

  - operator: Cummin
    case_id: 6
    input_shape: [[8, 64, 56, 56]]
    dtype: [bfloat16]
    attrs: {dim: 1}
    value_range: [[-3, 3]]
    note: Along the channels of a feature map

  - operator: Cummin
    case_id: 7
    input_shape: [[2, 12, 256, 256]]
    dtype: [float32]
    attrs: {dim: -1}
    value_range: [[-8, 8]]
    note: Along attention scores

  - operator: Cummin
    case_id: 8
    input_shape: [[1048583]]
    dtype: [float32]
    attrs: {dim: 0}
    value_range: [[0, 1000]]
    note: One slice of prime length

  - operator: Cummin
    case_id: 9
    input_shape: [[17, 131071]]
    dtype: [bfloat16]
    attrs: {dim: 1}
    value_range: [[0, 1000000.0]]
    note: Few long slices

  - operator: Cummin
    case_id: 10
    input_shape: [[149803, 7]]
    dtype: [float16]
    attrs: {dim: -1}
    value_range: [[-4, 4]]
    note: Many short slices

  - operator: Cummin
    case_id: 11
    input_shape: [[2, 1048583]]
    dtype: [int32]
    attrs: {dim: 0}
    value_range: [[-1000, 1000]]
    note: Axis of extent 2

  - operator: Cummin
    case_id: 12
    input_shape: [[1021, 1031]]
    dtype: [int32]
    attrs: {dim: -1}
    value_range: [[-2147483648, 2147483647]]
    note: Prime extents, the whole int32 range

  - operator: Cummin
    case_id: 13
    input_shape: [[127, 129, 131]]
    dtype: [float16]
    attrs: {dim: -2}
    value_range: [[-60000, 60000]]
    note: Odd extents, near the float16 limit

  - operator: Cummin
    case_id: 14
    input_shape: [[3, 7, 13, 61, 67]]
    dtype: [bfloat16]
    attrs: {dim: 2}
    value_range: [[-2, 2]]
    note: Rank 5

  - operator: Cummin
    case_id: 15
    input_shape: [[2047, 513]]
    dtype: [int32]
    attrs: {dim: 1}
    value_range: [[0, 50]]
    note: Many ties

  - operator: Cummin
    case_id: 16
    input_shape: [[1025, 1025]]
    dtype: [int32]
    attrs: {dim: -2}
    value_range: [[1073741824, 1073744824]]
    note: Neighbours that float32 cannot tell apart

  - operator: Cummin
    case_id: 17
    input_shape: [[513, 2053]]
    dtype: [float32]
    attrs: {dim: -1}
    value_range: [[1, 1.01]]
    note: Neighbours that 16-bit floats cannot tell apart

  - operator: Cummin
    case_id: 18
    input_shape: [[1030, 1024]]
    dtype: [float32]
    attrs: {dim: -1}
    value_range: [[-.inf, .inf]]
    note: Infinities

  - operator: Cummin
    case_id: 19
    input_shape: [[131101, 8]]
    dtype: [float16]
    attrs: {dim: 1}
    value_range: [[.nan, .nan]]
    note: NaN carries forward

  - operator: Cummin
    case_id: 20
    input_shape: [[1024, 1024]]
    dtype: [bfloat16]
    attrs: {dim: -1}
    value_range: [[0, 0]]
    note: All zero
