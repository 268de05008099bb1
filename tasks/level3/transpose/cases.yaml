cases:
  - operator: Transpose
    case_id: 1
    input_shape: [[960, 1024]]
    dtype: [float32]
    attrs: {perm: [1, 0]}
    value_range: [[-10, 10]]
    note: Smallest

  - operator: Transpose
    case_id: 2
    input_shape: [[4096, 4096]]
    dtype: [float16]
    attrs: {perm: [1, 0]}
    value_range: [[-10, 10]]
    note: Square and aligned

  - operator: Transpose
    case_id: 3
    input_shape: [[8, 4096, 32, 128]]
    dtype: [bfloat16]
    attrs: {perm: [0, 2, 1, 3]}
    value_range: [[-4, 4]]
    note: Largest, splitting attention heads

  - operator: Transpose
    case_id: 4
    input_shape: [[11008, 4096]]
    dtype: [float16]
    attrs: {perm: [1, 0]}
    value_range: [[-1, 1]]
    note: Llama 2 7B feed-forward weight

  - operator: Transpose
    case_id: 5
    input_shape: [[32, 12, 512, 64]]
    dtype: [float32]
    attrs: {perm: [0, 1, 3, 2]}
    value_range: [[-3, 3]]
    note: BERT-base keys, last two axes

  - operator: Transpose
    case_id: 6
    input_shape: [[32, 256, 56, 56]]
    dtype: [float16]
    attrs: {perm: [0, 2, 3, 1]}
    value_range: [[-6, 6]]
    note: Channels first to channels last

  - operator: Transpose
    case_id: 7
    input_shape: [[128, 224, 224, 3]]
    dtype: [int8]
    attrs: {perm: [0, 3, 1, 2]}
    value_range: [[-128, 127]]
    note: Images to channels first, three channels

  - operator: Transpose
    case_id: 8
    input_shape: [[32, 197, 3, 12, 64]]
    dtype: [bfloat16]
    attrs: {perm: [2, 0, 3, 1, 4]}
    value_range: [[-4, 4]]
    note: ViT-B/16, splitting queries, keys and values

  - operator: Transpose
    case_id: 9
    input_shape: [[512, 32, 1024]]
    dtype: [float32]
    attrs: {perm: [1, 0, 2]}
    value_range: [[-2, 2]]
    note: Time first to batch first

  - operator: Transpose
    case_id: 10
    input_shape: [[2039, 4093]]
    dtype: [float32]
    attrs: {perm: [1, 0]}
    value_range: [[-1000, 1000]]
    note: Prime extents

  - operator: Transpose
    case_id: 11
    input_shape: [[127, 255, 257]]
    dtype: [int16]
    attrs: {perm: [2, 1, 0]}
    value_range: [[-32768, 32767]]
    note: Odd extents, axes reversed

  - operator: Transpose
    case_id: 12
    input_shape: [[4096, 4096]]
    dtype: [int8]
    attrs: {perm: [1, 0]}
    value_range: [[-128, 127]]
    note: Quantised weight

  - operator: Transpose
    case_id: 13
    input_shape: [[1048583, 2]]
    dtype: [int64]
    attrs: {perm: [1, 0]}
    value_range: [[-1125899906842624, 1125899906842624]]
    note: Edge list, two columns

  - operator: Transpose
    case_id: 14
    input_shape: [[7, 11, 13, 61, 67]]
    dtype: [int32]
    attrs: {perm: [4, 3, 2, 1, 0]}
    value_range: [[-2147483648, 2147483647]]
    note: Rank 5, prime extents, axes reversed

  - operator: Transpose
    case_id: 15
    input_shape: [[4, 32, 32, 64, 64]]
    dtype: [float16]
    attrs: {perm: [0, 2, 3, 4, 1]}
    value_range: [[-5, 5]]
    note: Volumes to channels last

  - operator: Transpose
    case_id: 16
    input_shape: [[129, 1, 65, 513]]
    dtype: [int64]
    attrs: {perm: [3, 1, 0, 2]}
    value_range: [[-1125899906842624, 1125899906842624]]
    note: An axis of extent 1

  - operator: Transpose
    case_id: 17
    input_shape: [[64, 128, 256]]
    dtype: [int32]
    attrs: {perm: [0, 1, 2]}
    value_range: [[-1000000, 1000000]]
    note: Identity, still a copy

  - operator: Transpose
    case_id: 18
    input_shape: [[1537, 2731]]
    dtype: [float32]
    attrs: {perm: [1, 0]}
    value_range: [[-.inf, .inf]]
    note: Infinities

  - operator: Transpose
    case_id: 19
    input_shape: [[61, 257, 263]]
    dtype: [bfloat16]
    attrs: {perm: [1, 2, 0]}
    value_range: [[.nan, .nan]]
    note: NaN

  - operator: Transpose
    case_id: 20
    input_shape: [[2048, 1024]]
    dtype: [float16]
    attrs: {perm: [1, 0]}
    value_range: [[0, 0]]
    note: All zero
