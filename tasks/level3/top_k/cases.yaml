cases:
  - operator: TopK
    case_id: 1
    input_shape: [[1024, 1024]]
    dtype: [float32]
    attrs: {k: 16, dim: -1, largest: true}
    value_range: [[-10, 10]]
    note: Small and aligned

  - operator: TopK
    case_id: 2
    input_shape: [[4096, 2048]]
    dtype: [float16]
    attrs: {k: 128, dim: 1, largest: true}
    value_range: [[-100, 100]]
    note: Aligned

  - operator: TopK
    case_id: 3
    input_shape: [[8192, 8192]]
    dtype: [float16]
    attrs: {k: 64, dim: -1, largest: true}
    value_range: [[-8, 8]]
    note: Largest

  - operator: TopK
    case_id: 4
    input_shape: [[64, 128256]]
    dtype: [float32]
    attrs: {k: 50, dim: -1, largest: true}
    value_range: [[-20, 20]]
    note: Llama 3 sampling

  - operator: TopK
    case_id: 5
    input_shape: [[16384, 256]]
    dtype: [bfloat16]
    attrs: {k: 8, dim: -1, largest: true}
    value_range: [[0, 1]]
    note: Router, 8 of 256 experts

  - operator: TopK
    case_id: 6
    input_shape: [[1, 8, 512, 4096]]
    dtype: [bfloat16]
    attrs: {k: 512, dim: 3, largest: true}
    value_range: [[-12, 12]]
    note: Sparse attention, choosing keys

  - operator: TopK
    case_id: 7
    input_shape: [[1048576]]
    dtype: [float32]
    attrs: {k: 2000, dim: 0, largest: true}
    value_range: [[-1, 1]]
    note: Longest axis and largest k

  - operator: TopK
    case_id: 8
    input_shape: [[8, 1024, 1024]]
    dtype: [float32]
    attrs: {k: 20, dim: 2, largest: false}
    value_range: [[0, 50]]
    note: Nearest neighbours in a point cloud

  - operator: TopK
    case_id: 9
    input_shape: [[16, 182403]]
    dtype: [float16]
    attrs: {k: 1000, dim: 1, largest: true}
    value_range: [[-15, 15]]
    note: Detection proposals

  - operator: TopK
    case_id: 10
    input_shape: [[149797, 7]]
    dtype: [float32]
    attrs: {k: 7, dim: -1, largest: false}
    value_range: [[-5, 5]]
    note: Shortest axis, a full sort

  - operator: TopK
    case_id: 11
    input_shape: [[1021, 2053]]
    dtype: [float32]
    attrs: {k: 31, dim: 0, largest: true}
    value_range: [[-1000, 1000]]
    note: First axis, prime extents

  - operator: TopK
    case_id: 12
    input_shape: [[31, 509, 257]]
    dtype: [bfloat16]
    attrs: {k: 100, dim: -2, largest: false}
    value_range: [[-3, 3]]
    note: Middle axis, prime extents

  - operator: TopK
    case_id: 13
    input_shape: [[3, 7, 127, 13, 61]]
    dtype: [float16]
    attrs: {k: 9, dim: 2, largest: false}
    value_range: [[-6, 6]]
    note: Rank 5

  - operator: TopK
    case_id: 14
    input_shape: [[16384, 255]]
    dtype: [int8]
    attrs: {k: 32, dim: -1, largest: true}
    value_range: [[-128, 127]]
    note: One-byte values with ties

  - operator: TopK
    case_id: 15
    input_shape: [[64, 300, 129]]
    dtype: [uint8]
    attrs: {k: 45, dim: 1, largest: false}
    value_range: [[0, 255]]
    note: Unsigned values with ties

  - operator: TopK
    case_id: 16
    input_shape: [[513, 8191]]
    dtype: [int32]
    attrs: {k: 257, dim: -1, largest: false}
    value_range: [[-2147483648, 2147483647]]
    note: The whole int32 range

  - operator: TopK
    case_id: 17
    input_shape: [[128, 16384]]
    dtype: [int64]
    attrs: {k: 100, dim: 1, largest: true}
    value_range: [[-1125899906842624, 1125899906842624]]
    note: Values that need 64 bits

  - operator: TopK
    case_id: 18
    input_shape: [[1031, 1024]]
    dtype: [float16]
    attrs: {k: 600, dim: -1, largest: true}
    value_range: [[-.inf, .inf]]
    note: Infinities

  - operator: TopK
    case_id: 19
    input_shape: [[32768, 64]]
    dtype: [float32]
    attrs: {k: 40, dim: -1, largest: true}
    value_range: [[.nan, .nan]]
    note: NaN ranks above every number

  - operator: TopK
    case_id: 20
    input_shape: [[2048, 1024]]
    dtype: [bfloat16]
    attrs: {k: 10, dim: -1, largest: true}
    value_range: [[0, 0]]
    note: All zero, so every choice is a tie
